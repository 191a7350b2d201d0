//! A place in a game tree, for reading.

use std::{fmt, iter::successors, num::NonZeroU32};

use tabiya_movegen::{Move, Position};

use super::{GameTree, Notes};

/// Names a node of one tree without borrowing the tree. It stays valid until that node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node before the first move, in every tree.
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    pub(super) fn at(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A move in a [`GameTree`], or the root before the first move.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a GameTree,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// The id, for editing the tree.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The move that leads here; `None` for the root and for a null move.
    pub fn chess_move(self) -> Option<Move> {
        self.tree.slot(self.id).mv
    }

    /// The comments and glyphs on the move.
    pub fn notes(self) -> &'a Notes {
        self.tree.slot(self.id).notes.as_deref().unwrap_or(Notes::NONE)
    }

    /// The node before this one.
    pub fn parent(self) -> Option<Node<'a>> {
        self.at(self.tree.slot(self.id).parent)
    }

    /// The main continuation.
    pub fn next(self) -> Option<Node<'a>> {
        self.at(self.tree.slot(self.id).first_child)
    }

    /// Every continuation: the main one, and then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.next(), |child| child.next_sibling())
    }

    /// The main continuation, and its main continuation, and so on.
    pub fn line(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.next(), |node| node.next())
    }

    /// The position after the move. It replays the game so far; to visit a whole line, keep a
    /// position and [`apply`](Self::apply) each node to it.
    pub fn position(self) -> Position {
        let (known, position) = &self.tree.cursor;
        let path: Vec<_> = self.ancestry().take_while(|node| node.id != *known).collect();
        let is_past_cursor = path.last().is_none_or(|first| first.id != NodeId::ROOT);
        let mut position = if is_past_cursor { position } else { &self.tree.start }.clone();
        path.iter().rev().for_each(|node| node.apply(&mut position));
        position
    }

    /// Plays this node's move, or pass, in the position of its parent.
    pub fn apply(self, position: &mut Position) {
        match self.chess_move() {
            Some(mv) => position.play_unchecked(mv),
            None if self.id == NodeId::ROOT => {}
            None => *position = position.after_null_move().unwrap_or_else(|| position.clone()),
        }
    }

    pub(super) fn next_sibling(self) -> Option<Node<'a>> {
        self.at(self.tree.slot(self.id).next_sibling)
    }

    /// This node, its parent, and so on to the root.
    pub(super) fn ancestry(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(Some(self), |node| node.parent())
    }

    /// This node and all below it, in depth-first order.
    pub(super) fn descendants(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(Some(self), move |node| {
            let mut inside = node.ancestry().take_while(|above| above.id != self.id);
            node.next().or_else(|| inside.find_map(Node::next_sibling))
        })
    }

    fn at(self, id: Option<NodeId>) -> Option<Node<'a>> {
        id.map(|id| Node { tree: self.tree, id })
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id).field("move", &self.chess_move()).finish()
    }
}
