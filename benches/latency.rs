//! How late a step or a stop can be: `cargo bench --bench latency`.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use tabiya::{Engine, Game, Limits, Position};

const POSITIONS: [(&str, &str); 3] = [
    ("middlegame", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"),
    ("endgame", "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 b - -"),
    ("46 queens", "kqqqqqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - -"),
];

/// The median, the 99th percentile and the greatest.
fn spread<T: Ord + Copy>(mut values: Vec<T>) -> [T; 3] {
    values.sort();
    [50, 99, 100].map(|percent| values[(values.len() - 1) * percent / 100])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Median, 99th percentile and greatest:");
    for (name, fen) in POSITIONS {
        let game = Game::from_position(Position::from_fen(fen)?);
        let mut search = Engine::new().start(&game, Limits::infinite());
        let overshoot = |_| {
            let before = search.report().nodes();
            search.step(1_000);
            (search.report().nodes() - before).saturating_sub(1_000)
        };
        let overshoots = spread((0..2_000).map(overshoot).collect());

        let (mut engine, mut delays) = (search.finish().0, Vec::new());
        for round in 0..200 {
            let search = engine.spawn(&game, Limits::infinite())?;
            sleep(Duration::from_micros(5_000 + 37 * round));
            let start = Instant::now();
            search.stop();
            engine = search.join().0;
            delays.push(start.elapsed());
        }
        println!(
            "{name}: step(1000) overshoots by {overshoots:?} nodes; a stop takes {:.1?}",
            spread(delays)
        );
    }
    Ok(())
}
