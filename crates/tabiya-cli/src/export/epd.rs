//! A game's positions as EPD.

use tabiya::{Position, pgn::Epd, variant::Variant};

use super::Salvaged;
use crate::rules::AnyPosition;

/// Each line names the game, and has its result as `c9` and any move that followed as `sm`.
pub(super) fn lines<P: AnyPosition>(game: &Salvaged<P>, all_positions: bool) -> String {
    let Some(tree) = &game.tree else { return String::new() };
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
                [("c9", result), ("id", Some(format!("game {}", game.number))), ("sm", next)];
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
    game: &Salvaged<impl AnyPosition>,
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
