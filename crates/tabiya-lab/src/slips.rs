//! Deliberate bad moves in self-play. A search mostly judges positions after such moves, and games of best moves have none.

use anyhow::Result;
use tabiya::{Engine, EngineBuilder, Game, Limits, Move, Score};
use tabiya_internal::Random;

/// A side that stands worse than this does not slip, so that slips seldom decide a game.
const TOO_BAD_TO_SLIP: Score = Score::centipawns(-60);
/// One slip in this many is a random move. The others are the moves that look best at first sight.
const RANDOM: usize = 4;

pub(crate) struct Slips {
    percent: usize,
    /// It has its own table, so that it learns nothing from the real searches.
    hasty: Engine,
}

impl Slips {
    pub(crate) fn new(percent: usize, engine: EngineBuilder) -> Result<Slips> {
        Ok(Slips { percent, hasty: engine.with_hash_mib(1).build()? })
    }

    /// Now and then, a move to play in place of the best one, whose score this is.
    pub(crate) fn instead(
        &mut self,
        game: &Game,
        score: Score,
        random: &mut Random,
    ) -> Option<Move> {
        if score <= TOO_BAD_TO_SLIP || random.below(100) >= self.percent {
            return None;
        }
        if random.below(RANDOM) != 0 {
            return self.hasty.search(game, Limits::depth(1)).best_move();
        }
        let position = game.position();
        let keeps_its_piece = |&mv: &Move| position.exchange_at_least(mv, 0);
        let moves: Vec<_> = position.legal_moves().into_iter().filter(keeps_its_piece).collect();
        moves.get(random.below(moves.len())).copied()
    }
}
