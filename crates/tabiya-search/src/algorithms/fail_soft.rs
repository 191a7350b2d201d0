//! Alpha-beta, fail-soft. It visits the same states as the fail-hard form, but returns the best
//! score that it saw even if that is outside the window. The tighter bound helps whoever searches
//! the state again: the table, an aspiration window, or MTD(f).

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
    if let Some(score) = cx.open(state, depth, window)? {
        return Ok(score);
    }
    let Window { mut alpha, beta } = window;
    let mut best = -Score::INFINITY;
    while let Some(mv) = cx.next_move() {
        let score = cx.descend(state, mv, Window { alpha, beta }, |cx, child, window| {
            search(cx, child, depth - 1, window)
        })?;
        best = best.max(score);
        if score > alpha {
            alpha = score;
            cx.prefer(mv);
        }
        if alpha >= beta {
            break;
        }
    }
    Ok(cx.close(state, depth, window, best))
}
