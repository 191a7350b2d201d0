//! The lab: the tools that measure the engine and make its weights and networks.

mod adam;
mod chances;
mod files;
mod magics;
mod matches;
mod progress;
mod records;
mod selfplay;
mod train;
mod tune;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    Match(Box<matches::Options>),
    Selfplay(selfplay::Options),
    Tune(tune::Options),
    Train(train::Options),
    Chances(chances::Options),
    /// Finds the multipliers for slider attacks, and prints them as source code
    Magics,
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Match(options) => matches::run(&options),
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Tune(options) => tune::run(&options),
        Command::Train(options) => train::run(&options),
        Command::Chances(options) => chances::run(&options),
        Command::Magics => magics::run(),
    }
}
