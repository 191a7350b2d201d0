//! Quiescence search. A leaf in the middle of an exchange would be misjudged, so noisy moves are
//! followed until none is left. A player may always decline them and "stand pat" on the evaluation.

use crate::{
    Score,
    context::{Context, Parts, Stopped, Window},
};

/// Noisy moves are followed no further than this past the horizon.
const MAX_PLIES: u32 = 16;

impl<P: Parts> Context<'_, P> {
    #[inline]
    pub(crate) fn quiesce(&mut self, state: &P::Game, window: Window) -> Result<Score, Stopped> {
        search(self, state, MAX_PLIES, window)
    }
}

fn search<P: Parts>(
    cx: &mut Context<'_, P>,
    state: &P::Game,
    plies: u32,
    window: Window,
) -> Result<Score, Stopped> {
    let mut best = cx.evaluate(state);
    let Window { mut alpha, beta } = window;
    if best >= beta || plies == 0 {
        return Ok(best);
    }
    alpha = alpha.max(best);
    cx.list_noisy_moves(state);
    while let Some(mv) = cx.next_move() {
        let score = cx.descend(state, mv, Window { alpha, beta }, |cx, child, window| {
            cx.final_score(child).map_or_else(|| search(cx, child, plies - 1, window), Ok)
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
    Ok(best)
}
