//! The nodes a second of UCI engines, which take turns so that noise hits them alike.

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use tabiya::Game;

use crate::{
    matches::player::{PATIENCE, Player, Process, number_after},
    openings, page,
};

/// Prints the nodes a second of UCI engines, and each one's ratio to the first
#[derive(clap::Args)]
pub(crate) struct Options {
    /// As for `match`
    #[arg(required = true)]
    engines: Vec<Player>,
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
    let processes = options.engines.iter().map(Process::start).collect::<Result<Vec<_>>>()?;
    let mut runs: Vec<_> = processes.into_iter().map(|process| (process, Vec::new())).collect();
    for game in openings::read(&options.positions, options.count, 1)? {
        for (process, speeds) in &mut runs {
            speeds.push(measure(process, &game, options.time)?);
        }
    }

    let mut rows = page::heading(&["Engine", "Nodes a second", "Ratio (quartiles)"]);
    for (player, (_, speeds)) in options.engines.iter().zip(&runs) {
        let ratios = speeds.iter().zip(&runs[0].1).map(|(own, first)| own / first);
        let [low, ratio, high] = quartiles(ratios.collect());
        rows.push(vec![
            player.name.clone(),
            format!("{:.2} M", quartiles(speeds.clone())[1] / 1e6),
            format!("{ratio:.2} ({low:.2}–{high:.2})"),
        ]);
    }
    print!("{}", page::table(&rows));
    Ok(())
}

/// By the last count that the engine reports, and our own clock at that moment.
fn measure(process: &mut Process, game: &Game, millis: u64) -> Result<f64> {
    process.new_game(false)?;
    let (start, mut speed) = (Instant::now(), None);
    let commands = format!("position fen {}\ngo movetime {millis}", game.position());
    process.ask(&commands, "bestmove", PATIENCE, |line| {
        let nodes = number_after::<f64>(line, "nodes");
        speed = nodes.map(|nodes| nodes / start.elapsed().as_secs_f64()).or(speed);
    })?;
    speed.context("an engine reported no nodes")
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}
