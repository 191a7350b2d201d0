//! What the `pgn` commands make of a game that may have faults.

use serde_json::{Map, Value, json};
use tabiya::{
    GameResult,
    pgn::{GameTree, RawGame},
    variant::Variant,
};

use super::json;
use crate::{output::Style, position::dropped_rights, rules::AnyPosition};

/// Whether a game needs the types of the variants. Those of standard chess are faster.
pub(super) fn is_variant(game: &RawGame<'_>) -> bool {
    game.tag("Variant").is_some_and(|name| name.parse() != Ok(Variant::Chess))
}

/// A game as far as it could be read.
pub(super) struct Salvaged<P: AnyPosition> {
    /// `None` if not even its first position is known.
    pub(super) tree: Option<GameTree<P>>,
    pub(super) error: Option<String>,
}

impl<P: AnyPosition> Salvaged<P> {
    pub(super) fn of(game: &RawGame<'_>) -> Salvaged<P> {
        match game.to_tree_as() {
            Ok(tree) => Salvaged { tree: Some(tree), error: None },
            Err(error) => {
                Salvaged { error: Some(error.to_string()), tree: error.into_partial_game_as() }
            }
        }
    }

    /// A game that was cut short says so. One of an unknown variant is copied as it is.
    pub(super) fn into_pgn(self, game: &RawGame<'_>) -> String {
        let Some(mut tree) = self.tree else {
            return format!("{}\n\n", game.text().decode().trim_end());
        };
        if let Some((error, notes)) = self.error.zip(tree.notes_mut(tree.end().id()).ok()) {
            let _ = notes.add_comment(&format!("Incomplete: {error}"));
        }
        format!("{tree}\n")
    }

    pub(super) fn to_json(&self, game: &RawGame<'_>, style: Style) -> Value {
        let tags: Map<_, _> =
            game.tags().map(|tag| (tag.name().to_string(), tag.value().into())).collect();
        let line = self.tree.iter().flat_map(GameTree::mainline);
        let moves: Vec<_> = line
            .map(|node| node.chess_move().map_or("0000".to_owned(), |mv| style.uci(mv)))
            .collect();
        let fen = self.tree.as_ref().map(|tree| tree.end().position().to_string());
        json!({ "number": game.number(), "tags": tags, "moves": moves, "fen": fen, "error": self.error })
    }

    /// As [`to_json`](Self::to_json), with the comments, clocks, evaluations and variations.
    pub(super) fn to_full_json(&self, game: &RawGame<'_>, style: Style) -> Value {
        let mut object = self.to_json(game, style);
        if let Some(tree) = &self.tree {
            object["comments"] = tree.root().notes().comments().into();
            object["mainline"] = json::mainline(tree, style);
        }
        object
    }

    /// The warnings, and then the error.
    pub(super) fn messages(&self, game: &RawGame<'_>) -> Vec<String> {
        let end =
            self.tree.as_ref().filter(|_| self.error.is_none()).map(|tree| tree.end().position());
        let mut messages = oddities(game, end.as_ref());
        messages.extend(self.error.clone());
        messages
    }
}

/// Warnings about what a game says twice and differently. `end` is its last position, if that is known.
pub(super) fn oddities<P: AnyPosition>(game: &RawGame<'_>, end: Option<&P>) -> Vec<String> {
    let mut messages = Vec::new();
    if !game.dropped_rights_as::<P>().is_empty() {
        messages.push(dropped_rights(game.dropped_rights_as::<P>()));
    }
    if let Some(result) = game.result() {
        let text = game.text().as_bytes().trim_ascii_end();
        let mark =
            ["1-0", "0-1", "1/2-1/2"].into_iter().find(|mark| text.ends_with(mark.as_bytes()));
        if let Some(mark) = mark.filter(|&mark| mark != result.as_str()) {
            messages.push(format!(
                "the Result tag says {result} and the moves end in {mark}; taking the tag"
            ));
        }
        match end.filter(|end| !end.has_legal_moves()) {
            Some(end) if end.standard().is_none() => {
                let outcome = end.ending().filter(|outcome| outcome.result() != result);
                messages.extend(outcome.map(|outcome| {
                    format!("the result is {result}, but the last position is: {outcome}")
                }));
            }
            Some(end) if end.is_check() && result != GameResult::win_for(!end.turn()) => {
                messages.push(format!("the result is {result}, but {} is checkmated", end.turn()));
            }
            Some(end) if !end.is_check() && result != GameResult::Draw => {
                messages.push(format!("the result is {result}, but {} is stalemated", end.turn()));
            }
            _ => {}
        }
    }
    let place = |message| format!("game {}, line {}: {message}", game.number(), game.line());
    messages.into_iter().map(place).collect()
}
