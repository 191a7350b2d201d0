//! A position of any variant. Each file here adds one group of methods.

mod endings;
mod horde;
mod material;
mod play;
mod threats;
mod validate;

use core::hash::{Hash, Hasher};

#[cfg(feature = "search")]
pub(crate) use endings::{GOAL, HILL};
use tabiya_internal::Random;
use tabiya_movegen::{Bitboard, Board, Color, Piece, PieceKind, Position, Setup, Square};
pub(crate) use validate::Extras;

use crate::Variant;

/// The checks that win a game of three-check.
pub(crate) const CHECKS_TO_WIN: u8 = 3;

/// For each side, how many pieces of each kind it has in hand.
pub(crate) type Pockets = [[u8; PieceKind::COUNT]; 2];

/// A playable position of any [`Variant`]. It has no history, and is cheap to clone. It prints as FEN.
///
/// Two positions are equal when they count as the same for repetition, so the move counters do not count.
///
/// ```
/// use tabiya_movegen::Piece;
/// use tabiya_variant::{Variant, VariantPosition};
///
/// let mut position = VariantPosition::new(Variant::Crazyhouse);
/// for san in ["e4", "d5", "exd5"] {
///     position.play(position.parse_san(san)?)?;
/// }
/// assert_eq!(position.pocket(Piece::WhitePawn), 1);
/// assert_eq!(position.fen(), "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2");
/// # Ok::<(), tabiya_movegen::MoveError>(())
/// ```
pub struct VariantPosition {
    board: Board,
    castling_rooks: Bitboard,
    promoted: Bitboard,
    halfmove_clock: u32,
    fullmove_number: u32,
    pockets: Pockets,
    checks_given: [u8; 2],
    variant: Variant,
    turn: Color,
    /// Set only where the capture is legal.
    en_passant: Option<Square>,
}

impl VariantPosition {
    /// The position as plain data, without its pockets, promoted pieces and checks.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::empty();
        (setup.board, setup.turn) = (self.board, self.turn);
        (setup.castling_rooks, setup.en_passant) = (self.castling_rooks, self.en_passant);
        (setup.halfmove_clock, setup.fullmove_number) = (self.halfmove_clock, self.fullmove_number);
        setup
    }

    /// The position for the engine, books and endgame tables, if the variant is [`Variant::Chess`].
    pub fn to_standard(&self) -> Option<Position> {
        (self.variant == Variant::Chess).then(|| Position::from_setup(&self.to_setup()).ok())?
    }

    /// The rules.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The pieces on the board.
    #[inline(always)]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The piece on a square.
    #[inline(always)]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The side to move.
    #[inline(always)]
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The square of the king that a side must protect. There is none for the horde, in antichess, and after
    /// an explosion has taken it.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.board
            .pieces(color, PieceKind::King)
            .first()
            .filter(|_| self.variant != Variant::Antichess)
    }

    /// The rooks that have kept the right to castle.
    #[inline(always)]
    pub const fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub const fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move, which starts at 1 and grows after Black's.
    #[inline(always)]
    pub const fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// In crazyhouse, how many of this piece its side has in hand.
    #[inline(always)]
    pub const fn pocket(&self, piece: Piece) -> u8 {
        self.pockets[piece.color().index()][piece.kind().index()]
    }

    /// In crazyhouse, the pieces that were pawns. They go into the pocket as pawns again.
    #[inline(always)]
    pub const fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// In three-check, how many checks `color` has given.
    #[inline(always)]
    pub const fn checks_given(&self, color: Color) -> u8 {
        self.checks_given[color.index()]
    }

    /// A hash. Equal positions have equal keys. The values may change between releases.
    #[inline]
    pub fn key(&self) -> u64 {
        // Mixing a dozen words costs about as much as keeping a Zobrist hash up to date would.
        self.words()
            .into_iter()
            .zip(1..)
            .fold(0, |key, (word, place)| key ^ Random::new(word ^ Random::nth(place)).bits())
    }

    /// Everything that makes the position what it is.
    #[inline(always)]
    fn words(&self) -> [u64; 11] {
        let [pawns, knights, bishops, rooks, queens, kings] =
            PieceKind::ALL.map(|kind| self.board.by_kind(kind).bits());
        let hand = |color: Color, extra: u8| {
            let [a, b, c, d, e, _] = self.pockets[color.index()];
            u64::from_le_bytes([a, b, c, d, e, self.checks_given(color), extra, 0])
        };
        let rights =
            self.castling_rooks | self.en_passant.map_or(Bitboard::EMPTY, Square::bitboard);
        let white = self.board.by_color(Color::White);
        let hands = [hand(Color::White, self.turn as u8), hand(Color::Black, self.variant as u8)];
        [
            pawns,
            knights,
            bishops,
            rooks,
            queens,
            kings,
            white.bits(),
            rights.bits(),
            self.promoted.bits(),
            hands[0],
            hands[1],
        ]
    }
}

// Rebuilding one field keeps the compiler from calling `memcpy` for the whole.
impl Clone for VariantPosition {
    #[inline(always)]
    fn clone(&self) -> VariantPosition {
        VariantPosition { turn: Color::ALL[self.turn.index()], ..*self }
    }
}

impl PartialEq for VariantPosition {
    fn eq(&self, other: &VariantPosition) -> bool {
        self.words() == other.words()
    }
}

impl Eq for VariantPosition {}

impl Hash for VariantPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
