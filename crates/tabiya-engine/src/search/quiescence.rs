//! Plays out the captures at a leaf, so that no position is judged in the middle of an exchange.

use tabiya_movegen::{Bitboard, Position};
use tabiya_search::Bound;

use super::{
    Value, Worker,
    history::Context,
    margins,
    picker::{GAINS, Picker},
    value::{DRAW, MAX_PLY, NodeKind, Window, is_decisive, is_lost, mated_at},
};
use crate::table::Entry;

/// The nodes that one leaf may take. Quiescence cannot pause, so this bounds how late a slice ends,
/// even on a board full of queens.
const NODE_BUDGET: u64 = 250;
/// Only within this many of them is a quiet move from the table tried.
const EARLY_NODES: u64 = 20;
/// After this many captures, only recaptures are tried.
const CAPTURES_TRIED: u32 = 3;

impl Worker {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, position: &Position, window: Window, kind: NodeKind) -> Value {
        self.quiescence_end = self.nodes + NODE_BUDGET;
        self.resolve_captures(position, window, kind == NodeKind::Pv)
    }

    fn resolve_captures(&mut self, position: &Position, mut window: Window, is_pv: bool) -> Value {
        // 1. Draws, and the table.
        if self.is_draw(position) {
            return DRAW;
        }
        if self.ply >= MAX_PLY {
            return self.evaluate(position);
        }
        let entry = self.probe(position);
        if let Some(entry) = entry.filter(|entry| !is_pv && entry.decides(window.beta)) {
            return entry.value;
        }
        let table_move = entry.and_then(|entry| entry.best_move);
        let was_pv = is_pv || entry.is_some_and(|entry| entry.was_pv);
        let mut record =
            Entry { best_move: None, value: 0, eval: 0, depth: 0, bound: None, was_pv };

        // 2. Standing pat: a side that is not in check need not capture.
        let in_check = self.frame().is_check;
        let (mut best, mut hope) = (mated_at(self.ply), 0);
        let mut picker = if in_check {
            let earlier = [self.played(1), self.played(2), self.played(4)];
            Picker::all(
                table_move,
                Context { threats: Bitboard::EMPTY, earlier, pawns: self.frame().slots.pawns() },
            )
        } else {
            record.eval = entry.map_or_else(|| self.evaluate(position), |entry| entry.eval);
            best = self.refine(position, record.eval);
            hope = best + margins::quiescence_futility();
            if let Some(entry) = entry.filter(|e| !is_decisive(e.value) && e.decides(best)) {
                best = entry.value;
            }
            if best >= window.beta {
                if entry.is_none() {
                    self.store(position, record);
                }
                return soften(best, window.beta);
            }
            window.alpha = window.alpha.max(best);
            // A quiet move that has cut off before is tried too, while little has been spent.
            let has_cut_off = entry.is_some_and(|entry| entry.bound == Some(Bound::Lower));
            let is_early = self.nodes + NODE_BUDGET < self.quiescence_end + EARLY_NODES;
            let may_be_quiet = has_cut_off && is_early && !is_pv;
            Picker::winning(table_move.filter(|&mv| may_be_quiet || position.is_noisy(mv)), 0)
        };

        // 3. The captures, or in check every move until one escapes mate.
        let recapture = self.played(1).square();
        let mut tried = 0;
        while let Some(mv) = picker.pick(self, position) {
            if self.overlooks(position, mv) {
                continue;
            }
            if !is_lost(best) {
                if self.nodes >= self.quiescence_end || picker.is_past_good_noisy() {
                    break;
                }
                // A capture that cannot lift the score to alpha is not worth trying.
                if !in_check
                    && Some(mv.to()) != recapture
                    && mv.promotion().is_none()
                    && let Some(victim) = position.captured_kind(mv)
                {
                    let gain = GAINS[victim.index()];
                    let is_futile = hope + gain <= window.alpha
                        || hope <= window.alpha && !position.exchange_at_least(mv, 1);
                    if (is_futile || tried >= CAPTURES_TRIED) && !position.gives_check(mv) {
                        best = best.max((hope + gain).min(window.alpha).min(hope));
                        continue;
                    }
                }
            }
            tried += 1;
            let next = self.descend(position, mv);
            let value = -self.resolve_captures(&next, window.flip(), is_pv);
            self.ascend();

            best = best.max(value);
            if value > window.alpha {
                (window.alpha, record.best_move) = (value, Some(mv));
                if is_pv {
                    self.extend_pv(mv);
                }
                if value >= window.beta {
                    break;
                }
            }
            if !is_lost(best) {
                picker.skip_quiet_moves();
            }
        }

        // 4. Remember the result.
        let is_cutoff = best >= window.beta;
        let best = if is_cutoff { soften(best, window.beta) } else { best };
        record.bound = Some(if is_cutoff { Bound::Lower } else { Bound::Upper });
        record.value = best;
        self.store(position, record);
        best
    }
}

/// An estimate far above beta is trusted only half way.
#[inline(always)]
fn soften(value: Value, beta: Value) -> Value {
    if is_decisive(value) || is_decisive(beta) { value } else { value.midpoint(beta) }
}
