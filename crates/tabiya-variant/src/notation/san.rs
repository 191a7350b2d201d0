//! Moves in standard algebraic notation (SAN) and in UCI notation, with drops and promotions to a king.

use tabiya_movegen::{
    CastlingSide, MoveError, MoveErrorKind, MoveText, PieceKind, Square,
    notation::{Description, Letters, Spelling, simplify, split_uci},
};

use crate::{Variant, VariantMove, VariantPosition, moves::Form};

impl VariantPosition {
    /// The legal move `mv` in standard algebraic notation. A pawn is dropped as `@e4`. Any move that ends the
    /// game with a winner gets `#`.
    pub fn san(&self, mv: VariantMove) -> MoveText {
        let mut text = Letters::default();
        match (mv.0, mv.on_board().and_then(|mv| mv.castling_side())) {
            (_, Some(CastlingSide::Kingside)) => text.extend(b"O-O"),
            (_, Some(CastlingSide::Queenside)) => text.extend(b"O-O-O"),
            (Form::Drop(kind, to), _) => {
                text.push_if(kind != PieceKind::Pawn, kind.to_char() as u8);
                text.push(b'@');
                text.extend(&to.to_ascii());
            }
            (Form::Standard(step) | Form::Crowning(step), _) => {
                self.spell(mv, step.from(), &mut text)
            }
        }
        let next = self.after_unchecked(mv);
        let is_won = match next.goal_reached() {
            Some(outcome) => outcome.winner().is_some(),
            None => {
                (next.is_check() || self.variant() == Variant::Antichess) && !next.has_legal_moves()
            }
        };
        text.push_if(is_won || next.is_check(), if is_won { b'#' } else { b'+' });
        text.finish()
    }

    fn spell(&self, mv: VariantMove, from: Square, text: &mut Letters) {
        let kind = self.board().kind_at(from).unwrap_or(PieceKind::Pawn);
        if kind == PieceKind::Pawn {
            text.push_if(self.is_capture(mv), from.to_ascii()[0]);
        } else {
            text.push(kind.to_char() as u8);
            let rivals = self.moves_to(kind, mv.to()).filter_map(VariantMove::from);
            text.tell_apart(from, rivals.filter(|&rival| rival != from).collect());
        }
        text.push_if(self.is_capture(mv), b'x');
        text.extend(&mv.to().to_ascii());
        if let Some(kind) = mv.promotion() {
            text.extend(&[b'=', kind.to_char() as u8]);
        }
    }

    /// The legal moves that take a piece of this kind to a square, castling aside.
    fn moves_to(&self, kind: PieceKind, to: Square) -> impl Iterator<Item = VariantMove> {
        self.legal_moves().into_iter().filter(move |mv| {
            mv.on_board().is_some_and(|mv| {
                mv.to() == to && !mv.is_castling() && self.board().kind_at(mv.from()) == Some(kind)
            })
        })
    }

    /// Reads a move in standard algebraic notation, as people write it, or in UCI notation. It forgives what
    /// standard chess does. A pawn is dropped as `@e4` or `P@e4`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or fits no legal move, or fits several.
    pub fn parse_san(&self, text: &str) -> Result<VariantMove, MoveError> {
        self.resolve_san(text.as_bytes()).map_err(|kind| MoveError::new(kind, text.as_bytes()))
    }

    pub(crate) fn resolve_san(&self, text: &[u8]) -> Result<VariantMove, MoveErrorKind> {
        let mut simple = simplify(text).ok_or(MoveErrorKind::Malformed)?;
        if let Some((kind, to)) = split_drop(&simple) {
            return self.find_drop(kind, to).ok_or(MoveErrorKind::Illegal);
        }
        // Standard SAN knows no promotion to a king, so a queen stands in for it.
        let crowns = simple.last() == Some(&b'K');
        if let Some(last @ b'K') = simple.last_mut() {
            *last = b'Q';
        }
        let crowned = |promotion| if crowns { Some(PieceKind::King) } else { promotion };

        let found = match Spelling::of(&simple).ok_or(MoveErrorKind::Malformed)? {
            Spelling::Castling(side) => {
                let castles = |mv: &VariantMove| {
                    mv.on_board().and_then(|mv| mv.castling_side()) == Some(side)
                };
                self.legal_moves().into_iter().find(castles)
            }
            Spelling::Squares(from, to, promotion) => self.find_move(from, to, crowned(promotion)),
            Spelling::Description(Description { kind, sources, to, promotion }) => {
                let fits = |mv: &VariantMove| {
                    mv.promotion() == crowned(promotion)
                        && mv.from().is_some_and(|from| sources.contains(from))
                };
                let mut moves = self.moves_to(kind, to).filter(fits);
                match (moves.next(), moves.next()) {
                    (first, None) => first,
                    _ => return Err(MoveErrorKind::Ambiguous),
                }
            }
        };
        found.ok_or(MoveErrorKind::Illegal)
    }

    /// Reads a move in UCI notation, such as `e2e4`, `e7e8k` or `N@f3`. Castling may be `e1g1` or `e1h1`.
    ///
    /// # Errors
    ///
    /// If the text is malformed or the move illegal.
    pub fn parse_uci(&self, text: &str) -> Result<VariantMove, MoveError> {
        let text = text.trim().as_bytes();
        let found = match (split_drop(text), split_uci(text)) {
            (Some((kind, to)), _) => self.find_drop(kind, to),
            (_, Some((from, to, promotion))) => self.find_move(from, to, promotion),
            _ => return Err(MoveError::new(MoveErrorKind::Malformed, text)),
        };
        found.ok_or_else(|| MoveError::new(MoveErrorKind::Illegal, text))
    }
}

/// The piece and square of `N@f3` or `@e4`.
pub(crate) fn split_drop(text: &[u8]) -> Option<(PieceKind, Square)> {
    let (kind, file, rank) = match *text {
        [b'@', file, rank] => (PieceKind::Pawn, file, rank),
        [letter, b'@', file, rank] => (PieceKind::from_char(letter.into())?, file, rank),
        _ => return None,
    };
    Some((kind, Square::from_ascii(file.to_ascii_lowercase(), rank)?))
}
