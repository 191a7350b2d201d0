//! `tabiya book`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::{
    Game,
    book::{Book, BookBuilder, BookMove, Openings},
};

use crate::{
    files,
    games::{GameFiles, verdict},
    input,
    output::{self, Style, print},
    position::PositionArgument,
};

/// The word that stands for the built-in book in the place of a file.
const BUILT_IN: &str = "built-in";
const LONGEST_NAMES: usize = 64 << 20;

/// Probes and builds Polyglot opening books
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Probe(Probe),
    Build(Build),
}

/// Shows a book's moves in a position, and the name of the opening
#[derive(clap::Args)]
pub(crate) struct Probe {
    /// A Polyglot book, or `built-in`
    file: PathBuf,
    #[command(flatten)]
    position: PositionArgument,
    /// Takes the names of openings from this file: code, name and moves, separated by tabs
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

/// Makes a book from games. A bad game counts as far as it is good
#[derive(clap::Args)]
pub(crate) struct Build {
    #[command(flatten)]
    files: GameFiles,
    /// The book to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The plies to take from each game
    #[arg(long, default_value_t = 40)]
    depth: u32,
    /// Leaves out moves that were played fewer times
    #[arg(long, default_value_t = 1)]
    min_count: u32,
    /// What a move earns when its side wins, draws and loses
    #[arg(long, value_delimiter = ',', default_value = "2,1,0", value_name = "WIN,DRAW,LOSS")]
    points: Vec<u16>,
    /// Adds this book's moves in the positions that the games do not cover
    #[arg(long, value_name = "BOOK")]
    merge: Vec<PathBuf>,
}

pub(crate) fn run(command: &Command, style: Style) -> Result<()> {
    match command {
        Command::Probe(options) => probe(options, style),
        Command::Build(options) => build(options, style),
    }
}

fn open(path: &Path) -> Result<Book> {
    match path.to_str() {
        Some(BUILT_IN) => Ok(Book::built_in()),
        _ => Book::from_bytes(input::read(path, Book::MAX_FILE_LEN)?)
            .with_context(|| path.display().to_string()),
    }
}

fn probe(options: &Probe, style: Style) -> Result<()> {
    let book = open(&options.file)?;
    if book.is_empty() {
        output::warn(format_args!("{} is empty", options.file.display()));
    }
    let names = match &options.names {
        Some(path) => Openings::from_tsv(&input::read_text(path, LONGEST_NAMES)?)
            .with_context(|| path.display().to_string())?,
        None => Openings::built_in(),
    };
    options.position.for_each(style, |game: &Game| {
        let (position, opening) = (game.position(), names.classify(game.positions()));
        let moves: Vec<_> = book.moves(position).collect();
        let san = |found: &BookMove| position.san(found.chess_move());
        if style.json {
            let spell = |found: &BookMove| json!({ "uci": style.uci(found.chess_move()), "san": san(found).as_str(), "weight": found.weight() });
            let opening = opening.map(|opening| json!({ "eco": opening.eco(), "name": opening.name() }));
            return print(json!({ "moves": moves.iter().map(spell).collect::<Vec<_>>(), "opening": opening }));
        }
        opening.map_or(Ok(()), print)?;
        let total: f64 = moves.iter().map(|found| f64::from(found.weight())).sum();
        for found in &moves {
            let share = 100.0 * f64::from(found.weight()) / total.max(1.0);
            print(format_args!("{:<8}{:>6} {share:>5.1}%", san(found), found.weight()))?;
        }
        if moves.is_empty() { print("The book has no move here.") } else { Ok(()) }
    })
}

fn build(options: &Build, style: Style) -> Result<()> {
    options.files.protect_from(&options.out)?;
    ensure!(options.points.len() == 3, "--points takes three numbers, such as 2,1,0");
    let others: Vec<_> = options.merge.iter().map(|path| open(path)).collect::<Result<_>>()?;
    let empty = BookBuilder::new().with_depth(options.depth).with_min_count(options.min_count);
    let empty = empty.with_points(options.points[0], options.points[1], options.points[2]);

    let work = |path: &Path, batch: &_| {
        let (mut builder, mut games, mut errors) = (empty.clone(), 0, Vec::new());
        for game in options.files.wanted(batch) {
            let mut line = game.mainline();
            let start = line.position().clone();
            let moves = std::iter::from_fn(|| line.next_ply()).map_while(|mv| {
                mv.map_err(|error| errors.push(format!("{}: {error}", path.display()))).ok()?
            });
            builder.add_game(&start, moves, game.result().and_then(|result| result.winner()));
            games += 1;
        }
        (builder, games, errors)
    };
    let (mut builder, mut games, mut faults) = (empty.clone(), 0, 0);
    let entries = files::write(&options.out, |file| {
        options.files.process(work, |(part, count, errors)| {
            builder.absorb(part);
            (games, faults) = (games + count, faults + errors.len());
            errors.iter().for_each(output::warn);
            Ok(())
        })?;
        let mut book = std::mem::take(&mut builder).build();
        for other in &others {
            book = book.merge(other);
        }
        ensure!(!book.is_empty(), "no move of the {games} games qualifies, so no book was written");
        file.write_all(book.as_bytes())?;
        Ok(book.len())
    })?;

    if !files::is_standard_output(&options.out) {
        let summary = json!({ "games": games, "entries": entries });
        print(if style.json {
            summary.to_string()
        } else {
            format!("{entries} entries from {games} games")
        })?;
    }
    verdict(faults)
}
