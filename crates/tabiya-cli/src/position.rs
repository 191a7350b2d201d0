//! The POSITION argument.

use std::{fmt::Display, io};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::{CastlingNotation, Game, uci::PositionText};
use tabiya_internal::text::lines;

use crate::output::{self, Style};

#[derive(clap::Args)]
pub(crate) struct PositionArgument {
    /// A FEN or `startpos`, optionally followed by `moves` and moves in UCI or SAN; `-` reads one
    /// position a line
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionArgument {
    /// Calls `handle` with the position, or with each one on standard input. There a bad line is
    /// reported and reading goes on.
    pub(crate) fn for_each(
        &self,
        style: Style,
        mut handle: impl FnMut(&Game) -> Result<()>,
    ) -> Result<()> {
        if self.words != ["-"] {
            return handle(&self.single()?);
        }
        let mut failures = 0;
        for (number, line) in (1_u64..).zip(lines(io::stdin().lock())) {
            let game = match line {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => parse_and_warn(&line),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
                Err(error) => {
                    return Err(error).context(format!("line {number} of standard input"));
                }
            };
            match game.and_then(|game| handle(&game)) {
                Ok(()) => continue,
                Err(error) if output::is_closed_pipe(&error) => return Err(error),
                Err(error) if style.json => {
                    output::print(json!({ "error": format!("{error:#}"), "line": number }))?;
                }
                Err(error) => output::note(format_args!("error: line {number}: {error:#}")),
            }
            failures += 1;
        }
        ensure!(failures == 0, "{failures} of the lines failed");
        Ok(())
    }

    pub(crate) fn single(&self) -> Result<Game> {
        if self.words.is_empty() { Ok(Game::new()) } else { parse_and_warn(&self.words.join(" ")) }
    }
}

fn parse_and_warn(text: &str) -> Result<Game> {
    let (game, warning) = PositionText::new(text).to_game(CastlingNotation::Chess960)?;
    if let Some(warning) = warning {
        output::warn(warning);
    }
    Ok(game)
}

pub(crate) fn dropped_rights(dropped: impl Display) -> String {
    format!("ignoring what the board does not allow: {dropped}")
}
