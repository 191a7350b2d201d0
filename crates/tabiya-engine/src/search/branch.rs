//! The second half of a node: searching its moves. The stages go on from [`node`](super::node).

use alloc::boxed::Box;
use core::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use tabiya_movegen::{Move, PieceKind, Position};
use tabiya_search::Bound;

use super::{
    Depth, Value, Worker,
    history::{Context, Landing},
    margins,
    node::Node,
    picker::Picker,
    value::{DRAW, INFINITY, NodeKind, Window, is_decisive, is_lost, mated_at},
};
use crate::table::Entry;

/// Reductions are added up in these parts of a ply.
const PLY: i32 = 1_024;

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) number: u32,
    pub(super) is_quiet: bool,
    pub(super) history: i32,
}

impl Worker {
    pub(super) async fn branch(&mut self, position: &Position, mut node: Node) -> Value {
        if node.may_prune() {
            // 7. Null move: if even passing keeps us above beta, a real move will too.
            if self.null_move_is_promising(position, &node)
                && let Some(value) = self.try_null_move(position, &node).await
            {
                return value;
            }
            // 8. ProbCut: a capture that beats beta by far in a shallow search will beat it in a
            //    deep one.
            if node.depth >= 5
                && let Some(value) = self.try_probcut(position, &node).await
            {
                return value;
            }
        }

        // 9. Internal iterative reduction: with no move from the table the order is poor, so do a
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

            // 10. Skip late and hopeless moves, once some move is known to escape mate.
            if !is_lost(best) && is_hopeless(position, &node, window.alpha, candidate, &mut picker)
            {
                continue;
            }

            // 11. Search the table's move deeper if it is the only good one.
            let mut depth = node.depth - 1;
            if let Some(entry) = node.entry.filter(|entry| self.may_be_singular(&node, entry, mv)) {
                match self.test_singular(position, &node, entry.value).await {
                    Continue(extension) => depth += extension,
                    Break(value) => return value,
                }
            }

            if self.must_pause() {
                self.pause().await;
            }
            if self.is_stopped {
                return DRAW;
            }

            // 12. Principal variation search, with late move reductions.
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

        // 13. No move: mate or stalemate.
        if number == 0 {
            return match (node.excluded, node.eval) {
                (Some(_), _) => window.alpha,
                (None, None) => mated_at(self.ply),
                (None, Some(eval)) if self.handicap.is_some() && position.has_legal_moves() => eval,
                (None, Some(_)) => DRAW,
            };
        }

        // 14. Learn from the result.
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
        let gives_check = next.is_check();
        // Near the horizon a check is followed one ply further, so that it gets a full answer.
        if gives_check && depth == 0 && self.ply < 2 * self.root_depth as usize {
            depth = 1;
        }
        if candidate.number == 1 {
            return -self.search(next, window.flip(), depth, node.kind.first_child()).await;
        }

        let scout = Window::reaching(window.alpha + 1).flip();
        let mut value = INFINITY;
        let mut searched = -1;
        if node.depth >= 2 && depth >= 1 {
            let reduction = self.reduction(node, candidate, gives_check) / PLY;
            searched = (depth - reduction).clamp(1, depth);
            value = -self.search(next, scout, searched, NodeKind::Cut).await;
            if value > window.alpha && searched < depth {
                depth += Depth::from(value > best + margins::deeper() + 2 * depth);
                depth -= Depth::from(value < best + depth);
            }
        }
        if value > window.alpha && searched < depth && !self.is_stopped {
            value = -self.search(next, scout, depth, node.kind.scout_child()).await;
        }
        if value > window.alpha && node.kind == NodeKind::Pv && !self.is_stopped {
            value = -self.search(next, window.flip(), depth, NodeKind::Pv).await;
        }
        value
    }

