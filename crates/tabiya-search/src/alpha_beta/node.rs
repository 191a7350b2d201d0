//! Opening a state, which often settles it at once, and closing it when its moves are done.

use super::{
    AlphaBeta,
    frame::{Frame, NOWHERE, Stage},
    table::{Entry, SOLVED},
};
use crate::{Bound, Evaluator, GameState, MoveOrdering, Score, heuristics::slot, window::Window};

/// Noisy moves are followed no further than this past the horizon.
const QUIESCENCE_PLIES: i32 = 16;
/// Looking for noisy moves at every leaf halves the speed of a game that has none. So until one has been
/// seen, only this many leaves of a search look.
const LEAVES_THAT_LISTEN: u64 = 500;
/// What a cut-off adds to a move's record, for each ply of depth.
const BONUS_A_PLY: i32 = 32;
/// Futility is trusted with at most this depth left.
const FUTILE_DEPTH: i32 = 5;
/// Threads keep out of each other's way in states with at least this depth.
const SHARED_DEPTH: i32 = 4;

/// How the search goes from a state to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step<Move> {
    Play(Move),
    Pass,
    /// The same state is searched again, less deep.
    Stay,
}

impl<G: GameState, E: Evaluator<G>, O: MoveOrdering<G>> AlphaBeta<G, E, O> {
    #[inline(always)]
    pub(super) fn is_root_side(&self, state: &G) -> bool {
        state.player() == self.frames[0].state.player()
    }

    /// The score of a finished game, `ply` moves from the root, for the side to move in it.
    #[inline(always)]
    pub(super) fn final_score(&self, state: &G, ply: usize) -> Option<Score> {
        let score = state.outcome()?.score(self.frames[0].state.player(), ply);
        Some(score.for_side(self.is_root_side(state)))
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, state: &G) -> Score {
        (self.report.leaves, self.guesses) = (self.report.leaves + 1, self.guesses + 1);
        Score::centipawns(self.evaluator.evaluate(state).to_raw())
    }

