//! Flat Monte Carlo: play random games after each move, and take the move that wins most. It needs
//! no evaluator, but it expects the opponent to play at random too.

use alloc::{vec, vec::Vec};

use super::playout;
use crate::{
    GameState,
    context::{Context, Parts},
};

pub(super) fn search<P: Parts>(cx: &mut Context<'_, P>, root: &P::Game) {
    let mut moves = Vec::new();
    root.moves(&mut moves);
    // For each move, its games and the sum of their rewards.
    let mut results = vec![(0.0, 0.0); moves.len()];
    for index in (0..moves.len()).cycle() {
        let mut child = root.clone();
        child.play(moves[index]);
        let Ok(reward) = playout::play(cx, child) else { break };
        results[index] = (results[index].0 + 1.0, results[index].1 + f64::from(reward));
    }

    let tried = moves.into_iter().zip(results).filter(|(_, (games, _))| *games > 0.0);
    let scored =
        tried.map(|(mv, (games, sum))| (mv, playout::score(root, mv, (sum / games) as f32)));
    if let Some((mv, score)) = scored.max_by_key(|&(_, score)| score) {
        cx.answer(vec![mv], score, Some(1));
    }
}
