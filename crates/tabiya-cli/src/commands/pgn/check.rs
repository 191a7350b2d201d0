//! `tabiya pgn check`

use anyhow::Result;
use tabiya::{
    Position,
    pgn::{PgnError, RawGame},
};

use super::salvaged::{Salvaged, oddities};
use crate::{
    games::{GameFiles, verdict},
    output::{self, Style, print},
};

/// Checks every move of every game, variations too, and lists the faults
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    files: GameFiles,
}

#[derive(Default)]
struct Findings {
    games: usize,
    faults: usize,
    lines: Vec<String>,
    warnings: Vec<String>,
}

pub(super) fn run(options: &Options, style: Style) -> Result<()> {
    let (mut games, mut faults) = (0, 0);
    let work = |path: &std::path::Path, batch: &_| {
        let mut found = Findings::default();
        let place = |message| format!("{}: {message}", path.display());
        for game in options.files.wanted(batch) {
            found.games += 1;
            let end = check(&game);
            found.faults += usize::from(end.is_err());
            found.warnings.extend(oddities(&game, end.as_ref().ok()).into_iter().map(place));
            if style.json {
                found.lines.push(Salvaged::of(&game).to_json(&game, style).to_string());
            } else if let Err(error) = end {
                found.lines.push(place(error.to_string()));
            }
        }
        found
    };
    options.files.process(work, |found| {
        (games, faults) = (games + found.games, faults + found.faults);
        found.warnings.iter().for_each(output::warn);
        found.lines.iter().try_for_each(print)
    })?;
    if !style.json {
        print(format_args!("{games} games, {faults} with errors"))?;
    }
    verdict(faults)
}

/// The last position of a game that has no fault.
fn check(game: &RawGame<'_>) -> Result<Position, PgnError> {
    // Most games have no variation, and need only one pass.
    if game.text().as_bytes().contains(&b'(') {
        game.check()?;
    }
    game.mainline().finish()
}
