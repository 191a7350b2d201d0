//! Alpha-beta, fail-hard. Alpha is what the mover is sure of already, and beta what the opponent
//! is. Once a move reaches beta the opponent will avoid this state, so its other moves do not
//! matter. The score that is returned never leaves the window.

use crate::{
    Score,
    context::{Context, Parts, Stopped, Window},
};

pub(super) fn search<P: Parts>(
    cx: &mut Context<'_, P>,
    state: &P::Game,
    depth: u32,
    window: Window,
) -> Result<Score, Stopped> {
    let Window { mut alpha, beta } = window;
    if let Some(score) = cx.open(state, depth, window)? {
        return Ok(score.clamp(alpha, beta));
    }
    while let Some(mv) = cx.next_move() {
        let score = cx.descend(state, mv, Window { alpha, beta }, |cx, child, window| {
            search(cx, child, depth - 1, window)
        })?;
        if score > alpha {
            alpha = score;
            cx.prefer(mv);
        }
        if alpha >= beta {
            break;
        }
    }
    Ok(cx.close(state, depth, window, alpha))
}
