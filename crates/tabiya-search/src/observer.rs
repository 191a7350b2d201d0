//! Watching a search.

use crate::Score;

/// Is told of each step of a depth-first or best-first search. A search without one pays nothing.
///
/// Windows and scores are from the side of the player to move in the state concerned.
#[allow(unused_variables)]
pub trait Observer<Move> {
    /// A pass over the tree starts at the root. There is one for each depth and each window.
    fn begin(&mut self, alpha: Score, beta: Score) {}

    /// The search goes down by `mv`. `is_root_player` says who is to move after it.
    fn enter(&mut self, mv: Move, is_root_player: bool, alpha: Score, beta: Score) {}

    /// A move of the present state is cut off without being searched.
    fn skip(&mut self, mv: Move) {}

    /// The search goes back up, with the score of the state that it leaves, which may be the root.
    fn leave(&mut self, score: Score) {}
}

/// No observer.
impl<Move> Observer<Move> for () {}
