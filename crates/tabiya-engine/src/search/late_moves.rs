//! Moves late in the order seldom matter: which to skip, and how much less deep to search the rest.

use tabiya_movegen::{Move, PieceKind, Position};

use super::{
    Depth, Value, Worker, margins,
    mate_threats::ATTACK_DEPTH,
    node::Node,
    picker::Picker,
    value::{NodeKind, is_decisive},
};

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
    /// How much less deep to test a late move, in plies. It has been made, and leads to `next`.
    #[inline(always)]
    pub(super) fn reduction(
        &mut self,
        next: &Position,
        node: &Node,
        alpha: Value,
        candidate: Candidate,
    ) -> Depth {
        let gives_check = self.frame().is_check;
        let is_killer = self.frames[self.ply - 1].killer == Some(candidate.mv);
        let parts = base_reduction(node.depth, candidate.number)
            + (7 - candidate.number.min(30) as i32) * margins::reduction_crowd()
            - when(!candidate.is_quiet, margins::reduction_noisy())
            + when(node.kind == NodeKind::Cut, margins::reduction_cut())
            - when(node.is_attacking, margins::reduction_attack())
            - table_relief(node, alpha)
            + when(!node.is_improving, margins::reduction_stalled())
            - when(gives_check, margins::reduction_check())
            - when(is_killer, margins::reduction_killer())
            + when(
                node.has_noisy_table_move && candidate.is_quiet,
                margins::reduction_noisy_rival(),
            )
            + when(self.frames[self.ply].cutoffs > 2, margins::reduction_easy_replies())
            - node.doubt.min(160) * margins::reduction_doubt() / 8
            - self.evaluation_relief(next, node, alpha, candidate)
            - candidate.history * margins::reduction_history() / 1_024;
        parts / PLY
    }

    /// How much less to reduce a move for the evaluation of `next`, the position that it leads to.
    #[inline(always)]
    fn evaluation_relief(
        &mut self,
        next: &Position,
        node: &Node,
        alpha: Value,
        candidate: Candidate,
    ) -> i32 {
        if node.eval.is_none() || self.frame().is_check {
            return 0;
        }
        let after = -self.raw_eval(next, self.probe(next));
        if candidate.is_quiet {
            // Merely giving up the turn costs about 50 centipawns.
            (after + 50 - node.raw_eval).clamp(-100, 100) * margins::reduction_gain() / 8
        } else {
            (after - alpha).clamp(-200, 150) * margins::reduction_noisy_lead() / 8
        }
    }
}

/// How much less to reduce for what the table knows. A position that has been on the principal
/// variation is likely to return there, the more so the better the table speaks of it.
#[inline(always)]
fn table_relief(node: &Node, alpha: Value) -> i32 {
    let searched = node.entry.filter(|entry| entry.bound.is_some());
    if !node.was_pv {
        let is_deep = searched.is_some_and(|entry| entry.depth >= node.depth);
        return when(is_deep, margins::reduction_deep());
    }
    let by_score = searched.map_or(0, |entry| {
        when(entry.value > alpha, margins::reduction_pv_good())
            + when(entry.depth >= node.depth, margins::reduction_pv_deep())
            - margins::reduction_pv_known()
    });
    margins::reduction_pv()
        + by_score
        + when(node.kind == NodeKind::Pv, margins::reduction_pv_now())
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// Whether a move is unlikely enough to raise alpha that it need not be searched.
#[inline(always)]
pub(super) fn is_hopeless(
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
    let usual = (3 + node.depth * node.depth) / (2 - i32::from(node.is_improving));
    let share = node.eval.map_or(128, |eval| margins::late_moves() + (eval - alpha).clamp(-50, 70));
    let enough = usual * share / 128;
    if number as i32 >= enough + if is_quiet { history / 4_096 } else { 0 } {
        picker.skip_quiet_moves();
    }
    let is_spared_check = || node.is_near_root && position.gives_check(mv);
    if !is_quiet {
        let allowed = margins::noisy_exchange() * node.depth + history / 64;
        return picker.is_past_good_noisy()
            && !position.exchange_at_least(mv, -allowed)
            && !is_spared_check();
    }

    let depth = (node.depth - base_reduction(node.depth, number) / PLY + history / 4_096).max(0);
    // Futility: a quiet move will not make up such a deficit in the plies left.
    let hope = margins::futility_base() + margins::futility() * depth + history / 96;
    let is_futile = !(node.is_attacking && node.depth >= ATTACK_DEPTH)
        && depth <= 8
        && node.eval.is_some_and(|eval| eval + hope <= alpha);
    let has_bad_record = node.depth <= 5 && history < -margins::history_pruning() * node.depth;
    // Static exchange pruning: the move gives away more than the plies left can win back.
    let is_costly = || !position.exchange_at_least(mv, -margins::quiet_exchange() * depth * depth);
    (is_futile || has_bad_record) && !position.gives_check(mv) || is_costly() && !is_spared_check()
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
pub(super) fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.by_color(position.turn()) - board.by_kind(PieceKind::Pawn)).has_several()
}
