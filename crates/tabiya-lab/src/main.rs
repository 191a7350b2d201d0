//! The lab: the tools that measure the engine and make its weights and networks.

mod adam;
mod adjudication;
mod chances;
mod chessmaps;
mod duel;
mod files;
mod human;
mod ladder;
mod magics;
mod mistakes;
mod openings;
mod pace;
mod page;
mod plot;
mod progress;
mod puzzles;
mod records;
mod selfplay;
mod slips;
mod speed;
mod spsa;
mod train;
mod tune;
mod tutorial;
mod variants;
mod wins;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    Speed(speed::Options),
    Selfplay(selfplay::Options),
    Tune(tune::Options),
    Train(train::Options),
    Chances(chances::Options),
    Chessmaps(chessmaps::Options),
    Spsa(spsa::Options),
    Ladder(ladder::Options),
    Mistakes(mistakes::Options),
    Wins(wins::Options),
    Tutorial(tutorial::Options),
    Variants(variants::Options),
    #[command(subcommand)]
    Human(human::Command),
    Puzzles(puzzles::Options),
    /// Finds the multipliers for slider attacks, and prints them as source code
    Magics,
}

fn main() -> anyhow::Result<()> {
    Command::parse().run()
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Speed(options) => speed::run(&options),
            Command::Selfplay(options) => selfplay::run(&options),
            Command::Tune(options) => tune::run(&options),
            Command::Train(options) => train::run(&options),
            Command::Chances(options) => chances::run(&options),
            Command::Chessmaps(options) => chessmaps::run(&options),
            Command::Spsa(options) => spsa::run(&options),
            Command::Ladder(options) => ladder::run(&options),
            Command::Mistakes(options) => mistakes::run(&options),
            Command::Wins(options) => wins::run(&options),
            Command::Tutorial(options) => tutorial::run(&options),
            Command::Variants(options) => variants::run(&options),
            Command::Human(command) => human::run(&command),
            Command::Puzzles(options) => puzzles::run(&options),
            Command::Magics => magics::run(),
        }
    }
}
