//! The search of a state's moves, as a loop. Each turn of it either starts the search of a state one ply
//! down, or hands that state's score back to the frame that asked.

use super::{AlphaBeta, frame::Stage, node::Step};
use crate::{Evaluator, GameState, MoveOrdering, Score, window::Window};

/// ProbCut's search is this much shallower.
const PROBCUT_PLIES: i32 = 4;
/// Forced replies are searched deeper only this near the root.
const EXTENDED_PLIES: usize = 40;
/// So many moves are never reduced.
const EARLY_MOVES: usize = 3;

impl<G: GameState, E: Evaluator<G>, O: MoveOrdering<G>> AlphaBeta<G, E, O> {
    /// Returns true once the root's moves are done, and false when `until` nodes have been visited.
    pub(super) fn search_until(&mut self, until: u64) -> bool {
        while self.report.nodes < until {
            match self.frames[self.ply].stage {
                Stage::NullMove => self.try_null_move(),
                Stage::ProbCut => self.try_probcut(),
                Stage::Choose => self.choose_move(),
                Stage::Reduced | Stage::Scout | Stage::Full => self.search_move(),
                Stage::Done if self.ply == 0 => return true,
                Stage::Done => {
                    let side = self.is_root_side(&self.frames[self.ply].state);
                    let score = self.close();
                    self.receive(score, side, true);
                }
            }
        }
        false
    }

    /// 9. Null move: if even passing keeps us above beta, a real move will too.
    fn try_null_move(&mut self) {
        let frame = &self.frames[self.ply];
        if self.settings.passes
            && self.evaluator.evaluate(&frame.state) >= frame.window.beta
            && let Some(passed) = frame.state.after_pass()
        {
            return self.descend(
                passed,
                Step::Pass,
                (frame.depth - 4 - frame.depth / 5).max(0),
                frame.window,
            );
        }
        self.frames[self.ply].stage = Stage::ProbCut;
    }

    /// 10. ProbCut: a state that beats beta by far in a shallow search will beat it in a deep one.
    fn try_probcut(&mut self) {
        let frame = &self.frames[self.ply];
        match self.settings.probcut_margin.filter(|_| frame.depth > PROBCUT_PLIES) {
            Some(margin) => {
                let window = Window::above(frame.window.alpha.offset(margin));
                self.descend(frame.state.clone(), Step::Stay, frame.depth - PROBCUT_PLIES, window);
            }
            None => self.frames[self.ply].stage = Stage::Choose,
        }
    }

    /// 11. The first move gets the whole window. The others are expected to be worse, so they get a cheap
    ///     test first, and a full search only if they pass it.
    #[inline(always)]
    fn choose_move(&mut self) {
        let frame = &self.frames[self.ply];
        if frame.done == frame.ordered && frame.done < frame.moves.len() {
            self.order_moves();
        }
        let frame = &mut self.frames[self.ply];
        let Some(next) = frame.moves.get(frame.done) else {
            frame.stage = Stage::Done;
            return;
        };
        let is_late =
            frame.done >= EARLY_MOVES && frame.depth >= 3 && self.ply > 0 && !frame.is_forced;
        frame.stage = if frame.best == -Score::INFINITY || frame.depth <= 1 {
            Stage::Full
        } else if self.settings.reduces && is_late && !frame.state.is_noisy(next.mv) {
            Stage::Reduced
        } else {
            Stage::Scout
        };
    }

