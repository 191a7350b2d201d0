//! Ends a game early once the engine's scores leave no doubt about its result.

use std::cmp::Ordering;

use tabiya::GameResult;
use tabiya_internal::contest;

/// The result that these scores settle. They are in centipawns for White, one for each ply.
pub(crate) fn adjudicate(white_scores: &[i32]) -> Option<GameResult> {
    contest::adjudicate(white_scores).map(|standing| match standing {
        Ordering::Greater => GameResult::win_for(tabiya::Color::White),
        Ordering::Equal => GameResult::Draw,
        Ordering::Less => GameResult::win_for(tabiya::Color::Black),
    })
}
