//! Ends a game early once the engines' scores leave no doubt about its result.

use tabiya::{Color, GameResult};

/// A game is won after this many plies in a row at `WINNING_SCORE` or more.
const WINNING_PLIES: usize = 6;
const WINNING_SCORE: i32 = 1_000;
/// A game is drawn after this many plies in a row within `LEVEL_SCORE`, once it is `EARLIEST_DRAW`
/// plies old.
const LEVEL_PLIES: usize = 14;
const LEVEL_SCORE: i32 = 10;
const EARLIEST_DRAW: usize = 70;

/// The result that these scores settle. They are in centipawns for White, one for each ply.
pub(crate) fn adjudicate(white_scores: &[i32]) -> Option<GameResult> {
    let has_held = |plies: usize, test: fn(i32) -> bool| {
        white_scores.len() >= plies
            && white_scores.iter().rev().take(plies).all(|&score| test(score))
    };
    if has_held(WINNING_PLIES, |score| score >= WINNING_SCORE) {
        Some(GameResult::win_for(Color::White))
    } else if has_held(WINNING_PLIES, |score| score <= -WINNING_SCORE) {
        Some(GameResult::win_for(Color::Black))
    } else if white_scores.len() >= EARLIEST_DRAW
        && has_held(LEVEL_PLIES, |score| score.abs() <= LEVEL_SCORE)
    {
        Some(GameResult::Draw)
    } else {
        None
    }
}
