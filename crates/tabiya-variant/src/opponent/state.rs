//! The variants as a [`GameState`], and the order of their moves.

use alloc::vec::Vec;
use core::cmp::Reverse;

use tabiya_movegen::{Color, Piece, PieceKind, attacks};
use tabiya_search::{GameState, MoveOrdering, Verdict};

use crate::{
    Variant, VariantMove, VariantPosition,
    position::{GOAL, HILL},
};

/// The textbook values in pawns. Only the order of moves depends on them.
const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 20];

/// A position has no history, so repetition is left to the search.
impl GameState for VariantPosition {
    type Move = VariantMove;
    type Player = Color;

    #[inline]
    fn player(&self) -> Color {
        self.turn()
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<VariantMove>) {
        self.append_legal_moves(moves);
    }

    #[inline]
    fn play(&mut self, mv: VariantMove) {
        self.play_unchecked(mv);
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict<Color>> {
        Some(self.ending()?.winner().map_or(Verdict::Draw, Verdict::Win))
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(VariantPosition::key(self))
    }

    /// Captures that do not plainly lose material, new queens, and steps towards the variant's own goal.
    #[inline]
    fn is_noisy(&self, mv: VariantMove) -> bool {
        let (board, us, to) = (self.board(), self.turn(), mv.to());
        let Some(piece) = mv.from().and_then(|from| board.piece_at(from)) else { return false };
        let is_king = piece.kind() == PieceKind::King;
        let is_sound = |victim: PieceKind| {
            let stakes_nothing =
                is_king || matches!(self.variant(), Variant::Atomic | Variant::Antichess);
            stakes_nothing
                || VALUES[victim.index()] >= VALUES[piece.kind().index()]
                || attacks::attackers(board, to, !us, board.occupied()).is_empty()
        };
        self.captured_kind(mv).is_some_and(is_sound)
            || match self.variant() {
                Variant::Antichess => false,
                _ if mv.promotion() == Some(PieceKind::Queen) => true,
                Variant::ThreeCheck => attacks::piece(piece, to, board.occupied())
                    .intersects(board.pieces(!us, PieceKind::King)),
                Variant::KingOfTheHill => is_king && HILL.contains(to),
                Variant::RacingKings => is_king && GOAL.contains(to),
                _ => false,
            }
    }

    #[inline]
    fn is_forced(&self) -> bool {
        let (board, us) = (self.board(), self.turn());
        match self.variant() {
            Variant::Antichess => {
                let can_take = |(from, piece): (_, Piece)| {
                    piece.color() == us
                        && attacks::piece(piece, from, board.occupied())
                            .intersects(board.by_color(!us))
                };
                board.iter().any(can_take)
            }
            Variant::RacingKings => board.by_kind(PieceKind::King).intersects(GOAL),
            _ => self.is_check(),
        }
    }

    /// Having to move is often a burden in antichess, and for a side with nothing but pawns.
    fn after_pass(&self) -> Option<VariantPosition> {
        let pieces = self.board().by_color(self.turn()) - self.board().by_kind(PieceKind::Pawn);
        self.after_null_move()
            .filter(|_| pieces.has_several() && self.variant() != Variant::Antichess)
    }
}

/// The moves of a variant with the most promising captures first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VariantOrdering;

impl MoveOrdering<VariantPosition> for VariantOrdering {
    fn order(&mut self, position: &VariantPosition, moves: &mut [VariantMove]) {
        let mut captures = 0;
        for index in 0..moves.len() {
            if position.is_capture(moves[index]) {
                moves.swap(captures, index);
                captures += 1;
            }
        }
        moves[..captures].sort_by_key(|&mv| Reverse(promise(position, mv)));
    }
}

/// The most valuable victims first, and among those the least valuable attacker.
fn promise(position: &VariantPosition, mv: VariantMove) -> i32 {
    let value = |kind: Option<PieceKind>| kind.map_or(0, |kind| VALUES[kind.index()]);
    let attacker = value(mv.from().and_then(|from| position.board().kind_at(from)));
    if position.variant() != Variant::Atomic {
        return 32 * (value(position.captured_kind(mv)) + value(mv.promotion())) - attacker;
    }
    let gain = |piece: Piece| {
        value(Some(piece.kind())) * if piece.color() == position.turn() { -1 } else { 1 }
    };
    position
        .explosion(mv)
        .iter()
        .filter_map(|square| position.piece_at(square))
        .map(gain)
        .sum::<i32>()
        - attacker
}
