//! Whether two records are of one game.

use tabiya_pgn::Date;

use super::names::{self, Name};
use crate::{
    error::Result,
    record::{Record, Text},
};

/// From this many plies on, two games seldom have the same moves by chance.
pub(super) const LONG_GAME: usize = 40;

/// They must have the same moves, and nothing in their tags may say that they are two games. A long game may have
/// the names transcribed in another way, and a date that is off by up to a year.
pub(super) fn is_same_game(a: &Record, b: &Record) -> Result<bool> {
    if (&a.play, &a.text) == (&b.play, &b.text) {
        return Ok(true);
    }
    let (play, other) = (a.play()?, b.play()?);
    let results_differ = play.result().zip(other.result()).is_some_and(|(a, b)| a != b);
    if (play.start, play.codes) != (other.start, other.codes) || results_differ {
        return Ok(false);
    }
    let (is_long, a, b) = (play.codes.len() >= LONG_GAME, a.text()?, b.text()?);
    if are_told_apart(&a, &b) || !dates_fit(&a, &b, is_long) {
        return Ok(false);
    }
    let players = ["White", "Black"].map(|tag| (Name::new(a.tag(tag)), Name::new(b.tag(tag))));
    // Without players they may be two chapters of a study.
    let has_players = players.iter().any(|(name, _)| name.is_known());
    let players_fit = players.iter().all(|(a, b)| a.fits(b) || is_long && a.resembles(b));
    Ok(has_players && players_fit && (is_long || places_fit(&a, &b)))
}

fn is_known(value: &str) -> bool {
    !matches!(value.trim(), "" | "?" | "-")
}

/// By their rounds, their times of day, or their pages on a site.
fn are_told_apart(a: &Text<'_>, b: &Text<'_>) -> bool {
    let both = |tag| {
        Some((a.tag(tag).trim(), b.tag(tag).trim())).filter(|&(a, b)| is_known(a) && is_known(b))
    };
    let differ = |(a, b): (&str, &str)| a != b;
    // Round 6.1 is a game of round 6.
    let rounds_differ = |(a, b): (&str, &str)| {
        a.split('.')
            .zip(b.split('.'))
            .any(|(a, b)| a.trim_start_matches('0') != b.trim_start_matches('0'))
    };
    both("Round").is_some_and(rounds_differ) && a.tag("Event") == b.tag("Event")
        || ["UTCTime", "GameId", "Link"].into_iter().filter_map(both).any(differ)
        || both("Site")
            .is_some_and(|(a, b)| a.starts_with("http") && b.starts_with("http") && a != b)
}

fn dates_fit(a: &Text<'_>, b: &Text<'_>, is_long: bool) -> bool {
    let date = |text: &Text<'_>| {
        ["Date", "UTCDate"].into_iter().find_map(|tag| text.tag(tag).parse::<Date>().ok())
    };
    let agree = |a: Option<u8>, b: Option<u8>| a.zip(b).is_none_or(|(a, b)| a == b);
    date(a).zip(date(b)).is_none_or(|(a, b)| match is_long {
        true => a.year().abs_diff(b.year()) <= 1,
        false => a.year() == b.year() && agree(a.month(), b.month()) && agree(a.day(), b.day()),
    })
}

/// The same two players may draw by the same few moves in two tournaments of one year.
fn places_fit(a: &Text<'_>, b: &Text<'_>) -> bool {
    let words =
        |text: &Text<'_>| names::words(&format!("{} {}", text.tag("Event"), text.tag("Site")));
    let (a, b) = (words(a), words(b));
    a.is_empty() || b.is_empty() || a.iter().any(|word| b.contains(word))
}
