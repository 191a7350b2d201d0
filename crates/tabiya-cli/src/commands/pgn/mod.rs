//! `tabiya pgn`

mod annotate;
mod check;
mod convert;

use anyhow::Result;
use serde_json::{Map, Value, json};
use tabiya::pgn::{GameTree, PgnError, PgnErrorKind, RawGame};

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
                let has_start = !matches!(
                    error.kind(),
                    PgnErrorKind::Position | PgnErrorKind::UnsupportedVariant
                );
                let message = error.to_string();
                Salvaged {
                    tree: PgnError::into_partial_game(error).filter(|_| has_start),
                    error: Some(message),
                }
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

/// The warning for a `FEN` tag whose board contradicts its rights.
fn dropped_rights(game: &RawGame<'_>) -> Option<String> {
    let (_, dropped) = game.start_position().ok().filter(|(_, dropped)| !dropped.is_empty())?;
    Some(format!(
        "game {}, line {}: {}",
        game.number(),
        game.line(),
        crate::position::dropped_rights(dropped)
    ))
}
