//! The nodes a second of UCI engines, which take turns so that noise hits them alike.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use tabiya::{Game, Limits, uci::Client};

use crate::{openings, page};

/// Prints the nodes a second of UCI engines, and each one's ratio to the first
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Each is a program and its options, separated by commas: "stockfish,Hash=64"
    #[arg(required = true)]
    engines: Vec<String>,
    /// A .pgn or .epd file
    #[arg(long)]
    positions: PathBuf,
    /// How many of them to search
    #[arg(long, default_value_t = 24)]
    count: usize,
    /// Milliseconds for each
    #[arg(long, default_value_t = 1_000)]
    time: u64,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let processes =
        options.engines.iter().map(|engine| start(engine)).collect::<Result<Vec<_>>>()?;
    let mut runs: Vec<_> = processes.into_iter().map(|process| (process, Vec::new())).collect();
    for game in openings::read(&options.positions, options.count, 1)? {
        for (process, speeds) in &mut runs {
            speeds.push(measure(process, &game, options.time)?);
        }
    }

    let mut rows = page::heading(&["Engine", "Nodes a second", "Ratio (quartiles)"]);
    for (engine, (_, speeds)) in options.engines.iter().zip(&runs) {
        let ratios = speeds.iter().zip(&runs[0].1).map(|(own, first)| own / first);
        let [low, ratio, high] = quartiles(ratios.collect());
        rows.push(vec![
            engine.clone(),
            format!("{:.2} M", quartiles(speeds.clone())[1] / 1e6),
            format!("{ratio:.2} ({low:.2}–{high:.2})"),
        ]);
    }
    print!("{}", page::table(&rows));
    Ok(())
}

fn start(engine: &str) -> Result<Client> {
    let mut parts = engine.split(',');
    let mut client = Client::new(parts.next().unwrap_or_default())?;
    for option in parts {
        let (name, value) = option.split_once('=').context("expected NAME=VALUE")?;
        client.set_option(name, value)?;
    }
    Ok(client)
}

/// By the last count that the engine reports with a line, and our own clock at that moment.
fn measure(client: &mut Client, game: &Game, millis: u64) -> Result<f64> {
    client.new_game()?;
    let (start, mut speed) = (Instant::now(), None);
    for line in client.analyze(game, Limits::time(Duration::from_millis(millis)))? {
        speed =
            line?.info().nodes.map(|nodes| nodes as f64 / start.elapsed().as_secs_f64()).or(speed);
    }
    speed.context("an engine reported no nodes")
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}
