//! What the commands make of a game that may have faults.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tabiya::{
    Position,
    database::StoredGame,
    pgn::{GameTree, RawGame},
    variant::Variant,
};

use super::{json, oddities};
use crate::{output::Style, rules::AnyPosition};

/// Whether a game needs the types of the variants. Those of standard chess are faster.
pub(crate) fn is_variant(game: &RawGame<'_>) -> bool {
    game.tag("Variant").is_some_and(|name| name.parse() != Ok(Variant::Chess))
}

/// A game as far as it could be read.
pub(crate) struct Salvaged<P: AnyPosition> {
    /// Its place in its file or database.
    pub(super) number: u64,
    /// As the file has them.
    pub(super) tags: Vec<(String, String)>,
    /// `None` if not even its first position is known.
    pub(crate) tree: Option<GameTree<P>>,
    /// Its text, if there is no tree.
    original: String,
    pub(crate) error: Option<String>,
}

impl Salvaged<Position> {
    pub(crate) fn of_stored(game: &StoredGame) -> Result<Salvaged<Position>> {
        let tags = game.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let (number, tree) = (game.id().number().into(), Some(game.to_tree()?));
        Ok(Salvaged { number, tags, tree, original: String::new(), error: None })
    }
}

impl<P: AnyPosition> Salvaged<P> {
    pub(crate) fn of(game: &RawGame<'_>) -> Salvaged<P> {
        let (error, tree) = match game.to_tree_as() {
            Ok(tree) => (None, Some(tree)),
            Err(error) => (Some(error.to_string()), error.into_partial_game_as()),
        };
        let tags =
            game.tags().map(|tag| (tag.name().to_string(), tag.value().into_owned())).collect();
        let original = if tree.is_none() { game.text().to_string() } else { String::new() };
        Salvaged { number: game.number(), tags, tree, original, error }
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|tag| tag.0 == name).map(|tag| tag.1.as_str())
    }

    /// A game that was cut short says so. One of an unknown variant is copied as it is.
    pub(crate) fn into_pgn(self) -> String {
        let Some(mut tree) = self.tree else { return format!("{}\n\n", self.original.trim_end()) };
        if let Some(error) = self.error
            && let Ok(notes) = tree.notes_mut(tree.end().id())
        {
            let _ = notes.add_comment(&format!("Incomplete: {error}"));
        }
        format!("{tree}\n")
    }

    pub(super) fn tags_as_json(&self) -> Map<String, Value> {
        self.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect()
    }

    pub(crate) fn to_json(&self, style: Style) -> Value {
        let line = self.tree.iter().flat_map(GameTree::mainline);
        let moves: Vec<_> = line
            .map(|node| node.chess_move().map_or("0000".to_owned(), |mv| style.uci(mv)))
            .collect();
        let fen = self.tree.as_ref().map(|tree| tree.end().position().to_string());
        json!({ "number": self.number, "tags": self.tags_as_json(), "moves": moves, "fen": fen, "error": self.error })
    }

    /// As [`to_json`](Self::to_json), with the comments, clocks, evaluations and variations.
    pub(crate) fn to_full_json(&self, style: Style) -> Value {
        let mut object = self.to_json(style);
        if let Some(tree) = &self.tree {
            object["comments"] = tree.root().notes().comments().into();
            object["mainline"] = json::mainline(tree, style);
        }
        object
    }

    /// The warnings, and then the error.
    pub(crate) fn messages(&self, game: &RawGame<'_>) -> Vec<String> {
        let end =
            self.tree.as_ref().filter(|_| self.error.is_none()).map(|tree| tree.end().position());
        let mut messages = oddities(game, end.as_ref());
        messages.extend(self.error.clone());
        messages
    }
}
