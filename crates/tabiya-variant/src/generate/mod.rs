//! Legal moves: as a list or a count, and as a user interface asks for them.

mod legal;
mod pieces;
mod sinks;

use alloc::vec::Vec;

use legal::generate;
use tabiya_internal::cpu;
use tabiya_movegen::{Bitboard, PieceKind, Square};

use crate::{VariantMove, VariantPosition};

impl VariantPosition {
    /// Every legal move, in no promised order. There is none once the variant's own goal has been reached.
    pub fn legal_moves(&self) -> Vec<VariantMove> {
        let mut moves = Vec::with_capacity(64);
        self.append_legal_moves(&mut moves);
        moves
    }

    pub(crate) fn append_legal_moves(&self, moves: &mut Vec<VariantMove>) {
        cpu::dispatch(
            #[inline(always)]
            || generate(self, moves),
        );
    }

    /// How many legal moves there are. Faster than listing them.
    pub fn count_legal_moves(&self) -> usize {
        cpu::dispatch(
            #[inline(always)]
            || {
                let mut count = 0;
                generate(self, &mut count);
                count
            },
        )
    }

    /// Whether there is a legal move.
    pub fn has_legal_moves(&self) -> bool {
        self.count_legal_moves() > 0
    }

    /// Whether `mv` is legal here. It may come from any position.
    pub fn is_legal(&self, mv: VariantMove) -> bool {
        self.legal_moves().contains(&mv)
    }

    /// The legal move between two squares. Castling is found both by the king's landing square and by its rook's
    /// square; where a plain king move fits too, the plain move is meant.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<VariantMove> {
        let fits = |mv: &VariantMove| match mv.on_board().and_then(|mv| mv.castling_rook()) {
            Some(rook) => to == rook || to == mv.to() && from.distance(to) > 1,
            None => to == mv.to(),
        };
        let mut moves = self.legal_moves().into_iter();
        moves.find(|mv| mv.from() == Some(from) && mv.promotion() == promotion && fits(mv))
    }

    /// The legal move that drops a piece of this kind on `to`.
    pub fn find_drop(&self, kind: PieceKind, to: Square) -> Option<VariantMove> {
        Some(VariantMove::dropping(kind, to)).filter(|&mv| self.is_legal(mv))
    }

    /// The squares on which the side to move may drop a piece of this kind.
    ///
    /// ```
    /// use tabiya_movegen::{PieceKind, Square};
    /// use tabiya_variant::{Variant, VariantPosition};
    ///
    /// // The drop must block the rook's check.
    /// let position = VariantPosition::from_fen(Variant::Crazyhouse, "4k3/8/8/8/8/8/8/K2r4[N] w")?;
    /// assert!(position.drop_squares(PieceKind::Knight).iter().eq([Square::B1, Square::C1]));
    /// # Ok::<(), tabiya_movegen::PositionError>(())
    /// ```
    pub fn drop_squares(&self, kind: PieceKind) -> Bitboard {
        self.legal_moves()
            .into_iter()
            .filter(|mv| mv.dropped() == Some(kind))
            .map(VariantMove::to)
            .collect()
    }
}

/// The number of sequences of `depth` legal moves from `position`. It recurses once a ply, and a count past
/// `u64::MAX` wraps.
///
/// ```
/// use tabiya_variant::{Variant, VariantPosition, perft};
///
/// assert_eq!(perft(&VariantPosition::new(Variant::Antichess), 3), 8_067);
/// ```
pub fn perft(position: &VariantPosition, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        _ => count_lines(position, depth, &mut Vec::new()),
    }
}

/// `stack` holds the moves of every position on the way here.
fn count_lines(position: &VariantPosition, depth: u32, stack: &mut Vec<VariantMove>) -> u64 {
    let first = stack.len();
    position.append_legal_moves(stack);
    let lines = match depth {
        2 => count_replies(position, &stack[first..]),
        _ => (first..stack.len()).fold(0, |lines: u64, index| {
            lines.wrapping_add(count_lines(
                &position.after_unchecked(stack[index]),
                depth - 1,
                stack,
            ))
        }),
    };
    stack.truncate(first);
    lines
}

fn count_replies(position: &VariantPosition, moves: &[VariantMove]) -> u64 {
    cpu::dispatch(
        #[inline(always)]
        || {
            let mut count = 0;
            for &mv in moves {
                generate(&position.after_unchecked(mv), &mut count);
            }
            count as u64
        },
    )
}
