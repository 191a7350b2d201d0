//! Keeps the part of the tree that the game has gone into. It is copied to a fresh list a few nodes at a
//! time, so that even a large tree holds up no frame.

use alloc::collections::VecDeque;
use core::mem;

use super::tree::{Node, Tree};
use crate::GameState;

/// The new root is looked for among this many of the states nearest the old one.
const SEARCHED_STATES: usize = 1_000;

impl<Move: Copy> Tree<Move> {
    /// Makes `state` the root. `old_root` is the state that was.
    pub(super) fn move_root<G: GameState<Move = Move>>(&mut self, old_root: Option<G>, state: &G) {
        let found =
            old_root.filter(|_| self.copied.is_none()).and_then(|old| self.find(old, state.key()?));
        if found == Some(0) {
            return;
        }
        mem::swap(&mut self.nodes, &mut self.old);
        self.nodes.clear();
        self.nodes.push(match found {
            Some(node) => Node { mv: None, proof: None, ..self.old[node] },
            None => Node::new(None, 0.0, 0.0),
        });
        self.copied = found.map(|_| 0);
    }

    fn find<G: GameState<Move = Move>>(&self, root: G, key: u64) -> Option<usize> {
        let (mut waiting, mut seen) = (VecDeque::from([(0, root)]), 0);
        while let Some((node, state)) = waiting.pop_front() {
            if state.key() == Some(key) {
                return Some(node);
            }
            for child in self.nodes[node].children() {
                let Node { mv: Some(mv), child_count: 1.., .. } = self.nodes[child] else {
                    continue;
                };
                if seen < SEARCHED_STATES {
                    seen += 1;
                    let mut next = state.clone();
                    next.play(mv);
                    waiting.push_back((child, next));
                }
            }
        }
        None
    }

    /// Copies the children of the next few nodes, and returns false if the copy was complete already.
    pub(super) fn copy_some(&mut self) -> bool {
        let Some(first) = self.copied else { return false };
        let end = self.nodes.len().min(first + 16);
        for node in first..end {
            let children = self.nodes[node].children();
            self.nodes[node].first_child = self.nodes.len() as u32;
            self.nodes.extend_from_slice(&self.old[children]);
        }
        self.copied = (end < self.nodes.len()).then_some(end);
        true
    }
}
