//! Bulk perft in each variant, from its start and from positions of random games.

use shakmaty::{CastlingMode, fen::Fen, variant::VariantPosition as Theirs};
use tabiya::variant::{Variant, VariantPosition, perft};

use crate::race::{Table, Times, Unit};

/// Each count goes to the first depth at which it reaches this.
const LEAST_NODES: u64 = 300_000;

pub fn run(table: &Table) {
    for &variant in &Variant::ALL[1..] {
        let job = format!("Variant perft, {}", variant.title());
        if !table.wants(&job) {
            continue;
        }
        let (mut races, mut nodes) = (Vec::new(), 1.0);
        for plies in [0, 10, 20, 30] {
            let (ours, depth) =
                (0..).find_map(|seed| with_depth(random_game(variant, plies, seed))).unwrap();
            let rules = shakmaty::variant::Variant::from_uci(variant.as_str()).unwrap();
            let setup = ours.fen().parse::<Fen>().unwrap().into_setup();
            let theirs = Theirs::from_setup(rules, setup, CastlingMode::Standard).unwrap();
            nodes *= perft(&ours, depth) as f64;
            races.push(Times::measure(&[
                ("tabiya", &|| perft(&ours, depth)),
                ("shakmaty", &|| their_perft(&theirs, depth)),
            ]));
        }
        Times::geometric_mean(&races).print(table, &job, Unit::Rate(nodes.powf(0.25), "M nodes"));
    }
}

/// On the variant's own type, which is faster than the one that chooses at run time.
fn their_perft(position: &Theirs, depth: u32) -> u64 {
    match position {
        Theirs::Chess(position) => shakmaty::perft(position, depth),
        Theirs::Atomic(position) => shakmaty::perft(position, depth),
        Theirs::Antichess(position) => shakmaty::perft(position, depth),
        Theirs::KingOfTheHill(position) => shakmaty::perft(position, depth),
        Theirs::ThreeCheck(position) => shakmaty::perft(position, depth),
        Theirs::Crazyhouse(position) => shakmaty::perft(position, depth),
        Theirs::RacingKings(position) => shakmaty::perft(position, depth),
        Theirs::Horde(position) => shakmaty::perft(position, depth),
    }
}

fn with_depth(position: VariantPosition) -> Option<(VariantPosition, u32)> {
    let depth = (1..12).find(|&depth| perft(&position, depth) >= LEAST_NODES)?;
    Some((position, depth))
}

fn random_game(variant: Variant, plies: usize, seed: u64) -> VariantPosition {
    let mut position = VariantPosition::new(variant);
    for _ in 0..plies {
        let moves = position.legal_moves();
        if let Some(index) = ((position.key() ^ seed) as usize).checked_rem(moves.len()) {
            position.play_unchecked(moves[index]);
        }
    }
    position
}
