//! The second half of a node: searching its moves. The stages go on from [`node`](super::node).

use core::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use tabiya_movegen::{Move, Position};

use super::{
    Depth, Value, Worker,
    history::{Context, QuietPlace},
    late_moves::{Candidate, is_hopeless},
    margins,
    node::Node,
    picker::Picker,
    value::{DRAW, INFINITY, NodeKind, Window, is_decisive, is_lost, mated_at},
};

impl Worker {
    pub(super) async fn branch(&mut self, position: &Position, mut node: Node) -> Value {
        if node.may_prune() {
            // 8. Null move: if even passing keeps us above beta, a real move will too.
            if self.null_move_is_promising(position, &node)
                && let Some(value) = self.try_null_move(position, &node).await
            {
                return value;
            }
            // 9. ProbCut: a capture that beats beta by far in a shallow search will beat it in a
            //    deep one.
            if node.depth >= 5
                && let Some(value) = self.try_probcut(position, &node).await
            {
                return value;
            }
        }

        node.is_improving |= node.eval.is_some_and(|eval| eval >= node.window.beta);

        // 10. Internal iterative reduction: with no move from the table the order is poor, so do a
        //    cheaper search now and a better ordered one next time.
        if node.depth >= 4
            && node.kind != NodeKind::All
            && node.table_move().or(node.excluded).is_none()
        {
            node.depth -= 1;
        }

        let context = self.context(position);
        let mut picker = Picker::all(node.table_move(), context);
        let (mut window, mut best, mut best_move) = (node.window, -INFINITY, None);
        let mut failures = ArrayVec::<Move, 32>::new();
        let mut number = 0;
        while let Some(mv) = picker.pick(self, position) {
            if Some(mv) == node.excluded || self.overlooks(position, mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(position, &context, mv, number);

            // 11. Skip late and hopeless moves, once some move is known to escape mate.
            if !is_lost(best) && is_hopeless(position, &node, window.alpha, candidate, &mut picker)
            {
                continue;
            }

            // 12. Search the table's move deeper if it is the only good one, or seems to be. On the
            //     principal variation, do the same for a sound recapture.
            let mut depth = node.depth - 1;
            if let Some(entry) = node.entry.filter(|entry| self.may_be_singular(&node, entry, mv)) {
                match self.test_singular(position, &node, entry.value).await {
                    Continue(extension) => depth += extension,
                    Break(value) => return value,
                }
            } else if self.seems_singular(&node, mv)
                || !picker.is_past_good_noisy() && self.is_main_recapture(&node, candidate)
            {
                depth += 1;
            }

            if self.must_pause() {
                self.pause().await;
            }
            if self.is_stopped {
                return DRAW;
            }

            // 13. Principal variation search, with late move reductions.
            self.frame().played_number = number;
            self.frame().played_place = QuietPlace::of(position, &context, mv);
            let next = self.descend(position, mv);
            let value = self.search_move(&next, &node, window, depth, candidate, best).await;
            self.ascend();
            if self.is_stopped {
                return DRAW;
            }

            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, Some(mv));
                if node.kind == NodeKind::Pv {
                    self.extend_pv(mv);
                }
                if value >= window.beta {
                    break;
                }
            } else {
                let _ = failures.try_push(mv);
            }
        }

        // 14. No move: mate or stalemate.
        if number == 0 {
            return match (node.excluded, node.eval) {
                (Some(_), _) => window.alpha,
                (None, None) => mated_at(self.ply),
                (None, Some(eval)) if self.handicap.is_some() && position.has_legal_moves() => eval,
                (None, Some(_)) => DRAW,
            };
        }

        // 15. Learn from the result. The shallower a cut-off, the less its excess is trusted.
        if best >= window.beta
            && !is_decisive(best)
            && !is_decisive(window.beta)
            && node.excluded.is_none()
        {
            best = (best * node.depth + window.beta) / (node.depth + 1);
        }
        let best = best.max(node.proven.alpha).min(node.proven.beta);
        self.update_histories(position, &node, &context, best, best_move, &failures);
        if node.excluded.is_none() {
            self.remember(position, &node, best, best_move);
        }
        best
    }

    /// Searches the position after a move, and returns the move's score. All but the first move
    /// are expected to fail low, so they get a cheap test first and a full search only if they
    /// pass it.
    pub(super) async fn search_move(
        &mut self,
        next: &Position,
        node: &Node,
        window: Window,
        mut depth: Depth,
        candidate: Candidate,
        best: Value,
    ) -> Value {
        // A check is followed one ply further at the horizon, so that it gets a full answer, and
        // where the principal variation runs through it.
        let is_main = node.kind == NodeKind::Pv && candidate.number == 1 && depth < node.depth;
        if self.frame().is_check && (depth == 0 || is_main) && self.may_extend() {
            depth += 1;
        }
        if candidate.number == 1 {
            return -self.search(next, window.flip(), depth, node.kind.first_child()).await;
        }

        let scout = Window::reaching(window.alpha + 1).flip();
        let mut value = INFINITY;
        let mut searched = -1;
        if node.depth >= 2 && depth >= 1 {
            let reduction = self.reduction(next, node, window.alpha, candidate);
            searched = (depth - reduction).clamp(1, depth + Depth::from(self.may_extend()));
            self.frames[self.ply - 1].reduction = depth - searched;
            value = -self.search(next, scout, searched, NodeKind::Cut).await;
            self.frames[self.ply - 1].reduction = 0;
            if value > window.alpha && searched < depth {
                depth += Depth::from(value > best + margins::deeper() + 2 * depth);
                depth -= Depth::from(value < best + depth);
            }
        }
        if value > window.alpha && searched < depth && !self.is_stopped {
            value = -self.search(next, scout, depth, node.kind.scout_child()).await;
            if value > window.alpha && searched >= 1 && candidate.is_quiet {
                self.credit_confirmed_move(depth);
            }
        }
        if value > window.alpha && node.kind == NodeKind::Pv && !self.is_stopped {
            value = -self.search(next, window.flip(), depth, NodeKind::Pv).await;
        }
        value
    }

    #[inline(always)]
    pub(super) fn context(&self, position: &Position) -> Context {
        Context {
            threats: position.attacked_by(!position.turn()),
            earlier: [self.played(1), self.played(2), self.played(4)],
            pawns: self.frames[self.ply].slots.pawns(),
        }
    }

    #[inline(always)]
    pub(super) fn candidate(
        &self,
        position: &Position,
        context: &Context,
        mv: Move,
        number: u32,
    ) -> Candidate {
        let is_quiet = !position.is_noisy(mv);
        let history = if is_quiet {
            self.histories.quiet(context).of(position, mv)
        } else {
            self.histories.noisy(position, mv)
        };
        Candidate { mv, number, is_quiet, history }
    }
}
