//! Monte Carlo tree search with upper confidence bounds (UCT), by Kocsis and Szepesvári. Each round
//! walks down a tree of the moves tried so far, favouring those that have done well and those that
//! have been tried little, and ends with a random game. Given time it agrees with minimax.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::playout;
use crate::{
    GameState,
    context::{Context, Parts, Stopped},
};

/// How much an unexplored move is favoured, for rewards from -1 to 1.
const EXPLORATION: f64 = 1.4;

struct Node<Move> {
    mv: Option<Move>,
    visits: u64,
    /// The sum of the rewards of the player who made the move.
    rewards: f64,
    children: Range<usize>,
}

type Tree<P> = Vec<Node<<<P as Parts>::Game as GameState>::Move>>;

pub(super) fn search<P: Parts>(cx: &mut Context<'_, P>, root: &P::Game) {
    let mut tree = vec![Node { mv: None, visits: 1, rewards: 0.0, children: 0..0 }];
    while round(cx, &mut tree, root).is_ok() {}

    // The most visited move is a safer answer than the best mean, which may rest on few games.
    let most_visited = |node: usize| {
        tree[node]
            .children
            .clone()
            .filter(|&child| tree[child].visits > 0)
            .max_by_key(|&child| tree[child].visits)
    };
    let path = core::iter::successors(most_visited(0), |&node| most_visited(node));
    let line: Vec<_> = path.filter_map(|node| tree[node].mv).collect();
    if let Some((best, &mv)) = most_visited(0).map(|best| &tree[best]).zip(line.first()) {
        let (score, depth) =
            (playout::score(root, mv, (best.rewards / best.visits as f64) as f32), line.len());
        cx.answer(line, score, Some(depth as u32));
    }
}

fn round<P: Parts>(
    cx: &mut Context<'_, P>,
    tree: &mut Tree<P>,
    root: &P::Game,
) -> Result<(), Stopped> {
    // 1. Select a path, and 2. expand its last node if that has been seen before.
    let (mut state, mut node, mut path) = (root.clone(), 0, Vec::new());
    while tree[node].visits > 0 && state.outcome().is_none() {
        if tree[node].children.is_empty() && (node == 0 || tree.len() < cx.memory) {
            let (first, mut moves) = (tree.len(), Vec::new());
            state.moves(&mut moves);
            cx.random.shuffle(&mut moves);
            tree.extend(moves.into_iter().map(|mv| Node {
                mv: Some(mv),
                visits: 0,
                rewards: 0.0,
                children: 0..0,
            }));
            tree[node].children = first..tree.len();
        }
        let Some((child, mv)) = select(tree, node).and_then(|child| Some((child, tree[child].mv?)))
        else {
            break;
        };
        cx.count_node()?;
        path.push((child, cx.is_root_player(&state)));
        state.play(mv);
        node = child;
    }

    // 3. Play a random game, and 4. credit its result to every move on the path.
    let reward = f64::from(playout::play(cx, state)?);
    tree[0].visits += 1;
    for (node, is_ours) in path {
        tree[node].visits += 1;
        tree[node].rewards += if is_ours { reward } else { -reward };
    }
    Ok(())
}

fn select<Move>(tree: &[Node<Move>], parent: usize) -> Option<usize> {
    let log_visits = libm::log(tree[parent].visits as f64);
    let promise = |node: &Node<Move>| match node.visits as f64 {
        0.0 => f64::INFINITY,
        visits => node.rewards / visits + EXPLORATION * libm::sqrt(log_visits / visits),
    };
    let children = tree[parent].children.clone().map(|child| (child, promise(&tree[child])));
    children.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
}
