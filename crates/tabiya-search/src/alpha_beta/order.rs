//! Which moves come first. The table's move is tried before any work goes into the others.

use core::mem;

use super::{
    AlphaBeta,
    frame::{Candidate, Frame},
};
use crate::{Evaluator, GameState, MoveOrdering, Score};

/// With this depth left, the evaluator is asked about every move. Nearer the leaves that would cost more
/// than a cut-off saves.
const EVALUATED_DEPTH: i32 = 3;
/// A perfect record counts as much as the gap between the best and the worst evaluation.
const PERFECT_RECORD: i64 = 2 * super::history::LIMIT as i64;
const NOISY: i64 = 1 << 50;

impl<G: GameState, E: Evaluator<G>, O: MoveOrdering<G>> AlphaBeta<G, E, O> {
    /// Lists the moves of the present frame, with the one at `first` in front.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, first: u16) {
        let frame = &mut self.frames[self.ply];
        let is_quiescence = frame.depth <= 0 && self.ply > 0 && !frame.is_forced;
        self.listed.clear();
        if is_quiescence {
            frame.state.noisy_moves(&mut self.listed);
        } else {
            frame.state.moves(&mut self.listed);
        }
        self.ordering.order(&frame.state, &mut self.listed);
        self.has_noise = self.has_noise || self.listed.iter().any(|&mv| frame.state.is_noisy(mv));

        frame.moves.clear();
        let candidates = self.listed.iter().enumerate().map(|(place, &mv)| Candidate {
            mv,
            place: place as u16,
            priority: 0,
        });
        frame.moves.extend(candidates);
        (frame.done, frame.put_off, frame.best_place) = (0, frame.moves.len(), first);
        frame.ordered =
            if is_quiescence && self.settings.has_ordering { frame.moves.len() } else { 0 };
        if usize::from(first) < frame.moves.len() {
            for at in (0..usize::from(first)).rev() {
                frame.moves.swap(at, at + 1);
            }
            frame.ordered = 1;
        }
        // A game that is not over should have a move. If not, the evaluator has the last word.
        if frame.moves.is_empty() && !is_quiescence {
            frame.best = Score::centipawns(self.evaluator.evaluate(&frame.state).to_raw());
        }
    }

    /// Sorts the moves that are left: the noisy ones first, and the others by their evaluation and record.
    pub(super) fn order_moves(&mut self) {
        let mut moves = mem::take(&mut self.frames[self.ply].moves);
        let done = self.frames[self.ply].done;
        if moves.len() > done + 1 {
            match self.look_ahead(&mut moves[done..]) {
                Some(winner) => {
                    self.has_wins = true;
                    moves.swap(done, done + winner);
                    moves.truncate(done + 1);
                }
                None => self.sort(&mut moves[done..]),
            }
        }
        let frame = &mut self.frames[self.ply];
        (frame.ordered, frame.put_off) = (moves.len(), frame.put_off.min(moves.len()));
        frame.moves = moves;
    }

    /// Where that pays, plays each move and takes the evaluation as its priority. It returns early with the
    /// place of a move that wins at once, since no other need then be searched.
    #[inline(always)]
    fn look_ahead(&mut self, moves: &mut [Candidate<G::Move>]) -> Option<usize> {
        let Frame { state, depth, .. } = &self.frames[self.ply];
        let (side, seeks_win) = (self.is_root_side(state), self.has_wins && *depth >= 2);
        for (place, candidate) in moves.iter_mut().enumerate() {
            // A game's own ordering knows its noisy moves better, and costs less.
            let is_evaluated = match state.is_noisy(candidate.mv) {
                true => !self.settings.has_ordering,
                false => *depth >= EVALUATED_DEPTH,
            };
            if !is_evaluated && !seeks_win {
                continue;
            }
            self.report.nodes += 1;
            let mut child = state.clone();
            child.play(candidate.mv);
            let score = match self.final_score(&child, self.ply + 1) {
                Some(score) => score,
                None if is_evaluated => {
                    self.evaluator.push(state, Some(candidate.mv), &child);
                    let score = self.evaluator.evaluate(&child);
                    self.evaluator.pop();
                    Score::centipawns(score.to_raw())
                }
                None => continue,
            };
            let score = score.for_side(self.is_root_side(&child) == side);
            if score == Score::win_in(self.ply as u32 + 1) {
                return Some(place);
            }
            candidate.priority = score.to_raw().into();
        }
        None
    }

    #[inline(always)]
    fn sort(&self, moves: &mut [Candidate<G::Move>]) {
        let Frame { state, reply_to, .. } = &self.frames[self.ply];
        let evaluations = moves.iter().map(|it| it.priority);
        let gap = evaluations.clone().max().unwrap_or(0) - evaluations.min().unwrap_or(0) + 1;
        let side = self.is_root_side(state);
        // An insertion sort, which keeps the game's order among equals.
        for next in 0..moves.len() {
            let (mut place, mut candidate) = (next, moves[next]);
            candidate.priority = match state.is_noisy(candidate.mv) {
                true => NOISY + candidate.priority,
                false => {
                    let record = i64::from(self.history.get(candidate.mv, side, *reply_to));
                    candidate.priority * PERFECT_RECORD + record * gap
                }
            };
            while place > 0 && moves[place - 1].priority < candidate.priority {
                moves[place] = moves[place - 1];
                place -= 1;
            }
            moves[place] = candidate;
        }
    }
}
