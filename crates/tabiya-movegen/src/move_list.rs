//! The moves of one position, on the stack.

use core::{
    fmt,
    iter::FusedIterator,
    ops::{Deref, DerefMut},
    slice,
};

use arrayvec::ArrayVec;

use crate::Move;

/// Spare slots, since the generator writes so many for each set of targets. A queen has 27 targets.
pub(crate) const OVERRUN: usize = 32;

/// A list of moves that never allocates. It dereferences to `[Move]`.
///
/// ```
/// use tabiya_movegen::{Position, Square};
///
/// let mut moves = Position::new().legal_moves();
/// moves.retain(|mv| mv.from() == Square::G1);
/// moves.sort_by_key(|mv| mv.to());
/// assert_eq!(format!("{moves:?}"), "[g1f3, g1h3]");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct MoveList(pub(crate) ArrayVec<Move, { MoveList::CAPACITY + OVERRUN }>);

impl MoveList {
    /// A game reaches 218 moves at most, and a board full of queens 288.
    #[doc(hidden)]
    pub const CAPACITY: usize = 320;

    /// An empty list.
    #[inline(always)]
    pub fn new() -> MoveList {
        MoveList(ArrayVec::new())
    }

    /// Keeps the moves for which `keep` is true, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl AsRef<[Move]> for MoveList {
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIntoIter;

    #[inline(always)]
    fn into_iter(self) -> MoveListIntoIter {
        MoveListIntoIter { list: self, next: 0 }
    }
}

/// An iterator that owns a [`MoveList`].
#[derive(Clone, Debug)]
pub struct MoveListIntoIter {
    list: MoveList,
    next: usize,
}

impl Iterator for MoveListIntoIter {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for MoveListIntoIter {}
impl FusedIterator for MoveListIntoIter {}