    /// How much less deep to test a late move, in parts of a [`PLY`]. The move has been made.
    #[inline(always)]
    fn reduction(&self, node: &Node, candidate: Candidate, gives_check: bool) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        base_reduction(node.depth, candidate.number)
            - when(!candidate.is_quiet, margins::reduction_noisy())
            + when(node.kind == NodeKind::Cut, margins::reduction_cut())
            - when(node.was_pv, margins::reduction_pv())
            + when(!node.is_improving, margins::reduction_stalled())
            - when(gives_check, margins::reduction_check())
            + when(
                node.has_noisy_table_move && candidate.is_quiet,
                margins::reduction_noisy_rival(),
            )
            + when(self.frames[self.ply].cutoffs > 2, margins::reduction_easy_replies())
            - candidate.history * margins::reduction_history() / 1_024
    }

    /// Passing is worse than any move except in zugzwang, which is common only with few pieces or few moves.
    #[inline(always)]
    fn null_move_is_promising(&self, position: &Position, node: &Node) -> bool {
        let entry_lead = margins::null_move_entry() - 12 * node.depth;
        node.depth >= 3
            && node.estimate >= node.window.beta
            && node.eval.is_some_and(|eval| eval >= node.window.beta + entry_lead)
            && self.ply >= self.null_move_from
            && self.played(1) != Landing::NONE
            && has_pieces(position)
            && position.count_legal_moves() >= 10
    }

    async fn try_null_move(&mut self, position: &Position, node: &Node) -> Option<Value> {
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

    async fn try_probcut(&mut self, position: &Position, node: &Node) -> Option<Value> {
        let (target, depth) = (node.window.beta + margins::probcut(), node.depth - 4);
        let is_refuted = |entry: Entry| entry.bound.is_some() && entry.value < target;
        if is_decisive(target) || node.entry.is_some_and(is_refuted) {
            return None;
        }
        let window = Window::reaching(target).flip();
        let mut picker = Picker::winning(node.table_move(), (target - node.eval?).max(0));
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

    #[inline(always)]
    fn may_be_singular(&self, node: &Node, entry: &Entry, mv: Move) -> bool {
        entry.best_move == Some(mv)
            && node.depth >= 6
            && entry.depth >= node.depth - 3
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_decisive(entry.value)
            && self.ply < 2 * self.root_depth as usize
    }

    /// Searches the other moves to half the depth, against a bar just under the table's value.
    /// Gives the extension for the table's move, or breaks if the others beat beta as well.
    async fn test_singular(
        &mut self,
        position: &Position,
        node: &Node,
        table_value: Value,
    ) -> ControlFlow<Value, Depth> {
        let bar = table_value - node.depth * margins::singular() / 16;
        let others = Node {
            kind: if node.kind == NodeKind::Cut { NodeKind::Cut } else { NodeKind::All },
            window: Window::reaching(bar),
            depth: (node.depth - 1) / 2,
            excluded: node.table_move(),
            entry: None,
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

    #[inline(always)]
    pub(super) fn context(&self, position: &Position) -> Context {
        Context {
            threats: position.attacked_by(!position.turn()),
            earlier: [self.played(1), self.played(2), self.played(4)],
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
            self.histories.quiet(position, context, mv)
        } else {
            self.histories.noisy(position, mv)
        };
        Candidate { mv, number, is_quiet, history }
    }

    /// Rewards the best move and punishes those tried in vain. If all failed, the credit goes to
    /// the opponent's move that led here.
    fn update_histories(
        &mut self,
        position: &Position,
        node: &Node,
        context: &Context,
        best: Value,
        best_move: Option<Move>,
        failures: &[Move],
    ) {
        let scaled = |per_ply: i32| (per_ply * node.depth - per_ply / 2).min(per_ply * 9);
        let (bonus, penalty) = (scaled(margins::bonus()), -scaled(margins::penalty()));
        let Some(mv) = best_move else {
            if self.earlier(1).is_some_and(|frame| frame.played_quiet) && node.kind != NodeKind::All
            {
                let earlier = [self.played(2), self.played(3)];
                self.histories.reward_continuations(&earlier, self.played(1), bonus);
            }
            return;
        };

        let is_quiet = !position.is_noisy(mv);
        if is_quiet {
            self.histories.reward_quiet(position, context, mv, bonus);
        } else {
            self.histories.reward_noisy(position, mv, bonus);
        }
        for &failure in failures {
            if position.is_noisy(failure) {
                self.histories.reward_noisy(position, failure, penalty);
            } else if is_quiet {
                self.histories.reward_quiet(position, context, failure, penalty);
            }
        }
        if best >= node.window.beta {
            let frame = self.frame();
            frame.cutoffs += 1;
            frame.killer = if is_quiet { Some(mv) } else { frame.killer };
        }
    }

    /// Stores the result in the table, and corrects the evaluation where the search proves it wrong.
    pub(super) fn remember(
        &mut self,
        position: &Position,
        node: &Node,
        best: Value,
        best_move: Option<Move>,
    ) {
        let bound = node.window.bound(best);
        let entry = Entry {
            best_move,
            value: best,
            eval: node.raw_eval,
            depth: node.depth,
            bound: Some(bound),
            was_pv: node.was_pv,
        };
        self.store(position, entry);

        if let Some(eval) = node.eval
            && best_move.is_none_or(|mv| !position.is_noisy(mv))
            && bound != if best > eval { Bound::Upper } else { Bound::Lower }
        {
            let last_moves = [self.played(1), self.played(2)];
            self.corrections.learn(position, last_moves, node.depth, best - eval);
        }
    }
}

/// Whether a move is unlikely enough to raise alpha that it need not be searched.
#[inline(always)]
fn is_hopeless(
    position: &Position,
    node: &Node,
    alpha: Value,
    candidate: Candidate,
    picker: &mut Picker,
) -> bool {
    let Candidate { mv, number, is_quiet, history } = candidate;
    // Once a mate is known, the evaluation cannot tell which moves might mate sooner.
    if !has_pieces(position) || is_decisive(alpha) {
        return false;
    }
    // Late move pruning: with good ordering, a late quiet move is seldom the best.
    if number as i32 >= (3 + node.depth * node.depth) / (2 - i32::from(node.is_improving)) {
        picker.skip_quiet_moves();
    }
    if !is_quiet {
        let allowed = margins::noisy_exchange() * node.depth + history / 64;
        return picker.is_past_good_noisy() && !position.exchange_at_least(mv, -allowed);
    }

    let depth = (node.depth - base_reduction(node.depth, number) / PLY + history / 4_096).max(0);
    // Futility: a quiet move will not make up such a deficit in the plies left.
    let hope = margins::futility_base() + margins::futility() * depth;
    let is_futile = depth <= 8 && node.eval.is_some_and(|eval| eval + hope <= alpha);
    let has_bad_record = node.depth <= 5 && history < -margins::history_pruning() * node.depth;
    if (is_futile || has_bad_record) && !position.gives_check(mv) {
        return true;
    }
    // Static exchange pruning: the move gives away more than the plies left can win back.
    !position.exchange_at_least(mv, -margins::quiet_exchange() * depth * depth)
}

/// Grows with the logarithms of the depth and of the move's place in the order.
#[inline(always)]
fn base_reduction(depth: Depth, number: u32) -> i32 {
    /// 64 × log2, by straight lines between the powers of two.
    static LOG: [i32; 64] = {
        let mut logs = [0; 64];
        let mut n = 1;
        while n < logs.len() {
            logs[n] = (64 * n.ilog2() as usize + ((64 * n) >> n.ilog2()) - 64) as i32;
            n += 1;
        }
        logs
    };
    let product = LOG[(depth as usize).min(63)] * LOG[(number as usize).min(63)];
    margins::reduction_base() + product * margins::reduction_growth() / (64 * 64)
}

/// Whether the side to move has more than king and pawns.
#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.by_color(position.turn()) - board.by_kind(PieceKind::Pawn)).has_several()
}
