//! What the solver works on: a win for either player, then that proof's main line, then a shorter proof.

use alloc::vec::Vec;

use super::{
    Solver,
    descent::Finding,
    numbers::{NEVER, beyond},
    player::Plan,
};
use crate::{
    GameState, Score, SearchLine, SearchReport, SearchRequest, Strategy, driver::Progress,
};

/// No longer win is looked for.
const MAX_PLIES: u32 = 1_000;

impl<G: GameState> Strategy for Solver<G> {
    type State = G;
    type Move = G::Move;
    type Value = Score;

    fn begin(&mut self, state: &G, request: &mut SearchRequest) {
        self.descent.reset(&request.history);
        self.report = SearchReport::unsearched(Some(state));
        let plies = request.limits.max_depth().unwrap_or(MAX_PLIES).min(MAX_PLIES) as u16;
        let has_ended = self.report.line.is_empty();
        self.plan = Some(Plan {
            root: state.clone(),
            attempts: [1, 1],
            attempt: 0,
            plies,
            trace: None,
            has_ended,
        });
        self.begin_descent();
    }

    fn advance(&mut self, until: u64) -> Progress {
        while self.plan.as_ref().is_some_and(|plan| !plan.has_ended) {
            let Some(finding) = self.descent.advance(until) else { return Progress::Paused };
            let is_news = self.take(finding);
            self.begin_descent();
            if is_news {
                return Progress::Improved;
            }
        }
        Progress::Ended
    }

    fn nodes(&self) -> u64 {
        self.descent.nodes
    }

    fn report(&self) -> SearchReport<G::Move> {
        SearchReport { nodes: self.descent.nodes, ..self.report.clone() }
    }
}

impl<G: GameState> Solver<G> {
    /// The next state of the main line if one is being followed, and else the attempt that looks easier.
    fn begin_descent(&mut self) {
        let Some(plan) = self.plan.as_mut().filter(|plan| !plan.has_ended) else { return };
        let (state, plies, limit) = match &plan.trace {
            Some((plies, moves, state)) => (state, plies - moves.len() as u16, NEVER),
            None => {
                plan.attempt = usize::from(plan.attempts[1] < plan.attempts[0]);
                (&plan.root, plan.plies, beyond(plan.attempts[1 - plan.attempt]))
            }
        };
        self.descent.begin(state.clone(), (plan.root.player(), plan.attempt == 0), plies, limit);
    }

    /// Takes what a descent has found, and returns whether the report has a new result.
    fn take(&mut self, (numbers, mv): Finding<G::Move>) -> bool {
        let Some(plan) = &mut self.plan else { return false };
        if plan.trace.is_none() && numbers.proof > 0 {
            plan.attempts[plan.attempt] = numbers.proof;
            plan.has_ended = plan.attempts == [NEVER; 2];
            if !self.report.depths.is_empty() {
                return false;
            }
            // The move that refutes the opponent's win is safe, and so outranks a hope of our own.
            if plan.attempts[1] != NEVER && plan.attempt == 0
                || plan.attempt == 1 && numbers.proof == NEVER
            {
                self.report.line = mv.into_iter().collect();
            }
            if plan.has_ended {
                let (moves, plies) = (self.report.line.clone(), plan.plies);
                self.publish(moves, Score::ZERO, plies);
                return true;
            }
            return false;
        }

        let (plies, mut moves, mut state) =
            plan.trace.take().unwrap_or_else(|| (numbers.plies, Vec::new(), plan.root.clone()));
        if let Some(mv) = mv.filter(|_| numbers.proof == 0) {
            moves.push(mv);
            state.play(mv);
            if state.outcome().is_none() && moves.len() < plies.into() {
                plan.trace = Some((plies, moves, state));
                return false;
            }
        }
        let score = Score::win_in(plies.into()).for_side(plan.attempt == 0);
        (plan.attempts[plan.attempt], plan.attempts[1 - plan.attempt]) = (1, NEVER);
        (plan.plies, plan.has_ended) = (plies - 1, !self.shortens || plies == 1);
        self.publish(moves, score, plies);
        true
    }

    fn publish(&mut self, moves: Vec<G::Move>, score: Score, depth: u16) {
        self.report.nodes = self.descent.nodes;
        self.report.set_lines(alloc::vec![SearchLine { moves, score, visits: 0 }]);
        self.report.complete_depth(depth.into());
    }
}
