//! What a node leaves behind: in the histories, the table and the corrections.

use tabiya_movegen::{Move, Position};
use tabiya_search::Bound;

use super::{Depth, Value, Worker, history::Context, margins, node::Node, value::NodeKind};
use crate::table::Entry;

impl Worker {
    /// Rewards the best move and punishes those tried in vain. If all failed, the credit goes to
    /// the opponent's move that led here.
    pub(super) fn update_histories(
        &mut self,
        position: &Position,
        node: &Node,
        context: &Context,
        best: Value,
        best_move: Option<Move>,
        failures: &[Move],
    ) {
        let Some(mv) = best_move else { return self.credit_last_move(node, best) };
        // A clear or unexpected success counts as a deeper one.
        let depth = node.depth
            + Depth::from(best > node.window.beta + margins::clear_cutoff())
            + Depth::from(node.eval.is_some_and(|eval| eval <= node.window.alpha));
        // The more moves have failed before it, the more the order has to learn from this one.
        let eighths = 6 + failures.len().min(6) as i32;
        let bonus = scaled(margins::bonus(), depth) * eighths / 8;
        let penalty = -scaled(margins::penalty(), depth);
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

    /// No reply was good enough. The less that was expected, the more the opponent's move has earned.
    fn credit_last_move(&mut self, node: &Node, best: Value) {
        let Some(last) = self.earlier(1).filter(|frame| frame.played_quiet) else { return };
        let is_far_below = |eval: Value| best <= eval - margins::surprise();
        let surprises = i32::from(last.played_number > 6)
            + i32::from(node.eval.is_some_and(is_far_below))
            + i32::from(last.eval.is_some_and(|eval| is_far_below(-eval)));
        let sixths = 3 * i32::from(node.kind != NodeKind::All) + 2 * surprises;
        let (bonus, place) =
            (scaled(margins::bonus_last_move(), node.depth) * sixths / 6, last.played_place);
        let earlier = [self.played(2), self.played(3)];
        self.histories.reward_continuations(&earlier, self.played(1), bonus);
        self.histories.reward_place(place, bonus / 2);
    }

    /// The quiet move just made has beaten alpha in a reduced search, and again in a full one.
    pub(super) fn credit_confirmed_move(&mut self, depth: Depth) {
        let earlier = [self.played(2), self.played(3), self.played(5)];
        let bonus = scaled(margins::bonus_confirmed(), depth);
        self.histories.reward_continuations(&earlier, self.played(1), bonus);
    }

    /// A quiet move that cuts off from the table has still earned its place in the order.
    #[inline(always)]
    pub(super) fn credit_table_move(
        &mut self,
        position: &Position,
        entry: &Entry,
        beta: Value,
        depth: Depth,
    ) {
        if let Some(mv) =
            entry.best_move.filter(|&mv| entry.value >= beta && !position.is_noisy(mv))
        {
            let bonus = (margins::bonus() * depth / 2).min(700);
            self.histories.reward_quiet(position, &self.context(position), mv, bonus);
        }
    }

    /// Now that the evaluation shows what the opponent's move achieved, credits it in the history,
    /// and returns the plies to add if it was reduced too much or too little.
    #[inline(always)]
    pub(super) fn review_last_move(&mut self, node: &Node) -> Depth {
        let last = &self.frames[self.ply - 1];
        let Some(gain) = last.eval.zip(node.eval).map(|(before, now)| -now - before) else {
            return 0;
        };
        if last.played_quiet && node.entry.is_none() {
            let bonus = (gain + 25).clamp(-120, 120) * margins::bonus_evaluation();
            self.histories.reward_place(last.played_place, bonus);
        }
        match last.reduction {
            3.. if gain > 0 => 1,
            1.. if node.depth >= 2 && gain < -margins::hindsight() => -1,
            _ => 0,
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
            let slots = self.frame().slots;
            self.corrections.learn(slots, position.turn(), node.depth, best - eval);
        }
    }
}

/// A reward that grows with the depth, up to a limit.
#[inline(always)]
fn scaled(per_ply: i32, depth: Depth) -> i32 {
    (per_ply * depth - per_ply / 2).min(per_ply * 9)
}
