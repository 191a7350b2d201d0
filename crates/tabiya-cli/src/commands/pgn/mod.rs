//! `tabiya pgn`

mod annotate;
mod check;
mod convert;

use anyhow::Result;
use serde_json::{Map, Value, json};
use tabiya::pgn::{GameTree, RawGame};

use crate::output::Style;

/// Checks, converts and annotates games
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(check::Options),
    Convert(convert::Options),
    Annotate(annotate::Options),
}

pub(crate) fn run(command: &Command, style: Style) -> Result<()> {
    match command {
        Command::Check(options) => check::run(options, style),
        Command::Convert(options) => convert::run(options, style),
        Command::Annotate(options) => annotate::run(options, style),
    }
}

/// A game as far as it could be read.
struct Salvaged {
    /// `None` if not even its first position is known.
    tree: Option<GameTree>,
    error: Option<String>,
}

impl Salvaged {
    fn of(game: &RawGame<'_>) -> Salvaged {
        match game.to_tree() {
            Ok(tree) => Salvaged { tree: Some(tree), error: None },
            Err(error) => {
                Salvaged { error: Some(error.to_string()), tree: error.into_partial_game() }
            }
        }
    }

    /// A game that was cut short says so. One that is not chess is copied as it is.
    fn into_pgn(self, game: &RawGame<'_>) -> String {
        let Some(mut tree) = self.tree else {
            return format!("{}\n\n", game.text().decode().trim_end());
        };
        if let Some((error, notes)) = self.error.zip(tree.notes_mut(tree.end().id()).ok()) {
            let _ = notes.add_comment(&format!("Incomplete: {error}"));
        }
        format!("{tree}\n")
    }

    fn to_json(&self, game: &RawGame<'_>, style: Style) -> Value {
        let tags: Map<_, _> =
            game.tags().map(|tag| (tag.name().to_string(), tag.value().into())).collect();
        let line = self.tree.iter().flat_map(GameTree::mainline);
        let moves: Vec<_> = line
            .map(|node| node.chess_move().map_or("0000".to_owned(), |mv| style.uci(mv)))
            .collect();
        let fen = self.tree.as_ref().map(|tree| tree.end().position().to_string());
        json!({ "number": game.number(), "tags": tags, "moves": moves, "fen": fen, "error": self.error })
    }
}

/// Warnings about what a game says twice and differently.
fn oddities(game: &RawGame<'_>) -> impl Iterator<Item = String> {
    let dropped = Some(game.dropped_rights()).filter(|it| !it.is_empty());
    let text = game.text().as_bytes().trim_ascii_end();
    let mark = ["1-0", "0-1", "1/2-1/2"].into_iter().find(|mark| text.ends_with(mark.as_bytes()));
    let results = game.result().zip(mark).filter(|(tag, mark)| tag.as_str() != *mark);
    let results = results.map(|(tag, mark)| {
        format!("the Result tag says {tag} and the moves end in {mark}; taking the tag")
    });
    let messages = dropped.map(crate::position::dropped_rights).into_iter().chain(results);
    messages.map(|message| format!("game {}, line {}: {message}", game.number(), game.line()))
}
