//! A place in a game tree, for reading.

use std::{fmt, iter::successors, num::NonZeroU32};

use tabiya_game::Rules;
use tabiya_movegen::{MoveText, Position};

use super::{GameTree, Notes};

/// Names a node of one tree without borrowing the tree. It stays valid until that node is removed.
/// In another tree it names some other node, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
///
/// ```
/// use tabiya_pgn::GameTree;
///
/// let tree: GameTree = "1. e4 e5 (1... c5) (1... e6) 2. Nf3 *".parse()?;
/// let e4 = tree.root().next().unwrap();
/// assert!(e4.children().filter_map(|reply| reply.san()).eq(["e5", "c5", "e6"]));
/// # Ok::<(), tabiya_pgn::PgnError>(())
/// ```
pub struct Node<'a, P: Rules = Position> {
    pub(super) tree: &'a GameTree<P>,
    pub(super) id: NodeId,
}

impl<'a, P: Rules> Node<'a, P> {
    /// The id, for editing the tree.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The move that leads here; `None` for the root and for a null move.
    pub fn chess_move(self) -> Option<P::Move> {
        self.tree.slot(self.id).mv
    }

    /// Whether the move that leads here is a pass.
    pub fn is_null_move(self) -> bool {
        self.id != NodeId::ROOT && self.chess_move().is_none()
    }

    /// The move in standard algebraic notation. It costs as much as [`position`](Self::position).
    pub fn san(self) -> Option<MoveText> {
        Some(self.parent()?.position().san(self.chess_move()?))
    }

    /// The comments and glyphs on the move.
    pub fn notes(self) -> &'a Notes {
        self.tree.slot(self.id).notes.as_deref().unwrap_or(Notes::NONE)
    }

    /// The node before this one.
    pub fn parent(self) -> Option<Node<'a, P>> {
        self.at(self.tree.slot(self.id).parent)
    }

    /// The main continuation.
    pub fn next(self) -> Option<Node<'a, P>> {
        self.at(self.tree.slot(self.id).first_child)
    }

    /// Every continuation: the main one, and then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a, P>> + Clone {
        successors(self.next(), |child| child.next_sibling())
    }

    /// The main continuation, and its main continuation, and so on.
    pub fn mainline(self) -> impl Iterator<Item = Node<'a, P>> + Clone {
        successors(self.next(), |node| node.next())
    }

    /// The position after the move. It replays the game so far; to visit a whole line, keep a
    /// position and [apply](Self::apply_unchecked) each node to it.
    pub fn position(self) -> P {
        let (known, position) = &self.tree.cursor;
        let path: Vec<_> = self.ancestry().take_while(|node| node.id != *known).collect();
        let is_past_cursor = path.last().is_none_or(|first| first.id != NodeId::ROOT);
        let mut position = if is_past_cursor { position } else { &self.tree.start }.clone();
        path.iter().rev().for_each(|node| node.apply_unchecked(&mut position));
        position
    }

    /// Plays this node's move, or pass, in the position of its parent. In any other position the
    /// result means nothing, as with [`Position::play_unchecked`].
    pub fn apply_unchecked(self, position: &mut P) {
        match self.chess_move() {
            Some(mv) => position.play_unchecked(mv),
            None if self.id == NodeId::ROOT => {}
            None => *position = position.after_null_move().unwrap_or_else(|| position.clone()),
        }
    }

    pub(super) fn next_sibling(self) -> Option<Node<'a, P>> {
        self.at(self.tree.slot(self.id).next_sibling)
    }

    /// This node, its parent, and so on to the root.
    pub(super) fn ancestry(self) -> impl Iterator<Item = Node<'a, P>> + Clone {
        successors(Some(self), |node| node.parent())
    }

    /// This node and all below it, in depth-first order.
    pub(super) fn descendants(self) -> impl Iterator<Item = Node<'a, P>> + Clone {
        successors(Some(self), move |node| {
            let mut inside = node.ancestry().take_while(|above| above.id != self.id);
            node.next().or_else(|| inside.find_map(Node::next_sibling))
        })
    }

    fn at(self, id: Option<NodeId>) -> Option<Node<'a, P>> {
        id.map(|id| Node { tree: self.tree, id })
    }
}

impl<P: Rules> Clone for Node<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Rules> Copy for Node<'_, P> {}

impl<P: Rules> fmt::Debug for Node<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id).field("move", &self.chess_move()).finish()
    }
}
