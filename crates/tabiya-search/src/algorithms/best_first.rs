//! Best-first minimax, by Korf and Chickering. The whole tree is kept, and the leaf that decides the
//! root's score is always the next to be expanded. It goes very deep along lines that look good,
//! and never returns to one that looked bad at first sight.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{
    GameState, Score,
    context::{Context, Parts, Stopped, Window},
};

struct Node<Move> {
    mv: Option<Move>,
    /// For the player who made the move.
    score: Score,
    children: Range<usize>,
}

pub(super) fn search<P: Parts>(cx: &mut Context<'_, P>, root: &P::Game) {
    let mut tree = vec![Node { mv: None, score: Score::ZERO, children: 0..0 }];
    let (mut depth, mut is_growing) = (0, true);
    while is_growing && tree.len() < cx.memory {
        let (size, max_depth) = (tree.len(), cx.max_depth());
        cx.begin_pass(Window::FULL);
        let Ok(score) = expand(cx, &mut tree, 0, root, max_depth) else { return };
        cx.end_pass(Window::FULL, score);
        // It ends when the best line reaches the end of the game, or the limit of depth.
        is_growing = tree.len() > size;

        let best_line =
            core::iter::successors(best_child(&tree, 0), |&node| best_child(&tree, node));
        let line: Vec<_> = best_line.filter_map(|node| tree[node].mv).collect();
        let is_deeper = line.len() > depth;
        depth = depth.max(line.len());
        cx.answer(line, score, is_deeper.then_some(depth as u32));
    }
}

/// Walks down the best line, expands its leaf, and returns the new score of `node`.
fn expand<P: Parts>(
    cx: &mut Context<'_, P>,
    tree: &mut Vec<Node<<P::Game as GameState>::Move>>,
    node: usize,
    state: &P::Game,
    depth: u32,
) -> Result<Score, Stopped> {
    if let Some((best, mv)) = best_child(tree, node).and_then(|best| Some((best, tree[best].mv?))) {
        tree[best].score = cx.descend(state, mv, Window::FULL, |cx, child, _| {
            expand(cx, tree, best, child, depth - 1)
        })?;
    } else if let Some(score) = cx.open(state, depth, Window::FULL)? {
        return Ok(score);
    } else {
        let first = tree.len();
        while let Some(mv) = cx.next_move() {
            let score =
                cx.descend(state, mv, Window::FULL, |cx, child, window| cx.leaf(child, window))?;
            tree.push(Node { mv: Some(mv), score, children: 0..0 });
        }
        tree[node].children = first..tree.len();
    }
    Ok(best_child(tree, node).map_or(Score::ZERO, |best| tree[best].score))
}

fn best_child<Move>(tree: &[Node<Move>], node: usize) -> Option<usize> {
    tree[node].children.clone().rev().max_by_key(|&child| tree[child].score)
}
