//! The sampler's tree. A node stands for the moves that led to it, whatever was hidden. Other deals allow
//! other moves, so a node gains its children one by one.

use alloc::vec::Vec;
use core::iter;

use crate::storage::reserved;

/// No node: the root is nobody's child or sibling.
const NONE: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Node<Move> {
    /// `None` only at the root.
    pub(super) mv: Option<Move>,
    /// Who chose the move. `None` for chance, and for the steps to the state after simultaneous moves.
    pub(super) chooser: Option<usize>,
    pub(super) visits: u32,
    /// How often it was legal when its parent was visited.
    pub(super) offers: u32,
    /// The chooser's mean reward, from 0 to 1.
    pub(super) mean: f64,
    /// Of a simultaneous move: how much more the chooser would have made by always playing it.
    pub(super) regret: f64,
    /// Of a simultaneous move: the sum of the probabilities that it has been given.
    pub(super) weight: f64,
    first_child: u32,
    next_sibling: u32,
}

pub(super) struct Tree<Move> {
    /// The root comes first. The list is never made to grow beyond the room that it was given.
    pub(super) nodes: Vec<Node<Move>>,
}

impl<Move: Copy + Eq> Tree<Move> {
    pub(super) fn new(mib: usize) -> Tree<Move> {
        Tree { nodes: reserved(mib) }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.push(None, None, NONE);
    }

    fn push(&mut self, mv: Option<Move>, chooser: Option<usize>, next_sibling: u32) {
        self.nodes.push(Node {
            mv,
            chooser,
            visits: 0,
            offers: 0,
            mean: 0.0,
            regret: 0.0,
            weight: 0.0,
            first_child: NONE,
            next_sibling,
        });
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let link = |node: u32| (node != NONE).then_some(node as usize);
        iter::successors(link(self.nodes[parent].first_child), move |&child| {
            link(self.nodes[child].next_sibling)
        })
    }

    /// The child for this move, which is added if it is new and there is room.
    pub(super) fn child(
        &mut self,
        parent: usize,
        mv: Move,
        chooser: Option<usize>,
    ) -> Option<usize> {
        let is_it = |&child: &usize| {
            (self.nodes[child].mv, self.nodes[child].chooser) == (Some(mv), chooser)
        };
        let (found, new) = (self.children(parent).find(is_it), self.nodes.len());
        if found.is_some() || new >= self.nodes.capacity() && parent != 0 {
            return found;
        }
        self.push(Some(mv), chooser, self.nodes[parent].first_child);
        self.nodes[parent].first_child = new as u32;
        Some(new)
    }
}
