//! The POSITION argument.

use std::{fmt::Display, io};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::{
    CastlingNotation, Game,
    uci::PositionText,
    variant::{Variant, VariantGame},
};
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
        handle: impl FnMut(&Game) -> Result<()>,
    ) -> Result<()> {
        self.read_each(style, standard_game, handle)
    }

    /// The same in a variant.
    pub(crate) fn for_each_in(
        &self,
        variant: Variant,
        style: Style,
        handle: impl FnMut(&VariantGame) -> Result<()>,
    ) -> Result<()> {
        self.read_each(style, |text| Ok(with_warning(text.to_variant_game(variant)?)), handle)
    }

    fn read_each<G>(
        &self,
        style: Style,
        read: impl Fn(&PositionText) -> Result<G>,
        mut handle: impl FnMut(&G) -> Result<()>,
    ) -> Result<()> {
        if self.words != ["-"] {
            return handle(&read(&self.text())?);
        }
        let mut failures = 0;
        for (number, line) in (1_u64..).zip(lines(io::stdin().lock())) {
            let game = match line {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => read(&PositionText::new(&line)),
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
        standard_game(&self.text())
    }

    pub(crate) fn single_in(&self, variant: Variant) -> Result<VariantGame> {
        Ok(with_warning(self.text().to_variant_game(variant)?))
    }

    fn text(&self) -> PositionText {
        if self.words.is_empty() {
            PositionText::default()
        } else {
            PositionText::new(&self.words.join(" "))
        }
    }
}

pub(crate) fn standard_game(text: &PositionText) -> Result<Game> {
    Ok(with_warning(text.to_game(CastlingNotation::Chess960)?))
}

fn with_warning<G>((game, warning): (G, Option<String>)) -> G {
    warning.into_iter().for_each(output::warn);
    game
}

pub(crate) fn dropped_rights(dropped: impl Display) -> String {
    format!("ignoring what the board does not allow: {dropped}")
}
