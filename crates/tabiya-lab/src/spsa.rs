//! Tunes the search margins by simultaneous perturbation (SPSA).
//!
//! Each round moves every margin a step up or down at random, plays that engine against the one
//! with the opposite steps, and nudges all margins towards the winner.

use std::{path::PathBuf, sync::Mutex, thread};

use anyhow::{Context, Result, ensure};
use tabiya_engine::margins;
use tabiya_internal::Random;

use crate::{
    duel::{Duellist, play_round},
    files, openings,
    pace::Pace,
    progress,
};

/// Tunes the search margins, in a build with `--cfg tabiya_tuning`. Run it again to go on
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The file of margins, which also holds the rounds played
    #[arg(long)]
    out: PathBuf,
    /// A .pgn or .epd file
    #[arg(long)]
    openings: PathBuf,
    /// Pairs of games in all
    #[arg(long)]
    rounds: usize,
    /// The nodes that a move takes on average
    #[arg(long, default_value_t = 10_000)]
    nodes: u32,
    /// The share of its step that a margin moves for one more win than losses, at the start
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// A network (.nnue) or a weights file to play with, in place of the built-in evaluator
    #[arg(long)]
    evaluator: Option<PathBuf>,
}

#[derive(Debug, PartialEq)]
struct State {
    round: usize,
    /// In the order of [`margins::ALL`].
    values: Vec<f64>,
}

impl State {
    /// A margin that the text does not name has its built-in value.
    fn parse(text: &str) -> Result<State> {
        let find = |name: &str, default: f64| {
            let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
            value.map_or(Ok(default), str::parse).with_context(|| format!("{name} is no number"))
        };
        let values = margins::ALL.iter().map(|&(name, value, _)| find(name, value.into()));
        Ok(State { round: find("round", 0.0)? as usize, values: values.collect::<Result<_>>()? })
    }

    fn to_text(&self) -> String {
        let line =
            |(margin, value): (&(&str, i32, i32), &f64)| format!("{} = {value:.2}\n", margin.0);
        format!("round = {}\n", self.round)
            + &margins::ALL.iter().zip(&self.values).map(line).collect::<String>()
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(
        cfg!(tabiya_tuning),
        "margins can be changed only with RUSTFLAGS='--cfg tabiya_tuning'"
    );
    let text = if options.out.exists() { files::read(&options.out)? } else { Vec::new() };
    let state = Mutex::new(State::parse(&String::from_utf8_lossy(&text))?);
    let lock = || state.lock().expect("a thread panicked");
    let openings = openings::read(&options.openings, options.rounds, 0)?;
    let builder = files::engine_with(options.evaluator.as_deref())?.with_hash_mib(4);
    let pace = Pace::new(options.nodes);
    let player = Duellist { pace: Some(pace), ..Duellist::new(builder, pace.request()) };
    let bar = progress::bar(options.rounds, "rounds");

    let work = || -> Result<()> {
        loop {
            let (round, values) = match &mut *lock() {
                State { round, .. } if *round >= options.rounds => return Ok(()),
                State { round, values } => (std::mem::replace(round, *round + 1), values.clone()),
            };
            let mut random = Random::new(Random::new(round as u64).bits());
            let step =
                |margin: &(&str, i32, i32)| f64::from(margin.2) * [-1.0, 1.0][random.below(2)];
            let steps: Vec<_> = margins::ALL.iter().map(step).collect();
            let pair = [1.0, -1.0].map(|sign| {
                let moved = values
                    .iter()
                    .zip(&steps)
                    .map(|(value, step)| (value + sign * step).round().max(1.0) as i32);
                Duellist { margins: moved.collect(), ..player.clone() }
            });
            let [as_white, as_black] = play_round(&pair, &openings[round % openings.len()], 0)?;

            let rate = options.rate * (1.0 - 0.8 * round as f64 / options.rounds as f64);
            let mut state = lock();
            for (value, step) in state.values.iter_mut().zip(steps) {
                *value = (*value + rate * step * ((as_white + as_black) as f64 - 2.0)).max(1.0);
            }
            files::write_whole(&options.out, state.to_text())?;
            bar.set_position(state.round as u64);
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a thread panicked"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_reads_back_and_a_longer_name_is_not_taken_for_a_shorter() {
        let state = State::parse("round = 7\nfutility_base = 1.25\n").unwrap();
        let changed =
            margins::ALL.iter().zip(&state.values).filter(|(it, value)| f64::from(it.1) != **value);
        assert_eq!(changed.map(|(it, _)| it.0).collect::<Vec<_>>(), ["futility_base"]);
        assert_eq!(State::parse(&state.to_text()).unwrap(), state);
    }
}
