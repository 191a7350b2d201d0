//! `tabiya pgn convert`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tabiya::pgn::{Epd, GameTree, RawGame};

use super::salvaged::Salvaged;
use crate::{
    files,
    games::{GameFiles, verdict},
    output::{self, Style},
};

/// Writes games as clean PGN, as JSON or as EPD. A bad game is written as far as it is good
#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    files: GameFiles,
    /// The format; the default is pgn, or json with --json
    #[arg(long)]
    to: Option<Format>,
    /// The file to write
    #[arg(long, short, default_value = "-", value_name = "FILE")]
    out: PathBuf,
    /// With --to epd: every position of the main line, not only the last
    #[arg(long)]
    all_positions: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The standard's export format, in UTF-8
    Pgn,
    /// One object a game
    Json,
    /// The last position of each game
    Epd,
}

pub(super) fn run(options: &Options, style: Style) -> Result<()> {
    options.files.protect_from(&options.out)?;
    let format = options.to.unwrap_or(if style.json { Format::Json } else { Format::Pgn });
    ensure!(
        !options.all_positions || matches!(format, Format::Epd),
        "--all-positions needs --to epd"
    );
    let work = |path: &Path, batch: &_| {
        let (mut text, mut warnings, mut faults) = (String::new(), Vec::new(), 0);
        for game in options.files.wanted(batch) {
            let salvaged = Salvaged::of(&game);
            faults += usize::from(salvaged.error.is_some());
            let messages = salvaged.messages(&game).into_iter();
            warnings.extend(messages.map(|message| format!("{}: {message}", path.display())));
            match format {
                Format::Pgn => text += &salvaged.into_pgn(&game),
                Format::Json => text += &format!("{}\n", salvaged.to_full_json(&game, style)),
                Format::Epd => text
                    .extend(salvaged.tree.map(|tree| to_epd(&game, &tree, options.all_positions))),
            }
        }
        (text, warnings, faults)
    };

    let mut all_faults = 0;
    files::write(&options.out, |file| {
        options.files.process(work, |(text, warnings, faults)| {
            all_faults += faults;
            warnings.iter().for_each(output::warn);
            Ok(file.write_all(text.as_bytes())?)
        })
    })?;
    verdict(all_faults)
}

/// Each line names the game, and has its result as `c9` and any move that followed as `sm`.
fn to_epd(game: &RawGame<'_>, tree: &GameTree, all_positions: bool) -> String {
    let (mut position, mut text) = (tree.start_position().clone(), String::new());
    for node in std::iter::once(tree.root()).chain(tree.mainline()) {
        node.apply_unchecked(&mut position);
        if all_positions || node.next().is_none() {
            let next = node
                .next()
                .and_then(|next| next.chess_move())
                .map(|mv| position.san(mv).to_string());
            let result = tree.tags().result().map(|result| result.to_string());
            let mut epd = Epd::new(position.clone());
            for (code, operand) in
                [("c9", result), ("id", Some(format!("game {}", game.number()))), ("sm", next)]
            {
                let _ = operand.map(|operand| epd.set(code, [operand]));
            }
            text += &format!("{epd}\n");
        }
    }
    text
}