    #[inline(always)]
    fn search_move(&mut self) {
        let frame = &self.frames[self.ply];
        let (mv, alpha) = (frame.moves[frame.done].mv, frame.alpha());
        let mut child = frame.state.clone();
        child.play(mv);
        let is_futile = frame.done >= frame.patience && !frame.best.is_decisive();
        if is_futile && !frame.state.is_noisy(mv) && !child.is_forced() {
            let frame = &mut self.frames[self.ply];
            (frame.done, frame.stage) = (frame.done + 1, Stage::Choose);
            return;
        }
        let (depth, window) = match frame.stage {
            Stage::Reduced => (
                (frame.depth - 1 - reduction(frame.depth, frame.done)).max(1),
                Window::above(alpha),
            ),
            Stage::Scout => (frame.depth - 1, Window::above(alpha)),
            _ => (frame.depth - 1, Window { alpha, ..frame.window }),
        };
        let is_narrow = frame.is_forced && frame.moves.len() <= 2 && frame.depth > 0;
        let depth =
            depth + i32::from(self.settings.reduces && is_narrow && self.ply < EXTENDED_PLIES);
        // 12. A later move that another thread is searching can wait. By then the table will have it.
        let may_wait =
            frame.stage != Stage::Full && frame.done < frame.put_off && self.shares_work(depth);
        if may_wait && child.key().is_some_and(|key| self.table.is_busy(key)) {
            let frame = &mut self.frames[self.ply];
            frame.moves[frame.done..].rotate_left(1);
            (frame.put_off, frame.stage) = (frame.put_off - 1, Stage::Choose);
            return;
        }
        self.descend(child, Step::Play(mv), depth, window);
    }

    /// Starts the search of `child`, with a window from the present frame's side.
    #[inline(always)]
    fn descend(&mut self, child: G, step: Step<G::Move>, depth: i32, window: Window) {
        self.report.nodes += 1;
        let state = &self.frames[self.ply].state;
        match step {
            Step::Play(mv) => self.evaluator.push(state, Some(mv), &child),
            Step::Pass => self.evaluator.push(state, None, &child),
            Step::Stay => {}
        }
        let side = self.is_root_side(&child);
        let window = window.for_side(side == self.is_root_side(state));
        if let Some(score) = self.open(child, depth, window, step) {
            self.receive(score, side, false);
        }
    }

    /// Takes the score of the search that the present frame was waiting for. It is from the side of the
    /// root's player if `side` is true. If the search had a frame, that has its best line.
    #[inline(always)]
    fn receive(&mut self, score: Score, side: bool, had_frame: bool) {
        let score = score.for_side(side == self.is_root_side(&self.frames[self.ply].state));
        let frame = &mut self.frames[self.ply];
        if frame.stage != Stage::ProbCut {
            self.evaluator.pop();
        }
        let (alpha, beta) = (frame.alpha(), frame.window.beta);
        let probcut_beta = beta.offset(self.settings.probcut_margin.unwrap_or(0));
        frame.stage = match frame.stage {
            Stage::NullMove if score < beta => Stage::ProbCut,
            Stage::ProbCut if score < probcut_beta => Stage::Choose,
            Stage::NullMove | Stage::ProbCut => {
                (frame.best, self.guesses) = (beta, self.guesses + 1);
                Stage::Done
            }
            Stage::Reduced if score > alpha => Stage::Scout,
            Stage::Scout if alpha < score && score < beta => Stage::Full,
            _ => return self.record_move(score, had_frame),
        };
    }

    /// 13. The move has its score. If that reaches beta, the other moves do not matter.
    #[inline(always)]
    fn record_move(&mut self, score: Score, had_frame: bool) {
        let (above, below) = self.frames.split_at_mut(self.ply + 1);
        let frame = &mut above[self.ply];
        let candidate = frame.moves[frame.done];
        if score > frame.alpha() {
            frame.best_place = candidate.place;
            if score < frame.window.beta {
                frame.line.clear();
                frame.line.push(candidate.mv);
                if had_frame {
                    frame.line.extend_from_slice(&below[0].line);
                }
            }
        }
        (frame.best, frame.done, frame.stage) =
            (frame.best.max(score), frame.done + 1, Stage::Choose);
        if score >= frame.window.beta {
            frame.stage = Stage::Done;
            self.credit(candidate.mv);
        }
    }
}

/// Grows with the logarithms of the depth and of the move's place in the order.
fn reduction(depth: i32, earlier_moves: usize) -> i32 {
    1 + (depth.ilog2() * earlier_moves.ilog2() / 4) as i32
}