    /// Gives the score of the state one ply down, if that needs no frame. Otherwise it makes the frame,
    /// and that becomes the present one.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        state: G,
        depth: i32,
        mut window: Window,
        step: Step<G::Move>,
    ) -> Option<Score> {
        let ply = self.ply + 1;
        // 1. The end of the game.
        if let Some(score) = self.final_score(&state, ply) {
            self.report.leaves += 1;
            return Some(score);
        }

        // 2. Most states are at the horizon or just above it, and only a bound is asked of them.
        let is_null = window.is_null();
        let is_forced = state.is_forced();
        self.has_noise |= is_forced;
        let listens = self.has_noise || self.report.leaves < LEAVES_THAT_LISTEN;
        if is_null && !listens && depth <= 1 {
            return Some(if depth == 1 {
                self.search_last_ply(&state, window.beta)
            } else {
                self.evaluate(&state)
            });
        }

        // 3. A state that has stood before is a draw: whoever chose it can choose it again.
        let key = if depth >= 0 { state.key() } else { None };
        if step != Step::Stay && key.is_some_and(|key| self.path.contains(key)) {
            self.guesses += 1;
            return Some(Score::ZERO);
        }

        // 4. Nothing found here can beat a quicker win that is known.
        if window.alpha >= Score::win_in(ply as u32 + 1) {
            return Some(Score::win_in(ply as u32 + 1));
        } else if window.beta <= Score::loss_in(ply as u32 + 1) {
            return Some(Score::loss_in(ply as u32 + 1));
        }

        // 5. At the horizon a player who has the choice may decline the noisy moves, and stand on the
        //    evaluation.
        let (mut best, guesses_before) = (-Score::INFINITY, self.guesses);
        if depth <= 0 && (!is_forced || depth <= -QUIESCENCE_PLIES) {
            best = self.evaluate(&state);
            if best >= window.beta || !listens || depth <= -QUIESCENCE_PLIES {
                return Some(best);
            }
            window.alpha = window.alpha.max(best);
        }

        // 6. The table. With an open window it gives only a move, so that the best line comes out whole.
        let entry = key.filter(|_| depth > 0).and_then(|key| self.table.probe(key));
        if let Some(score) =
            entry.filter(|_| is_null).and_then(|entry| self.trust(entry, depth, window, ply))
        {
            return Some(score);
        }

        // 7. Futility: a few plies will not undo a large lead, and quiet moves will not make up a large gap.
        let mut patience = usize::MAX;
        if let Some(margin) = self.settings.futility_margin
            && is_null
            && !is_forced
            && (1..=FUTILE_DEPTH).contains(&depth)
            && !window.beta.is_decisive()
        {
            let guess = self.evaluate(&state);
            if guess.offset(-margin * depth) >= window.beta {
                return Some(guess);
            }
            let is_hopeless = guess.offset(margin * (depth + 1)) <= window.alpha;
            patience = if is_hopeless { 1 } else { 4 + 2 * (depth * depth) as usize };
        }

        // 8. The moves must be searched.
        match self.frames.get_mut(ply) {
            Some(frame) => frame.state = state,
            None => self.frames.push(Frame::new(state)),
        }
        self.ply = ply;
        let frame = &mut self.frames[ply];
        frame.line.clear();
        frame.patience = patience;
        frame.reply_to = if let Step::Play(mv) = step { slot(mv, false) } else { 0 };
        (frame.key, frame.depth, frame.window) = (key, depth, window);
        (frame.best, frame.guesses_before, frame.is_forced) = (best, guesses_before, is_forced);
        let gambles = self.settings.passes || self.settings.probcut_margin.is_some();
        let may_gamble =
            gambles && is_null && matches!(step, Step::Play(_)) && !window.beta.is_decisive();
        frame.stage = if may_gamble && depth >= 3 { Stage::NullMove } else { Stage::Choose };
        if let Some(key) = key {
            self.path.push(key);
            if self.shares_work(depth) {
                self.table.set_busy(key, true);
            }
        }
        self.list_moves(entry.map_or(NOWHERE, |entry| entry.best));
        None
    }

    /// The entry's score, if it is deep enough and settles the window.
    #[inline(always)]
    pub(super) fn trust(
        &mut self,
        entry: Entry,
        depth: i32,
        window: Window,
        ply: usize,
    ) -> Option<Score> {
        let score = entry.score.delayed(ply as i32);
        let settles = entry.bound == Bound::Exact || entry.bound == window.bound(score);
        let is_trusted = settles && i32::from(entry.depth) >= depth;
        self.guesses += u64::from(is_trusted && entry.depth != SOLVED);
        is_trusted.then_some(score)
    }

    /// A state one ply above the horizon. Searching it takes about as long as looking it up would.
    #[inline(always)]
    fn search_last_ply(&mut self, state: &G, beta: Score) -> Score {
        let mut moves = core::mem::take(&mut self.listed);
        moves.clear();
        state.moves(&mut moves);
        let (side, ply) = (self.is_root_side(state), self.ply + 2);
        if let Some(killer) = moves.iter().position(|&mv| Some(mv) == self.last_ply_killer) {
            moves.swap(0, killer);
        }
        let mut best = if moves.is_empty() { self.evaluate(state) } else { -Score::INFINITY };
        for &mv in &moves {
            self.report.nodes += 1;
            let mut child = state.clone();
            child.play(mv);
            let score = self.final_score(&child, ply).unwrap_or_else(|| {
                self.evaluator.push(state, Some(mv), &child);
                let score = self.evaluate(&child);
                self.evaluator.pop();
                score
            });
            best = best.max(score.for_side(self.is_root_side(&child) == side));
            if best >= beta {
                self.last_ply_killer = Some(mv);
                break;
            }
        }
        self.listed = moves;
        best
    }

    #[inline(always)]
    pub(super) fn shares_work(&self, depth: i32) -> bool {
        depth >= SHARED_DEPTH && (self.settings.is_helper || self.crew.threads() > 1)
    }

    /// Learns from the present frame, and goes back to the one before it.
    #[inline(always)]
    pub(super) fn close(&mut self) -> Score {
        self.remember();
        let frame = &self.frames[self.ply];
        if let Some(key) = frame.key {
            self.path.pop();
            if self.shares_work(frame.depth) {
                self.table.set_busy(key, false);
            }
        }
        self.ply -= 1;
        frame.best
    }

    #[inline(always)]
    pub(super) fn remember(&mut self) {
        let frame = &self.frames[self.ply];
        if let Some(key) = frame.key.filter(|_| frame.depth > 0) {
            let depth =
                if self.guesses == frame.guesses_before { SOLVED } else { frame.depth as u8 };
            let (score, bound) =
                (frame.best.delayed(-(self.ply as i32)), frame.window.bound(frame.best));
            self.table.store(key, Entry { score, bound, depth, best: frame.best_place });
        }
    }

    /// Notes that a quiet move has cut off in the present frame, and that those before it have not.
    #[inline(always)]
    pub(super) fn credit(&mut self, mv: G::Move) {
        let side = self.is_root_side(&self.frames[self.ply].state);
        let frame = &mut self.frames[self.ply];
        if frame.depth > 0 && !frame.state.is_noisy(mv) {
            let bonus = frame.depth * BONUS_A_PLY;
            self.history.add(mv, side, frame.reply_to, bonus);
            for failure in
                frame.moves[..frame.done - 1].iter().filter(|it| !frame.state.is_noisy(it.mv))
            {
                self.history.add(failure.mv, side, frame.reply_to, -bonus);
            }
        }
    }
}
