//! Principal variation search, or NegaScout. If moves are well ordered the first is the best, and
//! the others need only be shown to be no better. A null window shows that cheaply; a move that
//! turns out better after all is searched again.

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
    let deeper =
        |cx: &mut Context<'_, P>, child: &P::Game, window| search(cx, child, depth - 1, window);
    let Window { mut alpha, beta } = window;
    let mut best = -Score::INFINITY;
    while let Some(mv) = cx.next_move() {
        // Just above the leaves a null window saves nothing.
        let is_scouted = best > -Score::INFINITY && depth > 1;
        let first_window = if is_scouted { Window::above(alpha) } else { Window { alpha, beta } };
        let mut score = cx.descend(state, mv, first_window, deeper)?;
        if is_scouted && alpha < score && score < beta {
            score = cx.descend(state, mv, Window { alpha, beta }, deeper)?;
        }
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
