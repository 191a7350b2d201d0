//! A move of any variant.

use core::fmt;

use tabiya_movegen::{CastlingNotation, Move, MoveText, PieceKind, Square, notation::Letters};

/// A move of any variant: a standard one, a drop, or a promotion to a king. It prints in UCI notation.
///
/// ```
/// use tabiya_movegen::{PieceKind, Square};
/// use tabiya_variant::{Variant, VariantPosition};
///
/// let position = VariantPosition::from_fen(Variant::Crazyhouse, "4k3/8/8/8/8/8/8/4K3[N] w")?;
/// let drop = position.parse_san("N@f6+")?;
/// assert_eq!((drop.dropped(), drop.from(), drop.to()), (Some(PieceKind::Knight), None, Square::F6));
/// assert_eq!(drop.to_string(), "N@f6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariantMove(pub(crate) Form);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Standard(Move),
    /// A pawn makes this plain move, and becomes a king.
    Crowning(Move),
    Drop(PieceKind, Square),
}

impl VariantMove {
    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, kind: PieceKind) -> VariantMove {
        match kind {
            PieceKind::King => VariantMove(Form::Crowning(Move::plain(from, to))),
            _ => Move::promoting(from, to, kind).into(),
        }
    }

    #[inline(always)]
    pub(crate) fn dropping(kind: PieceKind, to: Square) -> VariantMove {
        VariantMove(Form::Drop(kind, to))
    }

    /// The squares and any castling or en passant, unless this is a drop.
    #[inline(always)]
    pub(crate) const fn on_board(self) -> Option<Move> {
        match self.0 {
            Form::Standard(mv) | Form::Crowning(mv) => Some(mv),
            Form::Drop(..) => None,
        }
    }

    /// The square that the piece leaves; `None` for a drop. For castling, the king's.
    #[inline]
    pub fn from(self) -> Option<Square> {
        self.on_board().map(Move::from)
    }

    /// The square where the piece lands. For castling, where the king lands.
    #[inline]
    pub const fn to(self) -> Square {
        match self.0 {
            Form::Standard(mv) | Form::Crowning(mv) => mv.to(),
            Form::Drop(_, to) => to,
        }
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.0 {
            Form::Standard(mv) => mv.promotion(),
            Form::Crowning(_) => Some(PieceKind::King),
            Form::Drop(..) => None,
        }
    }

    /// The piece that comes out of the pocket, if this is a drop.
    #[inline]
    pub const fn dropped(self) -> Option<PieceKind> {
        if let Form::Drop(kind, _) = self.0 { Some(kind) } else { None }
    }

    /// The same move in standard chess, which tells of castling and en passant. A drop or a promotion to a
    /// king has none.
    #[inline]
    pub const fn to_standard(self) -> Option<Move> {
        if let Form::Standard(mv) = self.0 { Some(mv) } else { None }
    }

    /// The move in UCI notation, such as `e2e4`, `e7e8k` or `P@e4`.
    pub fn uci(self, castling: CastlingNotation) -> MoveText {
        let mut text = Letters::default();
        match self.0 {
            Form::Standard(mv) => return mv.uci(castling),
            Form::Crowning(mv) => {
                text.extend(mv.uci(castling).as_bytes());
                text.push(b'k');
            }
            Form::Drop(kind, to) => {
                text.extend(&[kind.to_char() as u8, b'@']);
                text.extend(&to.to_ascii());
            }
        }
        text.finish()
    }
}

impl From<Move> for VariantMove {
    #[inline(always)]
    fn from(mv: Move) -> VariantMove {
        VariantMove(Form::Standard(mv))
    }
}

impl fmt::Display for VariantMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.uci(CastlingNotation::Standard))
    }
}

impl fmt::Debug for VariantMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
