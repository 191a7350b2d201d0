//! Makes positions, and checks that they can be played.

use tabiya_movegen::{
    Bitboard, Board, Color, DroppedRights, PieceKind, Position, PositionError, Rank, Setup,
};

use super::{Pockets, VariantPosition};
use crate::Variant;

/// Two whole sets. It keeps every count within a byte.
const MOST_IN_POCKETS: u32 = 64;

/// What a variant's FEN says beyond a standard one.
#[derive(Default)]
pub(crate) struct Extras {
    pub(crate) pockets: Pockets,
    pub(crate) promoted: Bitboard,
    pub(crate) checks_given: [u8; 2],
}

impl VariantPosition {
    /// The start of a game.
    pub fn new(variant: Variant) -> VariantPosition {
        let mut setup = Setup::new();
        let board = |text: &str| text.parse().unwrap_or_default();
        match variant {
            Variant::Horde => {
                setup.board =
                    board("rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP")
            }
            Variant::RacingKings => setup.board = board("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ"),
            _ => {}
        }
        VariantPosition::assemble(variant, setup, Extras::default()).0
    }

    /// Checks a setup, such as a start of Chess960. The pockets are empty, and no check has been given.
    ///
    /// ```
    /// use tabiya_movegen::Position;
    /// use tabiya_variant::{Variant, VariantPosition};
    ///
    /// let shuffled = Position::chess960(0).unwrap().to_setup();
    /// let position = VariantPosition::from_setup(Variant::Crazyhouse, &shuffled)?;
    /// assert!(position.fen().ends_with("BBQNNRKR[] w KQkq - 0 1"));
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the variant cannot be played from there, or contradicts a castling or en passant right.
    pub fn from_setup(variant: Variant, setup: &Setup) -> Result<VariantPosition, PositionError> {
        let (position, dropped) =
            VariantPosition::checked(variant, setup.clone(), Extras::default())?;
        dropped.refuse().map(|()| position)
    }

    pub(crate) fn checked(
        variant: Variant,
        setup: Setup,
        extras: Extras,
    ) -> Result<(VariantPosition, DroppedRights), PositionError> {
        if !matches!(variant, Variant::Atomic | Variant::Antichess | Variant::Horde) {
            Position::from_setup_lenient(&setup)?;
        }
        let broken = broken_rule(variant, &setup.board).or_else(|| extras.broken_rule(variant));
        broken.map_or(Ok(()), |rule| Err(PositionError::of_variant(rule)))?;

        let (position, dropped) = VariantPosition::assemble(variant, setup, extras);
        if !position.checkers_of(!position.turn).is_empty() {
            Err(PositionError::of_variant("the side that is not to move is in check"))
        } else if variant == Variant::RacingKings && position.is_check() {
            Err(PositionError::of_variant("in racing kings no king is ever in check"))
        } else {
            Ok((position, dropped))
        }
    }

    fn assemble(
        variant: Variant,
        mut setup: Setup,
        extras: Extras,
    ) -> (VariantPosition, DroppedRights) {
        let barred = if variant.has_castling() { Bitboard::EMPTY } else { Bitboard::FULL };
        let dropped = DroppedRights::take_from(&mut setup, barred);
        let board = setup.board;
        let officers =
            board.occupied() - board.by_kind(PieceKind::Pawn) - board.by_kind(PieceKind::King);
        let mut position = VariantPosition {
            board,
            castling_rooks: setup.castling_rooks,
            promoted: if variant == Variant::Crazyhouse {
                extras.promoted & officers
            } else {
                Bitboard::EMPTY
            },
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            pockets: extras.pockets,
            checks_given: extras.checks_given,
            variant,
            turn: setup.turn,
            en_passant: None,
        };
        if let Some(square) = setup.en_passant {
            position.offer_en_passant(square);
        }
        (position, dropped)
    }
}

/// The first rule of the variant about kings and pawns that the board breaks.
fn broken_rule(variant: Variant, board: &Board) -> Option<&'static str> {
    let kings = Color::ALL.map(|color| board.pieces(color, PieceKind::King).len());
    let mut pawns = board.by_kind(PieceKind::Pawn);
    if variant == Variant::Horde {
        pawns -= board.by_color(Color::White) & Rank::First;
    }
    Some(match variant {
        _ if board.occupied().is_empty() => "the board is empty",
        _ if pawns.intersects(Bitboard::BACK_RANKS) => "a pawn stands on a back rank",
        Variant::Atomic if !matches!(kings, [1, 1] | [1, 0] | [0, 1]) => {
            "in atomic each side has one king, until one of them explodes"
        }
        Variant::Horde if kings != [0, 1] => "in horde Black has one king and White has none",
        Variant::RacingKings if !pawns.is_empty() => "racing kings has no pawns",
        _ => return None,
    })
}

impl Extras {
    fn broken_rule(&self, variant: Variant) -> Option<&'static str> {
        let in_pockets: u32 =
            self.pockets.as_flattened().iter().map(|&count| u32::from(count)).sum();
        Some(match variant {
            _ if in_pockets > 0 && variant != Variant::Crazyhouse => "only crazyhouse has pockets",
            _ if in_pockets > MOST_IN_POCKETS => "the pockets hold more than 64 pieces",
            _ if self.checks_given != [0; 2] && variant != Variant::ThreeCheck => {
                "only three-check counts checks"
            }
            _ => return None,
        })
    }
}

/// The start of a standard game.
impl Default for VariantPosition {
    fn default() -> VariantPosition {
        VariantPosition::new(Variant::Chess)
    }
}

/// The same position, with [`Variant::Chess`].
impl From<&Position> for VariantPosition {
    fn from(position: &Position) -> VariantPosition {
        VariantPosition::assemble(Variant::Chess, position.to_setup(), Extras::default()).0
    }
}
