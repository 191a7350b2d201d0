//! How far a game has come.

use alloc::string::ToString;
use core::{fmt, str::FromStr};

use tabiya_movegen::{Bitboard, Board, ParseError, PieceKind, Position};

/// The stage of a game.
///
/// ```
/// use tabiya_eval::Phase;
/// use tabiya_movegen::Position;
///
/// assert_eq!(Phase::of(&Position::new()), Phase::Opening);
/// assert_eq!(Phase::of(&Position::from_fen("4k3/8/8/8/8/8/4P3/R3K3 w - -")?), Phase::Endgame);
/// # Ok::<(), tabiya_movegen::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Nearly all pieces are on the board, and three or more bishops and knights are still on a
    /// back rank.
    Opening,
    /// Neither opening nor endgame.
    Middlegame,
    /// No more than two rooks and a minor piece each are left, or as much in other pieces.
    Endgame,
}

/// What [`force`] gives for a full set of pieces.
pub(crate) const FULL_FORCE: i32 = 24;

/// The pieces on the board, counting 1 for a minor piece, 2 for a rook and 4 for a queen.
#[inline(always)]
pub(crate) fn force(board: &Board) -> i32 {
    let force = minors(board).len()
        + 2 * board.by_kind(PieceKind::Rook).len()
        + 4 * board.by_kind(PieceKind::Queen).len();
    (force as i32).min(FULL_FORCE)
}

#[inline(always)]
pub(crate) fn minors(board: &Board) -> Bitboard {
    board.by_kind(PieceKind::Knight) | board.by_kind(PieceKind::Bishop)
}

impl Phase {
    /// The stage that a position belongs to, judged by its board alone.
    pub fn of(position: &Position) -> Phase {
        let board = position.board();
        match force(board) {
            ..=10 => Phase::Endgame,
            20.. if (minors(board) & Bitboard::BACK_RANKS).len() >= 3 => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Phase::Opening => "opening",
            Phase::Middlegame => "middlegame",
            Phase::Endgame => "endgame",
        })
    }
}

/// Reads what it prints, in either case.
impl FromStr for Phase {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Phase, ParseError> {
        [Phase::Opening, Phase::Middlegame, Phase::Endgame]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::other(text, "a phase (opening, middlegame or endgame)"))
    }
}
