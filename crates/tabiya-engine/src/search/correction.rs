//! Correction history: by how much searches have differed from the evaluation in positions with the
//! same pawns, the same pieces or the same last moves.

use alloc::boxed::Box;

use tabiya_internal::memory;
use tabiya_movegen::{Bitboard, Color, PieceKind, Position};

use super::{
    Depth, Value,
    history::{Landing, boxed_array, nudge},
    margins,
};

const SLOT_BITS: u32 = 13;
/// Entries are in eighths of a centipawn, and stay within this.
const LIMIT: i32 = 1_024;
const FEATURES: usize = 4;

/// Where one position's entries are: a slot for each feature.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots([u16; FEATURES]);

pub(super) struct Corrections(Box<[[[i16; 2]; 1 << SLOT_BITS]; FEATURES]>);

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections(boxed_array([[0; 2]; 1 << SLOT_BITS]))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().fill([0; 2]);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slots: Slots) {
        for (feature, table) in self.0.iter().enumerate() {
            memory::prefetch(&table[slots.get(feature)]);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, slots: Slots, side: Color) -> Value {
        let (pawns, pieces) = (margins::correction_pawns(), margins::correction_pieces());
        let weights = [pawns, pieces, pieces, margins::correction_moves()];
        let mut sum = 0;
        for (feature, table) in self.0.iter().enumerate() {
            sum += i32::from(table[slots.get(feature)][side.index()]) * weights[feature];
        }
        sum / (8 * 128)
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    pub(super) fn learn(&mut self, slots: Slots, side: Color, depth: Depth, error: Value) {
        let bonus = (error * depth / 4).clamp(-LIMIT / 4, LIMIT / 4);
        for (feature, table) in self.0.iter_mut().enumerate() {
            nudge(&mut table[slots.get(feature)][side.index()], bonus, LIMIT);
        }
    }
}

impl Slots {
    /// Hashing the bitboards afresh takes a few multiplications, so positions keep no keys for this.
    #[inline(always)]
    pub(super) fn of(position: &Position, [last, before]: [Landing; 2]) -> Slots {
        let board = position.board();
        let pawns = board.by_kind(PieceKind::Pawn);
        let some_kinds = board.by_kind(PieceKind::Knight) | board.by_kind(PieceKind::Rook);
        let of_sets = |all: Bitboard, some: Bitboard| slot(all.bits(), (all & some).bits());
        Slots([
            of_sets(pawns, board.by_color(Color::White)),
            of_sets(board.by_color(Color::White) - pawns, some_kinds),
            of_sets(board.by_color(Color::Black) - pawns, some_kinds),
            slot(last.index() as u64, before.index() as u64),
        ])
    }

    /// A hash of the pawns.
    #[inline(always)]
    pub(super) fn pawns(self) -> usize {
        self.get(0)
    }

    #[inline(always)]
    fn get(self, feature: usize) -> usize {
        usize::from(self.0[feature]) % (1 << SLOT_BITS)
    }
}

#[inline(always)]
fn slot(a: u64, b: u64) -> u16 {
    let mixed = a.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ b.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> (64 - SLOT_BITS)) as u16
}
