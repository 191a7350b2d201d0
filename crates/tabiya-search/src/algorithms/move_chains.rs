//! Dynamic move chains, after Kieran Greer. The line that made a move good is remembered under that
//! move alone. Where the move comes up again and the line is legal, only the line is followed, and
//! the search goes on from its end. That is a gamble: the opponent's other replies are never seen.

use alloc::{vec, vec::Vec};

use crate::{
    GameState, Score,
    context::{Context, Parts, Stopped, Window},
    heuristics::slot,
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
        let place = slot(mv, cx.is_root_player(state));
        // At the root every move gets a real search, or no depth would find anything new.
        let mut chain = if cx.ply() == 0 { Vec::new() } else { cx.chains.0[place].clone() };
        chain.truncate(depth as usize);
        if chain.first() != Some(&mv) || !is_legal(state, &chain) {
            chain = vec![mv];
        }

        let score = follow(cx, state, &chain, depth, Window { alpha, beta })?;
        if score > best {
            best = score;
            cx.prefer(mv);
        }
        if score > alpha {
            alpha = score;
            cx.chains.0[place] = cx.line().to_vec();
        }
        if alpha >= beta {
            break;
        }
    }
    Ok(cx.close(state, depth, window, best))
}

fn follow<P: Parts>(
    cx: &mut Context<'_, P>,
    state: &P::Game,
    chain: &[<P::Game as GameState>::Move],
    depth: u32,
    window: Window,
) -> Result<Score, Stopped> {
    cx.descend(state, chain[0], window, |cx, child, window| match chain.get(1) {
        None => search(cx, child, depth - 1, window),
        Some(&next) => {
            let score = follow(cx, child, &chain[1..], depth - 1, window)?;
            cx.prefer(next);
            Ok(score)
        }
    })
}

fn is_legal<G: GameState>(state: &G, line: &[G::Move]) -> bool {
    let (mut state, mut moves) = (state.clone(), Vec::new());
    line.windows(2).all(|pair| {
        state.play(pair[0]);
        moves.clear();
        state.outcome().is_none() && {
            state.moves(&mut moves);
            moves.contains(&pair[1])
        }
    })
}
