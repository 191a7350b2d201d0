//! `tabiya pgn convert`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tabiya::{
    Position,
    pgn::{Epd, GameTree, RawGame},
    variant::{Variant, VariantPosition},
};

use super::salvaged::{Salvaged, is_variant};
use crate::{
    files,
    games::{GameFiles, verdict},
    output::{self, Style},
    rules::AnyPosition,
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
            let (converted, messages, has_fault) = match is_variant(&game) {
                true => convert::<VariantPosition>(&game, format, options, style),
                false => convert::<Position>(&game, format, options, style),
            };
            text += &converted;
            faults += usize::from(has_fault);
            warnings
                .extend(messages.iter().map(|message| format!("{}: {message}", path.display())));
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

/// The game in this format, what is to be said about it, and whether that includes an error.
fn convert<P: AnyPosition>(
    game: &RawGame<'_>,
    format: Format,
    options: &Options,
    style: Style,
) -> (String, Vec<String>, bool) {
    let salvaged = Salvaged::<P>::of(game);
    let (messages, has_fault) = (salvaged.messages(game), salvaged.error.is_some());
    let text = match format {
        Format::Pgn => salvaged.into_pgn(game),
        Format::Json => format!("{}\n", salvaged.to_full_json(game, style)),
        Format::Epd => {
            salvaged.tree.map(|tree| to_epd(game, &tree, options.all_positions)).unwrap_or_default()
        }
    };
    (text, messages, has_fault)
}

/// Each line names the game, and has its result as `c9` and any move that followed as `sm`.
fn to_epd<P: AnyPosition>(game: &RawGame<'_>, tree: &GameTree<P>, all_positions: bool) -> String {
    let (mut position, mut text) = (tree.start_position().clone(), String::new());
    for node in std::iter::once(tree.root()).chain(tree.mainline()) {
        node.apply_unchecked(&mut position);
        if all_positions || node.next().is_none() {
            let next = node
                .next()
                .and_then(|next| next.chess_move())
                .map(|mv| position.san(mv).to_string());
            let result = tree.tags().result().map(|result| result.to_string());
            let operations =
                [("c9", result), ("id", Some(format!("game {}", game.number()))), ("sm", next)];
            let operations =
                operations.into_iter().filter_map(|(code, operand)| Some((code, operand?)));
            text += &match position.standard() {
                Some(position) => standard_line(position, operations),
                None => variant_line(&position.to_string(), game, operations),
            };
            text.push('\n');
        }
    }
    text
}

fn standard_line(
    position: &Position,
    operations: impl Iterator<Item = (&'static str, String)>,
) -> String {
    let mut epd = Epd::new(position.clone());
    for (code, operand) in operations {
        let _ = epd.set(code, [operand]);
    }
    epd.to_string()
}

/// EPD has no standard for the variants. This is the FEN without its counters, and a `variant` operation.
fn variant_line(
    fen: &str,
    game: &RawGame<'_>,
    operations: impl Iterator<Item = (&'static str, String)>,
) -> String {
    let variant =
        game.tag("Variant").and_then(|name| name.parse::<Variant>().ok()).unwrap_or_default();
    let spell = |(code, operand)| {
        if code == "sm" { format!(" sm {operand};") } else { format!(" {code} \"{operand}\";") }
    };
    let position = fen.rsplitn(3, ' ').last().unwrap_or(fen);
    format!("{position}{} variant {variant};", operations.map(spell).collect::<String>())
}
