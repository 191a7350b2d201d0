//! How the passes of a search become its report.

use alloc::vec::Vec;

use super::{Context, Move, Parts, Window};
use crate::{Arrival, Evaluator, GameState, Observer, Score, SearchLine, SearchReport};

impl<P: Parts> Context<'_, P> {
    /// So that a search which is stopped at once still has a legal move.
    pub(super) fn answer_without_search(&mut self, root: &P::Game) {
        if let Some(score) = self.final_score(root) {
            self.report.score = score;
        } else {
            self.list_moves(root, 1, None);
            self.report.line = self.next_move().into_iter().collect();
            self.report.score = Score::centipawns(self.tools.evaluator.evaluate(root).to_raw());
        }
    }

    pub(crate) fn has_choice(&self) -> bool {
        !self.report.line.is_empty()
    }

    pub(crate) fn begin_pass(&mut self, window: Window) {
        self.report.nodes += 1;
        self.frames[0].line.clear();
        self.tools.observer.begin(Arrival {
            alpha: window.alpha,
            beta: window.beta,
            is_root_player: true,
        });
    }

    pub(crate) fn end_pass(&mut self, window: Window, score: Score) {
        self.tools.observer.leave(score);
        if score > window.alpha {
            self.proven_line.clone_from(&self.frames[0].line);
        }
    }

    /// Takes the best move of a pass that was stopped, if no depth was ever completed.
    pub(crate) fn salvage(&mut self) {
        if self.report.depths.is_empty() && !self.frames[0].line.is_empty() {
            self.report.line.clone_from(&self.frames[0].line);
        }
    }

    pub(crate) fn complete_depth(&mut self, root: &P::Game, depth: u32, score: Score) {
        // A line ends early where the table cut it off. The table knows how it goes on.
        let (mut line, mut state, mut moves) = (self.proven_line.clone(), root.clone(), Vec::new());
        line.iter().for_each(|&mv| state.play(mv));
        while line.len() < depth as usize && state.outcome().is_none() {
            moves.clear();
            state.moves(&mut moves);
            let stored =
                self.table.as_ref().and_then(|table| table.probe(state.key()?)?.best_move());
            let Some(mv) = stored.filter(|mv| moves.contains(mv)) else { break };
            line.push(mv);
            state.play(mv);
        }
        self.answer(line, score, Some(depth));
    }

    /// Sets the result so far, and notes the statistics if it completes a depth.
    pub(crate) fn answer(&mut self, line: Vec<Move<P>>, score: Score, depth: Option<u32>) {
        let report = &mut self.report;
        (report.line, report.score) = (line, score);
        if let Some(depth) = depth {
            report.complete_depth(depth);
        }
    }

    pub(crate) fn finish(self) -> SearchReport<Move<P>> {
        let SearchReport { line, score, .. } = &self.report;
        let best = SearchLine { moves: line.clone(), score: *score, visits: 0 };
        let lines = if line.is_empty() { Vec::new() } else { alloc::vec![best] };
        SearchReport { elapsed: self.stopwatch.elapsed(), lines, ..self.report }
    }
}
