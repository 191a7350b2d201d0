//! Why a position was refused.

use tabiya_board::FenError;

use crate::{Color, Square};

/// Text or a [`Setup`](crate::Setup) that is not a playable position.
///
/// ```
/// use tabiya_movegen::{Position, PositionErrorKind};
///
/// let error = Position::from_fen("3k4/8/8/B7/8/8/8/6K1 w - - 0 1").unwrap_err();
/// assert_eq!(error.kind(), PositionErrorKind::OppositeCheck);
/// assert_eq!(error.to_string(), "Black is in check from a5, but it is not Black's turn");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(pub(super) Cause);

/// The cause of a [`PositionError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// The text is not a FEN.
    Syntax,
    /// A side has no king, or several.
    Kings,
    /// A pawn stands on the first or eighth rank.
    PawnOnBackRank,
    /// The side that is not to move is in check.
    OppositeCheck,
    /// The board contradicts a castling right.
    CastlingRights,
    /// The board contradicts the en passant square.
    EnPassant,
    /// The position breaks a rule of its variant, such as a pawn in racing kings.
    Variant,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Syntax(FenError),
    #[error("{0} has {1} kings and needs exactly one")]
    Kings(Color, usize),
    #[error("a pawn stands on {0}, on a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check from {1}, but it is not {0}'s turn")]
    OppositeCheck(Color, Square),
    #[error("the board does not allow castling with a rook on {0}")]
    CastlingRights(Square),
    #[error("{0} is given for en passant, but no pawn has just passed it")]
    EnPassant(Square),
    #[error("{0}")]
    Variant(&'static str),
}

impl PositionError {
    /// A position that breaks this rule of a variant.
    #[doc(hidden)]
    pub fn of_variant(rule: &'static str) -> PositionError {
        PositionError(Cause::Variant(rule))
    }

    /// The cause.
    pub fn kind(&self) -> PositionErrorKind {
        match self.0 {
            Cause::Syntax(_) => PositionErrorKind::Syntax,
            Cause::Kings(..) => PositionErrorKind::Kings,
            Cause::PawnOnBackRank(_) => PositionErrorKind::PawnOnBackRank,
            Cause::OppositeCheck(..) => PositionErrorKind::OppositeCheck,
            Cause::CastlingRights(_) => PositionErrorKind::CastlingRights,
            Cause::EnPassant(_) => PositionErrorKind::EnPassant,
            Cause::Variant(_) => PositionErrorKind::Variant,
        }
    }

    /// The fault in the text and its column, if the kind is [`Syntax`](PositionErrorKind::Syntax).
    pub fn fen_error(&self) -> Option<&FenError> {
        if let Cause::Syntax(error) = &self.0 { Some(error) } else { None }
    }

    /// The square at fault, where there is one: the pawn, the checking piece, the missing rook or
    /// the en passant square.
    pub fn square(&self) -> Option<Square> {
        match self.0 {
            Cause::Syntax(_) | Cause::Kings(..) | Cause::Variant(_) => None,
            Cause::PawnOnBackRank(square)
            | Cause::OppositeCheck(_, square)
            | Cause::CastlingRights(square)
            | Cause::EnPassant(square) => Some(square),
        }
    }
}

impl From<FenError> for PositionError {
    fn from(error: FenError) -> PositionError {
        PositionError(Cause::Syntax(error))
    }
}
