//! `tabiya pgn`

mod annotate;
mod check;
mod convert;
mod json;
mod salvaged;

use anyhow::Result;

use crate::output::Style;

/// Checks, converts and annotates games
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(check::Options),
    Convert(convert::Options),
    Annotate(Box<annotate::Options>),
}

pub(crate) fn run(command: &Command, style: Style) -> Result<()> {
    match command {
        Command::Check(options) => check::run(options, style),
        Command::Convert(options) => convert::run(options, style),
        Command::Annotate(options) => annotate::run(options, style),
    }
}
