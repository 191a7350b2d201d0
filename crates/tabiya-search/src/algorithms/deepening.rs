//! Iterative deepening and aspiration windows, around any depth-first algorithm.
//!
//! Searching depth 1, then 2, and so on sounds wasteful, but the last depth outweighs all before
//! it. In return there is always an answer when time runs out, and each depth orders the next.

use super::mtdf;
use crate::{
    Algorithm, Score, ScoreKind, Technique,
    context::{Context, Parts, Stopped, Window},
};

/// How far from the last score the first window reaches, each way.
const ASPIRATION: i32 = 30;

pub(super) fn search<P: Parts>(cx: &mut Context<'_, P>, root: &P::Game, algorithm: Algorithm) {
    let last = cx.max_depth();
    let step = if cx.uses(Technique::DoubleSteps) { 2 } else { 1 };
    let first = if cx.uses(Technique::IterativeDeepening) {
        1 + last.saturating_sub(1) % step
    } else {
        last
    };
    let mut previous = None;
    for depth in (first..=last).step_by(step as usize) {
        let guesses_before = cx.guesses;
        let result = match (algorithm, previous) {
            (Algorithm::Mtdf, _) => mtdf::search(cx, root, depth, previous.unwrap_or(Score::ZERO)),
            (_, Some(guess))
                if cx.uses(Technique::AspirationWindows) && algorithm != Algorithm::Minimax =>
            {
                aspirate(cx, root, algorithm, depth, guess)
            }
            _ => algorithm.pass(cx, root, depth, Window::FULL),
        };
        let Ok(score) = result else { return cx.salvage() };
        // A line that leaves out replies proves nothing, so its win is only the best of estimates.
        let is_proof = algorithm.is_exact() || score == Score::win_in(1);
        let score = if is_proof { score } else { Score::centipawns(score.to_raw()) };
        cx.complete_depth(root, depth, score);
        previous = Some(score);

        // Deeper search changes nothing once every line has reached the end of the game, or the
        // game is decided within the depth.
        let is_decided = matches!(score.kind(), ScoreKind::Win { plies } | ScoreKind::Loss { plies } if plies <= depth);
        if cx.guesses == guesses_before || is_decided {
            return;
        }
    }
}

/// Bets that the score is near the last one. A narrow window cuts off more; if the score falls
/// outside it, that side is opened and the search repeated.
fn aspirate<P: Parts>(
    cx: &mut Context<'_, P>,
    root: &P::Game,
    algorithm: Algorithm,
    depth: u32,
    guess: Score,
) -> Result<Score, Stopped> {
    let mut window = Window { alpha: guess.offset(-ASPIRATION), beta: guess.offset(ASPIRATION) };
    loop {
        let score = algorithm.pass(cx, root, depth, window)?;
        if score <= window.alpha {
            window.alpha = -Score::INFINITY;
        } else if score >= window.beta {
            window.beta = Score::INFINITY;
        } else {
            return Ok(score);
        }
    }
}
