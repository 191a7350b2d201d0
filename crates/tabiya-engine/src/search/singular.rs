//! Singular extension: a move that is much better than all others is searched deeper.

use alloc::boxed::Box;
use core::ops::ControlFlow::{self, Break, Continue};

use tabiya_movegen::{Move, Position};
use tabiya_search::Bound;

use super::{
    Depth, Value, Worker,
    late_moves::Candidate,
    margins,
    node::Node,
    value::{NodeKind, Window, is_decisive},
};
use crate::table::Entry;

impl Worker {
    #[inline(always)]
    pub(super) fn may_be_singular(&self, node: &Node, entry: &Entry, mv: Move) -> bool {
        entry.best_move == Some(mv)
            && node.depth >= 6
            && entry.depth >= node.depth - 3
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_decisive(entry.value)
            && self.may_extend()
    }

    /// Too near the horizon for the test: a move that has cut off although the position looks bad
    /// is probably the only one that does.
    #[inline(always)]
    pub(super) fn seems_singular(&self, node: &Node, mv: Move) -> bool {
        node.kind == NodeKind::Cut
            && node.depth <= 6
            && node
                .entry
                .is_some_and(|it| it.best_move == Some(mv) && it.bound == Some(Bound::Lower))
            && node.eval.is_some_and(|eval| eval + margins::seems_singular() <= node.window.alpha)
            && self.may_extend()
    }

    /// Whether a move takes back a piece that has just captured, on the principal variation.
    #[inline(always)]
    pub(super) fn is_main_recapture(&self, node: &Node, candidate: Candidate) -> bool {
        node.kind == NodeKind::Pv
            && self.played(1).square() == Some(candidate.mv.to())
            && self.earlier(1).is_some_and(|frame| !frame.played_quiet)
            && self.may_extend()
    }

    /// Extensions end at twice the root's depth, so that every line does.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        self.ply < 2 * self.root_depth as usize
    }

    /// Searches the other moves to half the depth, against a bar just under the table's value.
    /// Gives the extension for the table's move, or breaks if the others beat beta as well.
    pub(super) async fn test_singular(
        &mut self,
        position: &Position,
        node: &Node,
        table_value: Value,
    ) -> ControlFlow<Value, Depth> {
        // A former principal variation is reduced little as it is, so it must stand out further.
        let is_former_pv = node.was_pv && node.kind != NodeKind::Pv;
        let bar =
            table_value - node.depth * margins::singular() / if is_former_pv { 8 } else { 16 };
        let others = Node {
            kind: if node.kind == NodeKind::Cut { NodeKind::Cut } else { NodeKind::All },
            window: Window::reaching(bar),
            depth: (node.depth - 1) / 2,
            excluded: node.table_move(),
            entry: None,
            proven: Window::FULL,
            ..*node
        };
        let value = Box::pin(self.branch(position, others)).await;
        if value < bar {
            let is_far_below = value < bar - margins::double_extension();
            Continue(1 + Depth::from(is_far_below && node.kind != NodeKind::Pv))
        } else if value >= node.window.beta && !is_decisive(value) && node.kind != NodeKind::Pv {
            Break(value)
        } else if table_value >= node.window.beta || node.kind == NodeKind::Cut {
            Continue(-2)
        } else {
            Continue(0)
        }
    }
}
