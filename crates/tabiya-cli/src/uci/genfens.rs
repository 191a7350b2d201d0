//! `genfens N seed S book FILE`: random openings for OpenBench's data generation.

use anyhow::{Context, Result, bail, ensure};
use tabiya::{Engine, Game, Limits, Position, uci::Interface};
use tabiya_internal::Random;

use crate::openings;

/// An opening in which one side is further ahead than this is thrown away.
const LOPSIDED: i32 = 300;
/// After so many in a row have been thrown away, the book is at fault.
const MOST_TRIES: u32 = 1_000;

pub(super) fn run(engine: &mut Engine, text: &str, interface: &Interface) -> Result<()> {
    let words: Vec<_> = text.split_whitespace().collect();
    let after = |key| words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
    let count: u64 =
        words.first().and_then(|word| word.parse().ok()).context("expected a count")?;
    let seed: u64 =
        after("seed").map_or(Ok(0), str::parse).context("expected a number after seed")?;
    let (starts, plies) = match after("book") {
        None | Some("None") => (vec![Game::new()], 8),
        Some(path) => (openings::read(path.as_ref())?, 4),
    };

    let mut random = Random::new(seed);
    for _ in 0..count {
        ensure!(!interface.stop_signal().is_raised(), "stopped before the end");
        let position = level_opening(&starts, plies, engine, &mut random)?;
        interface.note(format_args!("genfens {position}"));
    }
    Ok(())
}

/// One of the starts, after `plies` random moves or one more.
fn level_opening(
    starts: &[Game],
    plies: usize,
    engine: &mut Engine,
    random: &mut Random,
) -> Result<Position> {
    for _ in 0..MOST_TRIES {
        let mut game = Game::from_position(starts[random.below(starts.len())].position().clone());
        for _ in 0..plies + random.below(2) {
            if let Some(mv) = random.choose(&game.legal_moves()) {
                game.play(mv)?;
            }
        }
        let score = engine.search(&game, Limits::nodes(2_000)).score().to_centipawns();
        if game.outcome().is_none() && score.is_some_and(|score| score.abs() <= LOPSIDED) {
            return Ok(game.position().clone());
        }
    }
    bail!("none of {MOST_TRIES} openings from the book was level")
}
