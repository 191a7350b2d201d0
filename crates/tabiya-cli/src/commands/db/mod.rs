//! `tabiya db`

mod explore;
mod find;
mod import;
mod selection;

use anyhow::Result;

use crate::output::Style;

/// Keeps games in a database, and searches it
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Import(import::Options),
    Explore(explore::Options),
    Find(find::Find),
    Book(find::Book),
    Delete(find::Delete),
}

pub(crate) fn run(command: &Command, style: Style) -> Result<()> {
    match command {
        Command::Import(options) => import::run(options, style),
        Command::Explore(options) => explore::run(options, style),
        Command::Find(options) => find::find(options, style),
        Command::Book(options) => find::book(options, style),
        Command::Delete(options) => find::delete(options, style),
    }
}
