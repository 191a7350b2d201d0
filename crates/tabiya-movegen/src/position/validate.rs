//! Turns an unchecked setup into a position.

use core::fmt;

use super::{PositionError, error::Cause, zobrist};
use crate::{Bitboard, Board, Color, PieceKind, Position, Rank, Setup, Square, attacks};

/// The rights that a lenient constructor dropped because the board contradicts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DroppedRights {
    castling_rooks: Bitboard,
    en_passant: Option<Square>,
}

impl Position {
    /// Checks a setup.
    ///
    /// ```
    /// use tabiya_movegen::{Position, Setup, Square};
    ///
    /// let mut knight_odds = Setup::new();
    /// knight_odds.board.set_piece(Square::B1, None);
    /// assert_eq!(Position::from_setup(&knight_odds)?.legal_moves().len(), 19);
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is not playable, or the board contradicts a castling or en passant right.
    /// An en passant square on which no pawn can capture is no error; it is left out.
    #[inline]
    pub fn from_setup(setup: &Setup) -> Result<Position, PositionError> {
        check_playable(&setup.board, setup.turn).map_err(PositionError)?;
        DroppedRights::of(setup).refuse()?;
        Ok(Position::from_valid_setup(setup))
    }

    /// Checks a setup, dropping the castling and en passant rights that its board contradicts.
    ///
    /// # Errors
    ///
    /// If the position is not playable.
    pub fn from_setup_lenient(setup: &Setup) -> Result<(Position, DroppedRights), PositionError> {
        check_playable(&setup.board, setup.turn).map_err(PositionError)?;
        let mut setup = setup.clone();
        let dropped = DroppedRights::take_from(&mut setup, Bitboard::EMPTY);
        Ok((Position::from_valid_setup(&setup), dropped))
    }

    #[inline]
    pub(super) fn from_valid_setup(setup: &Setup) -> Position {
        let mut position = Position {
            board: setup.board,
            key: zobrist::of(&setup.board, setup.turn, setup.castling_rooks),
            castling_rooks: setup.castling_rooks,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            turn: setup.turn,
            en_passant: None,
            polyglot_en_passant: None,
        };
        if let Some(square) = setup.en_passant {
            position.offer_en_passant(square);
        }
        position
    }
}

#[inline(always)]
fn check_playable(board: &Board, turn: Color) -> Result<(), Cause> {
    let king_of = |color| {
        let count = || board.pieces(color, PieceKind::King).len();
        board.king(color).ok_or_else(|| Cause::Kings(color, count()))
    };
    let kings = [king_of(Color::White)?, king_of(Color::Black)?];
    if let Some(pawn) = (board.by_kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).first() {
        return Err(Cause::PawnOnBackRank(pawn));
    }
    match attacks::attackers(board, kings[(!turn).index()], turn, board.occupied()).first() {
        Some(checker) => Err(Cause::OppositeCheck(!turn, checker)),
        None => Ok(()),
    }
}

impl DroppedRights {
    #[inline(always)]
    fn of(setup: &Setup) -> DroppedRights {
        let (board, turn) = (&setup.board, setup.turn);
        let mut castling_rooks = setup.castling_rooks;
        for color in Color::ALL {
            let king = board.pieces(color, PieceKind::King) & color.back_rank();
            let rooks = setup.castling_rooks & board.pieces(color, PieceKind::Rook);
            if !king.is_empty() {
                // One rook on each side of the king may castle: the outermost.
                let (rooks, west) = (rooks & color.back_rank(), Bitboard::new(king.bits() - 1));
                for rook in [(rooks & west).first(), (rooks - west).last()].into_iter().flatten() {
                    castling_rooks -= rook;
                }
            }
        }
        let en_passant = setup.en_passant.filter(|&square| {
            let passed = square.bitboard() & Rank::Sixth.relative_to(turn);
            let has_pawn = passed.forward(!turn).intersects(board.pieces(!turn, PieceKind::Pawn));
            !has_pawn || (passed | passed.forward(turn)).intersects(board.occupied())
        });
        DroppedRights { castling_rooks, en_passant }
    }

    /// Takes from `setup` the rights that its board contradicts, and those of the `barred` rooks.
    #[doc(hidden)]
    pub fn take_from(setup: &mut Setup, barred: Bitboard) -> DroppedRights {
        let mut dropped = DroppedRights::of(setup);
        dropped.castling_rooks |= setup.castling_rooks & barred;
        setup.castling_rooks -= dropped.castling_rooks;
        setup.en_passant = setup.en_passant.filter(|_| dropped.en_passant.is_none());
        dropped
    }

    /// The error of a strict constructor, if anything was dropped.
    #[doc(hidden)]
    #[inline]
    pub fn refuse(self) -> Result<(), PositionError> {
        match (self.castling_rooks.first(), self.en_passant) {
            (Some(rook), _) => Err(PositionError(Cause::CastlingRights(rook))),
            (None, Some(square)) => Err(PositionError(Cause::EnPassant(square))),
            (None, None) => Ok(()),
        }
    }

    /// Whether nothing was dropped.
    pub fn is_empty(&self) -> bool {
        *self == DroppedRights::default()
    }

    /// The squares of the rooks whose castling right was dropped.
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The en passant square that was dropped.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }
}

/// A list such as `castling with a rook on a8, en passant on f6`, or `nothing`.
impl fmt::Display for DroppedRights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let castling = self.castling_rooks.iter().map(|rook| ("castling with a rook", rook));
        let en_passant = self.en_passant.map(|square| ("en passant", square));
        for (index, (right, square)) in castling.chain(en_passant).enumerate() {
            write!(f, "{}{right} on {square}", if index > 0 { ", " } else { "" })?;
        }
        if self.is_empty() { f.write_str("nothing") } else { Ok(()) }
    }
}
