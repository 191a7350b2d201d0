//! The steps of one node: open it, try its moves one by one, and close it.

use super::{Context, Move, Parts, Stopped, Window};
use crate::{
    Arrival, Bound, Evaluator, GameState, MoveOrdering, Observer, Score, TableEntry, Technique,
    Verdict, heuristics::slot,
};

impl<P: Parts> Context<'_, P> {
    /// Gives the state's score if no move need be searched: the game is over, the depth is used
    /// up, or the table knows. Otherwise it lists the moves for [`next_move`](Self::next_move).
    #[inline(always)]
    pub(crate) fn open(
        &mut self,
        state: &P::Game,
        depth: u32,
        window: Window,
    ) -> Result<Option<Score>, Stopped> {
        if depth == 0 {
            return self.leaf(state, window).map(Some);
        }
        if let Some(score) = self.final_score(state) {
            return Ok(Some(score));
        }

        // A deeper entry would know better, but then the score would no longer be minimax's. The
        // lowest bit of a stored depth says that a guess went into the score.
        let is_worth_it = self.is_worth_remembering(depth);
        let entry =
            self.table.as_ref().filter(|_| is_worth_it).and_then(|table| table.probe(state.key()?));
        if let Some(entry) = entry.filter(|entry| entry.depth() / 2 == depth && self.ply > 0) {
            let score = entry.score().delayed(self.ply as i32);
            if entry.bound() == Bound::Exact || entry.bound() == window.bound(score) {
                self.guesses += u64::from(entry.depth() % 2);
                return Ok(Some(score));
            }
        }

        self.frames[self.ply].guesses_before = self.guesses;
        self.list_moves(state, depth, entry.and_then(|entry| entry.best_move()));
        Ok(self.frames[self.ply].moves.is_empty().then(|| self.evaluate(state)))
    }

    #[inline(always)]
    pub(crate) fn next_move(&mut self) -> Option<Move<P>> {
        let frame = &mut self.frames[self.ply];
        let mv = *frame.moves.get(frame.next)?;
        frame.next += 1;
        Some(mv)
    }

    /// Plays `mv`, lets `search` score the new state, and returns that score from the mover's side.
    /// The window and the score change sides only if the player does.
    #[inline(always)]
    pub(crate) fn descend(
        &mut self,
        state: &P::Game,
        mv: Move<P>,
        window: Window,
        search: impl FnOnce(&mut Self, &P::Game, Window) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        self.count_node()?;
        let mut child = state.clone();
        child.play(mv);
        let moves_again = self.is_root_player(&child) == self.is_root_player(state);
        let window =
            if moves_again { window } else { Window { alpha: -window.beta, beta: -window.alpha } };

        self.ply += 1;
        if self.ply + 1 == self.frames.len() {
            self.add_frame();
        }
        self.frames[self.ply].line.clear();
        self.tools.evaluator.push(state, Some(mv), &child);
        self.tools.observer.enter(
            mv,
            Arrival {
                alpha: window.alpha,
                beta: window.beta,
                is_root_player: child.player() == self.root_player,
            },
        );
        let score = search(self, &child, window);
        self.tools.evaluator.pop();
        self.ply -= 1;

        let score = score?;
        self.tools.observer.leave(score);
        Ok(if moves_again { score } else { -score })
    }

    /// Notes that `mv`, which has just been searched, is the best move so far.
    #[inline]
    pub(crate) fn prefer(&mut self, mv: Move<P>) {
        if let [here, below, ..] = &mut self.frames[self.ply..] {
            here.line.clear();
            here.line.push(mv);
            here.line.extend_from_slice(&below.line);
        }
    }

    /// The best line from the present state so far.
    #[inline]
    pub(crate) fn line(&self) -> &[Move<P>] {
        &self.frames[self.ply].line
    }

    /// Learns from a state that was searched with `window`, and passes its score on.
    #[inline(always)]
    pub(crate) fn close(
        &mut self,
        state: &P::Game,
        depth: u32,
        window: Window,
        score: Score,
    ) -> Score {
        let frame = &self.frames[self.ply];
        frame.moves.iter().skip(frame.next).for_each(|&mv| self.tools.observer.skip(mv));
        let (bound, best_move) = (window.bound(score), self.line().first().copied());
        if let Some(mv) = best_move.filter(|&mv| bound == Bound::Lower && !state.is_noisy(mv)) {
            if self.uses(Technique::Killers) {
                self.frames[self.ply].killers.add(mv);
            }
            self.history.reward(slot(mv, self.is_root_player(state)), depth);
        }
        let is_worth_it = self.is_worth_remembering(depth);
        if let Some((table, key)) = self
            .table
            .as_mut()
            .filter(|_| is_worth_it)
            .and_then(|table| Some((table, state.key()?)))
        {
            let depth = 2 * depth + u32::from(self.guesses > self.frames[self.ply].guesses_before);
            // Where every move failed, the one that was best before is still the best guess.
            let best_move = best_move.or(self.frames[self.ply].table_move);
            table.store(TableEntry::new(
                key,
                depth,
                score.delayed(-(self.ply as i32)),
                bound,
                best_move,
            ));
        }
        score
    }

    /// One ply is searched again about as fast as it is looked up. Its entry pays only if a deeper
    /// pass will want the move, or the leaves go on into quiescence.
    #[inline(always)]
    fn is_worth_remembering(&self, depth: u32) -> bool {
        depth > 1 || self.uses(Technique::IterativeDeepening) || self.uses(Technique::Quiescence)
    }

    /// The score of a state at the horizon.
    #[inline(always)]
    pub(crate) fn leaf(&mut self, state: &P::Game, window: Window) -> Result<Score, Stopped> {
        if let Some(score) = self.final_score(state) {
            return Ok(score);
        }
        self.guesses += 1;
        if self.uses(Technique::Quiescence) {
            self.quiesce(state, window)
        } else {
            Ok(self.evaluate(state))
        }
    }

    /// The score of a finished game. A win counts for less the further it is from the root.
    #[inline(always)]
    pub(crate) fn final_score(&mut self, state: &P::Game) -> Option<Score> {
        let verdict = state.outcome()?;
        self.count_leaf();
        let score = verdict.score(self.root_player, self.ply);
        Some(if self.is_root_player(state) { score } else { -score })
    }

    #[inline(always)]
    pub(crate) fn evaluate(&mut self, state: &P::Game) -> Score {
        self.count_leaf();
        Score::centipawns(self.tools.evaluator.evaluate(state).to_raw())
    }

    /// Evaluates a state that the evaluator has not been led to.
    pub(crate) fn evaluate_afresh(&mut self, state: &P::Game) -> Score {
        self.tools.evaluator.reset(state);
        self.tools.evaluator.evaluate(state)
    }

    #[inline]
    pub(crate) fn random_move(&mut self, state: &P::Game) -> Option<Move<P>> {
        self.generate(state);
        self.random.choose(&self.frames[self.ply].moves)
    }

    #[inline]
    pub(crate) fn list_noisy_moves(&mut self, state: &P::Game) {
        let frame = &mut self.frames[self.ply];
        frame.moves.clear();
        frame.next = 0;
        state.noisy_moves(&mut frame.moves);
        self.tools.ordering.order(state, &mut frame.moves);
    }

    #[inline(always)]
    fn generate(&mut self, state: &P::Game) {
        let frame = &mut self.frames[self.ply];
        frame.moves.clear();
        frame.next = 0;
        state.moves(&mut frame.moves);
    }

    /// The table's move comes first, then the noisy moves, the killers and the rest by history.
    /// Ties keep the order of the evaluation, and then that of the [`MoveOrdering`].
    #[inline]
    pub(super) fn list_moves(&mut self, state: &P::Game, depth: u32, table_move: Option<Move<P>>) {
        self.generate(state);
        let is_root_player = self.is_root_player(state);
        let learns = self.uses(Technique::Killers) || self.uses(Technique::History);
        // Just above the leaves it would evaluate everything that a cut-off could save.
        let sorts_statically = self.uses(Technique::StaticOrdering) && depth > 1;
        let first = if self.ply == 0 { self.proven_line.first().copied() } else { table_move };
        let seeks_win = self.uses(Technique::InstantWins) && depth > 1;
        let frame = &mut self.frames[self.ply];
        frame.table_move = table_move;
        let wins = |&mv: &Move<P>| {
            let mut child = state.clone();
            child.play(mv);
            child.outcome() == Some(Verdict::Win(state.player()))
        };
        if seeks_win && let Some(place) = frame.moves.iter().position(wins) {
            frame.moves.swap(0, place);
            return frame.moves.truncate(1);
        }
        self.tools.ordering.order(state, &mut frame.moves);

        if sorts_statically {
            let evaluator = &mut *self.tools.evaluator;
            sort_by_priority(&mut frame.moves, &mut self.priorities, |mv| {
                let mut child = state.clone();
                child.play(mv);

                evaluator.push(state, Some(mv), &child);
                let score = evaluator.evaluate(&child);
                evaluator.pop();
                (if child.player() == state.player() { score } else { -score }).to_raw().into()
            });
        }
        if learns {
            sort_by_priority(&mut frame.moves, &mut self.priorities, |mv| {
                match state.is_noisy(mv) {
                    true => i64::MAX,
                    false => {
                        i64::from(frame.killers.rank(mv)) << 32
                            | i64::from(self.history.get(slot(mv, is_root_player)))
                    }
                }
            });
        }
        if let Some(place) = frame.moves.iter().position(|&mv| Some(mv) == first) {
            (0..place).rev().for_each(|at| frame.moves.swap(at, at + 1));
        }
    }
}

/// An insertion sort, highest first, that keeps the order of ties.
#[inline(always)]
fn sort_by_priority<M: Copy>(
    moves: &mut [M],
    priorities: &mut alloc::vec::Vec<i64>,
    priority: impl FnMut(M) -> i64,
) {
    priorities.clear();
    priorities.extend(moves.iter().copied().map(priority));
    for index in 1..moves.len() {
        let (mut place, mv, priority) = (index, moves[index], priorities[index]);
        while place > 0 && priorities[place - 1] < priority {
            (moves[place], priorities[place]) = (moves[place - 1], priorities[place - 1]);
            place -= 1;
        }
        (moves[place], priorities[place]) = (mv, priority);
    }
}
