//! `tabiya tb`

mod generate;
mod probe;

use std::ops::ControlFlow::{self, Continue};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tabiya::tablebase::{Generator, Progress};

use crate::output::Style;

/// Probes and generates endgame tables
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Probe(probe::Options),
    Generate(generate::Options),
}

/// What solving an ending may take.
#[derive(clap::Args)]
struct Resources {
    /// Threads that solve endings [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Refuses an ending that needs more memory to solve
    #[arg(long, value_name = "MIB", default_value_t = Generator::DEFAULT_MEMORY_MIB)]
    memory: usize,
}

impl Resources {
    fn generator(&self) -> Generator {
        let generator = Generator::new().with_memory_mib(self.memory);
        match self.threads {
            Some(threads) => generator.with_threads(threads.into()),
            None => generator,
        }
    }
}

pub(crate) fn run(command: &Command, style: Style) -> Result<()> {
    match command {
        Command::Probe(options) => probe::run(options, style),
        Command::Generate(options) => generate::run(options, style),
    }
}

/// Shows a bar on a terminal, until it is dropped.
fn progress_bar() -> impl FnMut(Progress) -> ControlFlow<()> {
    let style = ProgressStyle::with_template("{elapsed_precise} {bar:24} {pos}/{len} {msg}");
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut shown = None;
    move |progress| {
        if shown.replace(progress) != Some(progress) {
            bar.set_length(progress.endings_total() as u64);
            bar.set_position(progress.endings_done() as u64);
            bar.set_message(format!("{}, ply {}", progress.ending(), progress.plies()));
        }
        Continue(())
    }
}
