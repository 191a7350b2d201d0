//! A game's moves as JSON, with all that is noted on them.

use std::iter;

use serde_json::{Value, json};
use tabiya::pgn::{Eval, GameTree, Node, Notes};

use crate::{output::Style, rules::AnyPosition};

pub(super) fn mainline<P: AnyPosition>(tree: &GameTree<P>, style: Style) -> Value {
    match tree.root().next() {
        Some(first) => line(first, tree.start_position().clone(), style),
        None => json!([]),
    }
}

/// One object for each move from `first` on, which is played in `position`. It recurses only as deep as
/// variations are nested, which the reader limits.
fn line<P: AnyPosition>(first: Node<'_, P>, mut position: P, style: Style) -> Value {
    let mut plies = Vec::new();
    for node in iter::once(first).chain(first.mainline()) {
        let mut ply = match node.chess_move() {
            Some(mv) => json!({ "uci": style.uci(mv), "san": position.san(mv).as_str() }),
            None => json!({ "uci": "0000", "san": "--" }),
        };
        add_notes(&mut ply, node.notes());
        let mut siblings = node.parent().into_iter().flat_map(Node::children);
        if siblings.next().is_some_and(|main| main.id() == node.id()) {
            add_list(
                &mut ply,
                "variations",
                siblings.map(|other| line(other, position.clone(), style)),
            );
        }
        node.apply_unchecked(&mut position);
        plies.push(ply);
    }
    plies.into()
}

fn add_notes(ply: &mut Value, notes: &Notes) {
    add_list(ply, "leading_comments", notes.leading_comments().iter().cloned());
    add_list(ply, "comments", notes.comments().iter().cloned());
    add_list(ply, "nags", notes.nags().iter().map(|nag| nag.number()));
    for (name, time) in [("clock", notes.clock()), ("time_spent", notes.time_spent())] {
        if let Some(time) = time {
            ply[name] = time.as_secs_f64().into();
        }
    }
    match notes.eval() {
        Some(Eval::Centipawns(centipawns)) => ply["eval"] = json!({ "cp": centipawns }),
        Some(Eval::Mate(moves)) => ply["eval"] = json!({ "mate": moves }),
        _ => {}
    }
}

/// An empty list is left out.
fn add_list(ply: &mut Value, name: &str, items: impl Iterator<Item: Into<Value>>) {
    let items: Vec<Value> = items.map(Into::into).collect();
    if !items.is_empty() {
        ply[name] = items.into();
    }
}
