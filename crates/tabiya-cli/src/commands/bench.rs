//! `tabiya bench`

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tabiya::{CastlingNotation, Engine, Limits, Signal, eval::Linear, uci::PositionText};

use crate::output::{Style, print};

pub(crate) const DEFAULT_DEPTH: u32 = 14;

/// Openings, middlegames and endings, one a line.
const POSITIONS: &str = include_str!("bench_positions.txt");

/// Runs a fixed search. Its node count is the fingerprint of the engine's behaviour
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The depth for each position
    #[arg(long, default_value_t = DEFAULT_DEPTH)]
    depth: u32,
    /// Evaluates with the linear terms, not the network
    #[arg(long)]
    linear: bool,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let mut engine = Engine::new();
    if options.linear {
        engine.set_evaluator(Linear::new());
    }
    let (nodes, speed) = measure(&mut engine, options.depth, &Signal::new())?;
    if style.json {
        print(json!({ "nodes": nodes, "nps": speed }))
    } else {
        print(summary(nodes, speed))
    }
}

/// The nodes, and the nodes a second.
pub(crate) fn measure(engine: &mut Engine, depth: u32, stop: &Signal) -> Result<(u64, u64)> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        engine.new_game();
        let (game, _) = PositionText::new(line).to_game(CastlingNotation::Chess960)?;
        let report = engine.search(&game, Limits::depth(depth).with_stop(stop.clone()));
        ensure!(!stop.is_raised(), "stopped before the end");
        nodes += report.nodes();
        time += report.elapsed().unwrap_or_default();
    }
    Ok((nodes, (nodes as f64 / time.as_secs_f64()) as u64))
}

pub(crate) fn summary(nodes: u64, speed: u64) -> String {
    format!("{nodes} nodes {speed} nps")
}
