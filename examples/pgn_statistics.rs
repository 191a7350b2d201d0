//! Which openings are played in a PGN file, and how they score. It uses all cores, and constant
//! memory however large the file is.
//!
//! `cargo run --release -p tabiya-examples --example pgn_statistics games.pgn`

use std::{collections::BTreeMap, env, error::Error, fs::File};

use rayon::prelude::*;
use tabiya::{
    GameResult,
    book::Openings,
    pgn::{Batch, PgnError, RawGame, Reader},
};

/// For each opening, its games and White's half points.
type Totals<'a> = BTreeMap<&'a str, [u64; 2]>;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the name of a PGN file")?;
    // For a Lichess dump, wrap the file in `zstd::Decoder`.
    let mut reader = Reader::new(File::open(path)?);
    let openings = Openings::built_in();

    // One thread at a time reads a batch of games; playing through them is shared out.
    let totals = std::iter::from_fn(|| reader.next_batch().transpose())
        .par_bridge()
        .map(|batch| Ok::<_, PgnError>(count(&batch?, &openings)))
        .try_reduce(Totals::new, |mut totals, more| {
            more.into_iter().for_each(|(name, counts)| add(&mut totals, name, counts));
            Ok(totals)
        })?;

    let mut rows: Vec<_> = totals.into_iter().collect();
    rows.sort_by_key(|&(_, [games, _])| std::cmp::Reverse(games));
    for (name, [games, half_points]) in rows.into_iter().take(10) {
        println!("{games:>8} games, {:>3}% for White  {name}", 50 * half_points / games);
    }
    Ok(())
}

fn count<'a>(batch: &Batch, openings: &'a Openings) -> Totals<'a> {
    let mut totals = Totals::new();
    for game in batch.games() {
        let half_points = match game.result() {
            Some(GameResult::WhiteWins) => 2,
            Some(GameResult::Draw) => 1,
            Some(GameResult::BlackWins) => 0,
            None => continue,
        };
        match opening_family(&game, openings) {
            Ok(family) => add(&mut totals, family, [1, half_points]),
            Err(error) => eprintln!("skipped {error}"),
        }
    }
    totals
}

fn opening_family<'a>(game: &RawGame<'_>, openings: &'a Openings) -> Result<&'a str, PgnError> {
    // Moves are checked only as far as they are asked for.
    let (mut line, mut opening) = (game.mainline(), None);
    while line.position().fullmove_number() <= 12 && line.next_ply().transpose()?.is_some() {
        opening = openings.find(line.position()).or(opening);
    }
    Ok(opening.and_then(|opening| opening.name().split(':').next()).unwrap_or("Other"))
}

fn add<'a>(totals: &mut Totals<'a>, name: &'a str, [games, half_points]: [u64; 2]) {
    let sums = totals.entry(name).or_default();
    *sums = [sums[0] + games, sums[1] + half_points];
}
