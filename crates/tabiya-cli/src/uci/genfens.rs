//! `genfens N seed S book None`: random openings for OpenBench's data generation.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};
use tabiya::{Engine, Game, Limits};

use super::info;

/// An opening in which one side is further ahead than this is thrown away.
const LOPSIDED: i32 = 300;

pub(super) fn run(engine: &mut Engine, text: &str) -> Result<()> {
    let words: Vec<_> = text.split_whitespace().collect();
    let after = |key| words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
    let count: u64 =
        words.first().and_then(|word| word.parse().ok()).context("expected a count")?;
    let seed: u64 =
        after("seed").map_or(Ok(0), str::parse).context("expected a number after seed")?;
    ensure!(after("book").is_none_or(|book| book == "None"), "only `book None` is supported");

    let mut draws =
        (0_u64..).map(|index| BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, index)));
    let mut below = |bound: usize| (draws.next().unwrap_or(0) % bound.max(1) as u64) as usize;
    let mut printed = 0;
    while printed < count {
        let mut game = Game::new();
        for _ in 0..8 + below(2) {
            let moves = game.legal_moves();
            if let Some(&mv) = moves.get(below(moves.len())) {
                game.play(mv)?;
            }
        }
        let score = engine.search(&game, Limits::nodes(2_000)).score().to_centipawns();
        if game.outcome().is_none() && score.is_some_and(|score| score.abs() <= LOPSIDED) {
            info::string(format_args!("genfens {}", game.position()))?;
            printed += 1;
        }
    }
    Ok(())
}
