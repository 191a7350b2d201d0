//! Warnings about a game that has no fault.

use tabiya::{GameResult, pgn::RawGame};

use crate::{position::dropped_rights, rules::AnyPosition};

/// Warnings about what a game says twice and differently. `end` is its last position, if that is known.
pub(crate) fn oddities<P: AnyPosition>(game: &RawGame<'_>, end: Option<&P>) -> Vec<String> {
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
