//! Random games, by which the Monte Carlo methods judge a state.

use crate::{
    GameState, Score, Verdict,
    context::{Context, Parts, Stopped},
    score::REWARD_SCALE,
};

/// A game that is not over after this many plies is judged by the evaluator.
const MAX_PLIES: u32 = 200;

/// Plays random moves, and returns the root player's reward: from -1 for a loss to 1 for a win.
pub(super) fn play<P: Parts>(cx: &mut Context<'_, P>, mut state: P::Game) -> Result<f32, Stopped> {
    cx.count_leaf();
    for _ in 0..MAX_PLIES {
        cx.count_node()?;
        if let Some(verdict) = state.outcome() {
            return Ok(verdict.score(cx.root_player, 0).to_reward());
        }
        let Some(mv) = cx.random_move(&state) else { break };
        state.play(mv);
    }
    let reward = (cx.evaluate_afresh(&state).to_raw() as f32 / REWARD_SCALE).clamp(-1.0, 1.0);
    Ok(if cx.is_root_player(&state) { reward } else { -reward })
}

/// The score for a move with this mean reward. Only a win at once is known for sure.
pub(super) fn score<G: GameState>(root: &G, mv: G::Move, mean: f32) -> Score {
    let mut child = root.clone();
    child.play(mv);
    if child.outcome() == Some(Verdict::Win(root.player())) {
        Score::win_in(1)
    } else {
        Score::centipawns((mean * REWARD_SCALE) as i32)
    }
}
