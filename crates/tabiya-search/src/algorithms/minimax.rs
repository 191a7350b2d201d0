//! Minimax, in its negamax form: a state is worth as much as its best move, and a move is worth
//! minus what the opponent can then get.

use crate::{
    Score,
    context::{Context, Parts, Stopped, Window},
};

pub(super) fn search<P: Parts>(
    cx: &mut Context<'_, P>,
    state: &P::Game,
    depth: u32,
) -> Result<Score, Stopped> {
    if let Some(score) = cx.open(state, depth, Window::FULL)? {
        return Ok(score);
    }
    let mut best = -Score::INFINITY;
    while let Some(mv) = cx.next_move() {
        let score =
            cx.descend(state, mv, Window::FULL, |cx, child, _| search(cx, child, depth - 1))?;
        if score > best {
            best = score;
            cx.prefer(mv);
        }
    }
    Ok(cx.close(state, depth, Window::FULL, best))
}
