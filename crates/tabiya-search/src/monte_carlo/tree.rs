//! The tree of the moves that have been tried. Its nodes lie in one list, with siblings side by side.

use alloc::vec::Vec;
use core::{iter, ops::Range};

use crate::{Score, SearchLine, score::REWARD_SCALE, storage::reserved};

/// A move, and the state after it. Everything in it is from the side of the player who made the move.
#[derive(Clone, Copy)]
pub(super) struct Node<Move> {
    /// `None` only at the root.
    pub(super) mv: Option<Move>,
    pub(super) visits: u32,
    /// The mean reward, from -1 to 1.
    pub(super) mean: f32,
    pub(super) prior: f32,
    /// How much the move gains from having been tried little. It is kept here because it changes with one
    /// visit, and is read at every visit to the parent.
    pub(super) doubt: f32,
    /// The true score, once it is known. A win's distance counts this move too.
    pub(super) proof: Option<Score>,
    pub(super) first_child: u32,
    pub(super) child_count: u32,
}

impl<Move> Node<Move> {
    pub(super) fn new(mv: Option<Move>, prior: f32, doubt: f32) -> Node<Move> {
        Node { mv, visits: 0, mean: 0.0, prior, doubt, proof: None, first_child: 0, child_count: 0 }
    }

    #[inline(always)]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    fn score(&self) -> Score {
        self.proof
            .filter(|proof| proof.is_decisive())
            .unwrap_or(Score::centipawns((self.mean * REWARD_SCALE) as i32))
    }
}

pub(super) struct Tree<Move> {
    /// The root comes first. The list is never made to grow beyond the room that it was given.
    pub(super) nodes: Vec<Node<Move>>,
    /// The last search's tree, while its useful part is being copied.
    pub(super) old: Vec<Node<Move>>,
    /// During that copy, the nodes from here on still point into `old`.
    pub(super) copied: Option<usize>,
}

impl<Move: Copy> Tree<Move> {
    pub(super) fn new(mib: usize) -> Tree<Move> {
        Tree { nodes: reserved(mib.div_ceil(2)), old: reserved(mib.div_ceil(2)), copied: None }
    }

    pub(super) fn has_room(&self, nodes: usize) -> bool {
        self.nodes.len() + nodes <= self.nodes.capacity()
    }

    #[inline(always)]
    pub(super) fn children(&self, node: &Node<Move>) -> &[Node<Move>] {
        &self.nodes[node.children()]
    }

    /// The score of the player to move after `node`, if its children prove it: one wins, or all are known.
    pub(super) fn proof_by_children(&self, node: &Node<Move>) -> Option<Score> {
        let proofs = self.children(node).iter().map(|child| child.proof);
        let best = proofs.clone().flatten().max()?;
        (best > Score::centipawns(i32::MAX) || proofs.into_iter().all(|proof| proof.is_some()))
            .then_some(best)
    }

    /// A line for each move of the root that has been tried, best first.
    pub(super) fn lines(&self) -> Vec<SearchLine<Move>> {
        let line = |first: usize| {
            let path =
                iter::successors(Some(first), |&node| self.ranked_children(node).first().copied());
            let moves = path.filter_map(|node| self.nodes[node].mv).collect();
            SearchLine {
                moves,
                score: self.nodes[first].score(),
                visits: self.nodes[first].visits.into(),
            }
        };
        self.ranked_children(0).into_iter().map(line).collect()
    }

    /// The most visited move is a safer answer than the best mean, which may rest on few games. But a proof
    /// outranks any number of visits.
    fn ranked_children(&self, node: usize) -> Vec<usize> {
        if self.copied.is_some_and(|copied| node >= copied) {
            return Vec::new();
        }
        let is_solved = self.proof_by_children(&self.nodes[node]).is_some();
        let mut children: Vec<_> =
            self.nodes[node].children().filter(|&child| self.nodes[child].visits > 0).collect();
        children.sort_by_key(|&child| {
            let Node { proof, visits, .. } = self.nodes[child];
            let proof = proof.filter(|proof| is_solved || proof.is_decisive());
            core::cmp::Reverse((
                proof.unwrap_or(if is_solved { Score::centipawns(i32::MIN) } else { Score::ZERO }),
                visits,
            ))
        });
        children
    }
}
