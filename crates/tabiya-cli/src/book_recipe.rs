//! The flags of the commands that make a book, and writing it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::book::{Book, BookBuilder, BookWriter};

use crate::{
    files, input,
    output::{self, Style, print},
};

/// The word that stands for the built-in book in the place of a file.
const BUILT_IN: &str = "built-in";
const NO_SCRATCH: &str = "cannot write a temporary file; TMPDIR chooses its folder";

#[derive(clap::Args)]
pub(crate) struct BookRecipe {
    /// The book to write
    #[arg(long, short, value_name = "FILE")]
    pub(crate) out: PathBuf,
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

pub(crate) fn open(path: &Path) -> Result<Book> {
    match path.to_str() {
        Some(BUILT_IN) => Ok(Book::built_in()),
        _ => Book::from_bytes(input::read(path, Book::MAX_FILE_LEN)?)
            .with_context(|| path.display().to_string()),
    }
}

impl BookRecipe {
    pub(crate) fn builder(&self) -> Result<BookBuilder> {
        ensure!(self.points.len() == 3, "--points takes three numbers, such as 2,1,0");
        let builder = BookBuilder::new().with_depth(self.depth).with_min_count(self.min_count);
        Ok(builder.with_points(self.points[0], self.points[1], self.points[2]))
    }

    /// Writes the book, and a summary. `gather` hands over builders, each with its number of games.
    pub(crate) fn write(
        &self,
        style: Style,
        gather: impl FnOnce(&mut dyn FnMut(BookBuilder, u64) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let others: Vec<_> = self.merge.iter().map(|path| open(path)).collect::<Result<_>>()?;
        let (mut writer, mut games) =
            (BookWriter::new(self.builder()?, tempfile::tempfile().context(NO_SCRATCH)?), 0);
        let entries = files::write(&self.out, |file| {
            gather(&mut |part, count| {
                games += count;
                writer.absorb(part).context(NO_SCRATCH)
            })?;
            let entries = writer.finish(&others, file)?;
            ensure!(entries > 0, "no move of the {games} games qualifies, so no book was written");
            Ok(entries)
        })?;

        if entries > Book::MAX_FILE_LEN / 16 {
            output::warn(
                "Tabiya cannot open a book of over 1 GiB; a higher --min-count makes it smaller",
            );
        }
        match style.json {
            _ if files::is_standard_output(&self.out) => Ok(()),
            true => print(json!({ "games": games, "entries": entries })),
            false => print(format_args!("{entries} entries from {games} games")),
        }
    }
}
