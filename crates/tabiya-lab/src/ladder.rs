//! What one step up is worth: of depth, or of level.

use std::path::PathBuf;

use anyhow::Result;
use tabiya::{Engine, Level, Limits};

use crate::{
    duel::{Duellist, duel},
    files, openings,
    plot::{Line, Plot},
};

/// The top level has no limit of its own.
const TOP_LEVEL_NODES: u64 = 1_000_000;

/// Plays each depth or level against the one below it
#[derive(clap::Args)]
pub(crate) struct Options {
    steps: Steps,
    /// The first step that plays the one below
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(2..))]
    from: u32,
    /// The last
    #[arg(long)]
    to: u32,
    /// Games for each step
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// A .pgn or .epd file
    #[arg(long)]
    openings: PathBuf,
    /// A network (.nnue) or a weights file to play with, in place of the built-in evaluator
    #[arg(long)]
    evaluator: Option<PathBuf>,
    /// Draws the gains into this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Steps {
    Depth,
    Level,
}

pub(crate) fn level(level: Level) -> Duellist {
    let builder = Engine::builder().with_level(level);
    Duellist {
        is_reliable: level.number() > 12,
        ..Duellist::new(builder, Limits::nodes(TOP_LEVEL_NODES))
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let builder = files::engine_with(options.evaluator.as_deref())?;
    let openings = openings::read(&options.openings, options.games.div_ceil(2), 1)?;
    let duellist = |step| match options.steps {
        Steps::Depth => Duellist {
            is_reliable: step > 4,
            ..Duellist::new(builder.clone().with_hash_mib(4), Limits::depth(step))
        },
        Steps::Level => Duellist {
            builder: builder.clone().with_level(Level::new(step)),
            ..level(Level::new(step))
        },
    };
    let mut points = Vec::new();
    for step in options.from..=options.to {
        let tally = duel(&[step, step - 1].map(duellist), &openings)?;
        println!("{:?} {step} against {}: {tally}", options.steps, step - 1);
        let (elo, error) = tally.elo();
        points.push((step, elo, error));
    }

    let Some(path) = &options.plot else { return Ok(()) };
    let highest = points.iter().map(|&(_, elo, error)| elo + error).fold(1.0, f64::max);
    let plot = Plot {
        title: "Elo over the step below, with 95% intervals",
        x_label: &format!("{:?}", options.steps),
        ticks: (0..=(highest / 100.0).ceil() as u32)
            .map(|it| (f64::from(100 * it), (100 * it).to_string()))
            .collect(),
        lines: vec![Line { name: "", points }],
    };
    files::write_whole(path, plot.to_svg())
}
