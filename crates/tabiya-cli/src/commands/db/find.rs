//! `tabiya db find`, and the commands that do something else with the games found.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use tabiya::database::{Database, GameId, Query, StoredGame};

use super::selection::Selection;
use crate::{
    book_recipe::BookRecipe,
    export::{Export, Salvaged},
    files,
    output::{self, Style, print},
};

/// So many games are decoded on all cores at a time.
const CHUNK: usize = 1_024;

#[derive(clap::Args)]
struct Games {
    #[command(flatten)]
    selection: Selection,
    /// Takes only the games with these numbers
    #[arg(long, value_delimiter = ',', value_name = "N,...")]
    number: Vec<u32>,
}

/// Lists games, or with --to writes them whole
#[derive(clap::Args)]
pub(crate) struct Find {
    #[command(flatten)]
    games: Games,
    /// Stops after so many games
    #[arg(long)]
    limit: Option<usize>,
    /// Prints only how many games there are
    #[arg(long, conflicts_with_all = ["to", "out"])]
    count: bool,
    #[command(flatten)]
    export: Export,
}

/// Makes a Polyglot book from games
#[derive(clap::Args)]
pub(crate) struct Book {
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    recipe: BookRecipe,
}

/// Deletes games. `db find` with the same flags shows which
#[derive(clap::Args)]
pub(crate) struct Delete {
    #[command(flatten)]
    games: Games,
}

impl Games {
    fn find(&self) -> Result<(Database, Vec<GameId>)> {
        let (database, query) = self.selection.open()?;
        let mut ids = database.find(&query)?;
        ids.retain(|id| self.number.is_empty() || self.number.contains(&id.number()));
        Ok((database, ids))
    }
}

/// A game in one line.
pub(super) fn heading(game: &StoredGame) -> String {
    let tag = |name| game.tag(name).unwrap_or("?");
    let result = game.result().map_or("*", |result| result.as_str());
    output::plain(&format!(
        "{:>8}  {} – {}, {result}, {}, {}",
        game.id(),
        tag("White"),
        tag("Black"),
        tag("Event"),
        tag("Date")
    ))
}

/// Runs `work` on each game on all cores, and hands its results to `collect` in order.
fn process<T: Send>(
    database: &Database,
    ids: &[GameId],
    work: impl Fn(&StoredGame) -> Result<T> + Sync,
    mut collect: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    ids.chunks(CHUNK).try_for_each(|ids| {
        let games = database.games(ids.iter().copied()).collect::<Result<Vec<_>, _>>()?;
        games
            .par_iter()
            .map(&work)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .try_for_each(&mut collect)
    })
}

pub(super) fn find(options: &Find, style: Style) -> Result<()> {
    files::protect(&options.games.selection.database, &options.export.out)?;
    let (database, mut ids) = options.games.find()?;
    ids.truncate(options.limit.unwrap_or(usize::MAX));
    if options.count {
        return if style.json { print(json!({ "games": ids.len() })) } else { print(ids.len()) };
    }
    if ids.is_empty() {
        output::warn("no game was found");
    }
    if !options.export.is_chosen(style) {
        return database.games(ids).try_for_each(|game| print(heading(&game?)));
    }
    let convert = |game: &StoredGame| Ok(options.export.convert(Salvaged::of_stored(game)?, style));
    options.export.write(style, |write| process(&database, &ids, convert, write))
}

pub(super) fn book(options: &Book, style: Style) -> Result<()> {
    files::protect(&options.games.selection.database, &options.recipe.out)?;
    let (empty, (database, ids)) = (options.recipe.builder()?, options.games.find()?);
    let tally = |game: &StoredGame| {
        let (mut builder, tree) = (empty.clone(), game.to_tree()?);
        let moves = tree.mainline().map_while(|node| node.chess_move());
        builder.add_game(
            tree.start_position(),
            moves,
            game.result().and_then(|result| result.winner()),
        );
        Ok(builder)
    };
    options.recipe.write(style, |add| process(&database, &ids, tally, |builder| add(builder, 1)))
}

pub(super) fn delete(options: &Delete, style: Style) -> Result<()> {
    let is_chosen =
        !options.games.number.is_empty() || options.games.selection.open()?.1 != Query::new();
    ensure!(is_chosen, "say which games to delete, with --number, --where or another flag");
    let (mut database, ids) = options.games.find()?;
    let deleted = database.delete(ids)?;
    if style.json {
        print(json!({ "deleted": deleted }))
    } else {
        print(format_args!("{deleted} games deleted"))
    }
}
