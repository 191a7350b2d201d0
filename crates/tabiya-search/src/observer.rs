//! Watching a search.

use alloc::boxed::Box;

use crate::Score;

/// Is told of each step of a depth-first or best-first search. A search without one pays nothing.
///
/// Windows and scores are from the side of the player to move in the state concerned.
///
/// ```
/// use tabiya_search::{Algorithm, Limits, Observer, Searcher, TextbookTree};
///
/// struct Skipped(u32);
///
/// impl Observer<usize> for Skipped {
///     fn skip(&mut self, _: usize) {
///         self.0 += 1;
///     }
/// }
///
/// let (tree, mut skipped) = ("[[2, 8], [1, 9]]".parse()?, Skipped(0));
/// let mut searcher = Searcher::plain(Algorithm::AlphaBetaFailSoft, TextbookTree::value);
/// searcher.search_observed(&tree, Limits::depth(2), &mut skipped);
/// assert_eq!(skipped.0, 1);
/// # Ok::<(), tabiya_search::TextbookTreeError>(())
/// ```
#[allow(unused_variables)]
pub trait Observer<Move> {
    /// A pass over the tree starts at the root. There is one for each depth and each window.
    fn begin(&mut self, root: Arrival) {}

    /// The search goes down by `mv`.
    fn enter(&mut self, mv: Move, arrival: Arrival) {}

    /// A move of the present state is cut off without being searched.
    fn skip(&mut self, mv: Move) {}

    /// The search goes back up, with the score of the state that it leaves, which may be the root.
    /// When a limit ends the search, the states that are still open are not left.
    fn leave(&mut self, score: Score) {}
}

/// No observer.
impl<Move> Observer<Move> for () {}

macro_rules! forward {
    ($type:ty) => {
        impl<Move> Observer<Move> for $type {
            fn begin(&mut self, root: Arrival) {
                (**self).begin(root);
            }

            fn enter(&mut self, mv: Move, arrival: Arrival) {
                (**self).enter(mv, arrival);
            }

            fn skip(&mut self, mv: Move) {
                (**self).skip(mv);
            }

            fn leave(&mut self, score: Score) {
                (**self).leave(score);
            }
        }
    };
}

forward!(Box<dyn Observer<Move> + '_>);
forward!(Box<dyn Observer<Move> + Send + '_>);
forward!(Box<dyn Observer<Move> + Send + Sync + '_>);

/// How a search arrives at a state, as an [`Observer`] is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrival {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
    pub(crate) is_root_player: bool,
}

impl Arrival {
    /// What the player to move can get elsewhere.
    pub const fn alpha(self) -> Score {
        self.alpha
    }

    /// What the opponent can hold that player to.
    pub const fn beta(self) -> Score {
        self.beta
    }

    /// Whether the player to move is the one who moves at the root.
    pub const fn is_root_player(self) -> bool {
        self.is_root_player
    }
}
