//! Two shallow searches that can stand in for a node's full one: the null move, and ProbCut.

use tabiya_movegen::Position;

use super::{
    Value, Worker,
    history::Landing,
    late_moves::has_pieces,
    margins,
    node::Node,
    picker::Picker,
    value::{DRAW, NodeKind, Window, is_decisive},
};
use crate::table::Entry;

impl Worker {
    /// Passing is worse than any move except in zugzwang, which is common only with few pieces or few moves.
    #[inline(always)]
    pub(super) fn null_move_is_promising(&self, position: &Position, node: &Node) -> bool {
        let entry_lead = margins::null_move_entry() - 12 * node.depth;
        node.depth >= 3
            && node.kind == NodeKind::Cut
            && node.estimate >= node.window.beta
            && node.eval.is_some_and(|eval| eval >= node.window.beta + entry_lead)
            && self.ply >= self.null_move_from
            && self.played(1) != Landing::NONE
            && has_pieces(position)
            && position.count_legal_moves() >= 10
    }

    pub(super) async fn try_null_move(
        &mut self,
        position: &Position,
        node: &Node,
    ) -> Option<Value> {
        let beta = node.window.beta;
        let lead = ((node.estimate - beta) / margins::null_move_lead()).min(3);
        let depth = node.depth - 4 - node.depth / 3 - lead;
        let next = self.descend_by_passing(position)?;
        let value = -self.search(&next, node.window.flip(), depth, NodeKind::All).await;
        self.ascend();
        if value < beta || self.is_stopped {
            return None;
        }

        // Deep in the tree an error is costly, so a search without null moves must agree.
        if node.depth >= 12 && self.null_move_from == 0 {
            self.null_move_from = self.ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search(position, node.window, depth, NodeKind::All).await;
            self.null_move_from = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate found after passing proves nothing.
        Some(if is_decisive(value) { beta } else { value })
    }

    pub(super) async fn try_probcut(&mut self, position: &Position, node: &Node) -> Option<Value> {
        let (target, depth) = (node.window.beta + margins::probcut(), node.depth - 4);
        let is_refuted = |entry: Entry| entry.bound.is_some() && entry.value < target;
        if is_decisive(target) || node.entry.is_some_and(is_refuted) {
            return None;
        }
        let window = Window::reaching(target).flip();
        let table_move = node.table_move().filter(|_| node.has_noisy_table_move);
        let mut picker = Picker::winning(table_move, (target - node.eval?).max(0));
        while let Some(mv) = picker.pick(self, position) {
            if self.must_pause() {
                self.pause().await;
            }
            let next = self.descend(position, mv);
            let mut value = -self.quiesce(&next, window, NodeKind::All);
            if value >= target {
                value = -self.search(&next, window, depth, node.kind.scout_child()).await;
            }
            self.ascend();
            if self.is_stopped {
                return Some(DRAW);
            }
            if value >= target {
                let shallow = Node { depth: depth + 1, eval: None, ..*node };
                self.remember(position, &shallow, value, Some(mv));
                return Some(if is_decisive(value) { value } else { value - margins::probcut() });
            }
        }
        None
    }
}
