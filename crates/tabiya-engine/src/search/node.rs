//! The first half of a node: everything that can settle it without searching a move. Most nodes end
//! here, and so never pay for the boxed future that [`branch`](super::branch) needs.

use alloc::boxed::Box;
use core::ops::ControlFlow::{self, Break, Continue};

use tabiya_movegen::{Move, Position};

use super::{
    Depth, MAX_DEPTH, Value, Worker, margins,
    value::{DRAW, MAX_PLY, NodeKind, Window, is_decisive, mated_at},
};
use crate::table::Entry;

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) kind: NodeKind,
    pub(super) window: Window,
    /// The least and the most that endgame tables leave possible.
    pub(super) proven: Window,
    pub(super) depth: Depth,
    pub(super) entry: Option<Entry>,
    /// A move to leave out, to see how good the others are.
    pub(super) excluded: Option<Move>,
    pub(super) has_noisy_table_move: bool,
    pub(super) was_pv: bool,
    /// Whether the opponent is known to threaten mate.
    pub(super) is_threatened: bool,
    /// Whether sacrifices are followed up here.
    pub(super) is_near_root: bool,
    /// Whether, near the root, the opponent's last move was forced by a check or a threat of mate.
    pub(super) is_attacking: bool,
    /// The evaluator's own score, for the table.
    pub(super) raw_eval: Value,
    /// The corrected evaluation; `None` in check.
    pub(super) eval: Option<Value>,
    /// The best guess at the score: the evaluation, or the table's value where that knows better.
    pub(super) estimate: Value,
    /// By how much the evaluation has been corrected, either way.
    pub(super) doubt: Value,
    /// Whether the evaluation is better than at this side's last move, or good enough as it is.
    pub(super) is_improving: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn table_move(&self) -> Option<Move> {
        self.entry?.best_move
    }

    /// Whether the node may be given up on a guess.
    #[inline(always)]
    pub(super) fn may_prune(&self) -> bool {
        self.kind != NodeKind::Pv
            && self.eval.is_some()
            && self.excluded.is_none()
            && !self.is_threatened
            && !is_decisive(self.window.beta)
    }
}

impl Worker {
    /// The score of `position`, exact if it lies inside `window` and a bound if not.
    pub(super) async fn search(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
        kind: NodeKind,
    ) -> Value {
        let branch = match self.enter(position, window, depth.min(MAX_DEPTH), kind) {
            Break(value) => return value,
            Continue(node) => Box::pin(self.branch(position, node)),
        };
        branch.await
    }

    #[inline(never)]
    fn enter(
        &mut self,
        position: &Position,
        mut window: Window,
        depth: Depth,
        kind: NodeKind,
    ) -> ControlFlow<Value, Node> {
        // 1. Draws. A side that can repeat has a draw in hand. At the horizon only captures are left.
        if window.beta <= DRAW && self.can_repeat(position) {
            return Break(DRAW);
        }
        if depth <= 0 || self.ply >= MAX_PLY {
            return Break(self.quiesce(position, window, kind));
        }
        if self.is_draw(position) {
            return Break(DRAW);
        }

        // 2. Mate distance: nothing found here can beat a quicker mate that is known. Sound.
        window.alpha = window.alpha.max(mated_at(self.ply));
        window.beta = window.beta.min(-mated_at(self.ply + 1));
        if window.alpha >= window.beta {
            return Break(window.alpha);
        }

        // 3. The table. It does not know the path, so it is not trusted near the fifty-move draw,
        //    nor on the principal variation, which must come out whole.
        let entry = self.probe(position);
        if let Some(entry) = entry
            && kind != NodeKind::Pv
            && entry.depth >= depth
            && entry.decides(window.beta)
            && position.halfmove_clock() < 90
        {
            self.credit_table_move(position, &entry, window.beta, depth);
            return Break(entry.value);
        }

        // 4. Endgame tables. A win may still turn into a mate, so it is only a floor.
        let proven = self.probe_endgames(position);
        if proven.alpha >= window.beta.min(proven.beta) {
            return Break(proven.alpha);
        } else if proven.beta <= window.alpha {
            return Break(proven.beta);
        }

        // 5. The evaluation, which steers every gamble from here on.
        let mut node = Node { proven, ..self.assess(position, window, depth, kind, entry) };
        node.depth += self.review_last_move(&node);
        let depth = node.depth;
        if node.may_prune() && self.finds_mate_threat(position, &node) {
            (node.is_threatened, self.frame().is_forced) = (true, true);
        }
        if !node.may_prune() {
            return Continue(node);
        }

        // 6. Reverse futility: so far above beta that the plies left will hardly undo it.
        let before = self.earlier(1).and_then(|frame| frame.eval);
        let is_unharmed = before.zip(node.eval).is_some_and(|(theirs, ours)| ours + theirs > 30);
        let lead = 10 + margins::reverse_futility() * depth
            - margins::reverse_futility_unharmed() * Value::from(is_unharmed)
            + node.doubt * margins::reverse_futility_doubt() / 128
            - margins::reverse_futility_improving() * Value::from(node.is_improving);
        let lead = if node.was_pv { 2 * lead.max(0) + 60 } else { lead.max(15) };
        if depth <= 9 && node.estimate - lead >= window.beta {
            return Break(node.estimate);
        }

        // 7. Razoring: so far below alpha that only a capture could help.
        if depth <= 4
            && !node.is_attacking
            && node.estimate + margins::razoring() * depth < window.alpha
        {
            let value = self.quiesce(position, window, kind);
            if value <= window.alpha {
                return Break(value);
            }
        }
        Continue(node)
    }

    #[inline(always)]
    pub(super) fn assess(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
        kind: NodeKind,
        entry: Option<Entry>,
    ) -> Node {
        let was_pv = kind == NodeKind::Pv || entry.is_some_and(|entry| entry.was_pv);
        let (mut raw_eval, mut eval, mut estimate) = (0, None, mated_at(0));
        if !self.frame().is_check {
            raw_eval = self.raw_eval(position, entry);
            let refined = self.refine(position, raw_eval);
            let better = entry.filter(|entry| !is_decisive(entry.value) && entry.decides(refined));
            (eval, estimate) = (Some(refined), better.map_or(refined, |entry| entry.value));
            if entry.is_none() {
                let record = Entry {
                    best_move: None,
                    value: 0,
                    eval: raw_eval,
                    depth: 0,
                    bound: None,
                    was_pv,
                };
                self.store(position, record);
            }
        }

        let eval_before = |plies| self.earlier(plies).and_then(|frame| frame.eval);
        let before = eval_before(2).or_else(|| eval_before(4));
        let is_improving = eval.is_some_and(|now| before.is_none_or(|before| now > before));
        self.frame().eval = eval;
        self.frame().is_forced = eval.is_none();
        self.frames[self.ply + 1].killer = None;
        self.frames[self.ply + 2].cutoffs = 0;
        let is_near_root = self.is_near_root();
        let table_move = entry.and_then(|entry| entry.best_move);
        let has_noisy_table_move = table_move.is_some_and(|mv| position.is_noisy(mv));
        Node {
            kind,
            window,
            proven: Window::FULL,
            depth,
            entry,
            excluded: None,
            has_noisy_table_move,
            is_threatened: false,
            is_near_root,
            is_attacking: is_near_root && self.earlier(1).is_some_and(|frame| frame.is_forced),
            was_pv,
            raw_eval,
            eval,
            estimate,
            doubt: eval.map_or(0, |eval| (eval - raw_eval).abs()),
            is_improving,
        }
    }
}
