//! What a search asks at its leaves.

use alloc::boxed::Box;

use crate::{GameState, Score};

/// Guesses how good a state is for the player to move. Any closure `FnMut(&G) -> Score` is one, and
/// so is a `Box<dyn Evaluator<G>>`, for an evaluator that is chosen at run time.
///
/// The hooks let an evaluator follow the search and update itself move by move. A search calls
/// [`reset`](Self::reset) with its root, [`push`](Self::push) for each move it makes and
/// [`pop`](Self::pop) for each it takes back.
///
/// ```
/// use tabiya_search::{Evaluator, Limits, Score, Searcher, TextbookTree};
///
/// /// Counts how often it is asked.
/// struct Counting(u32);
///
/// impl Evaluator<TextbookTree> for Counting {
///     fn evaluate(&mut self, tree: &TextbookTree) -> Score {
///         self.0 += 1;
///         tree.value()
///     }
/// }
///
/// let mut searcher = Searcher::new(Counting(0));
/// searcher.search(&"[[2, 8], [1, 9]]".parse()?, Limits::depth(2));
/// assert!(searcher.evaluator().0 >= 3);
/// # Ok::<(), tabiya_search::TextbookTreeError>(())
/// ```
pub trait Evaluator<G: GameState> {
    /// The worth of a state, from the side of [`GameState::player`]. Searches clamp it to the
    /// range of [`Score::centipawns`].
    fn evaluate(&mut self, state: &G) -> Score;

    /// A search starts from `root`.
    fn reset(&mut self, root: &G) {
        let _ = root;
    }

    /// The search has gone from `before` to `after`. There is no move if it let a player pass
    /// against the rules, as the chess engine does.
    fn push(&mut self, before: &G, mv: Option<G::Move>, after: &G) {
        let _ = (before, mv, after);
    }

    /// The search has taken back the last move pushed.
    fn pop(&mut self) {}
}

impl<G: GameState, F: FnMut(&G) -> Score> Evaluator<G> for F {
    #[inline(always)]
    fn evaluate(&mut self, state: &G) -> Score {
        self(state)
    }
}

/// Implements the trait for a type that holds an evaluator, which `$inner` reaches.
macro_rules! forward {
    (<$($generics:ident),*> $type:ty, |$this:ident| $inner:expr) => {
        impl<G: GameState, $($generics: Evaluator<G>),*> Evaluator<G> for $type {
            #[inline]
            fn evaluate(&mut $this, state: &G) -> Score {
                $inner.evaluate(state)
            }

            #[inline]
            fn reset(&mut $this, root: &G) {
                $inner.reset(root);
            }

            #[inline]
            fn push(&mut $this, before: &G, mv: Option<G::Move>, after: &G) {
                $inner.push(before, mv, after);
            }

            #[inline]
            fn pop(&mut $this) {
                $inner.pop();
            }
        }
    };
}

forward!(<> Box<dyn Evaluator<G> + '_>, |self| **self);
forward!(<> Box<dyn Evaluator<G> + Send + '_>, |self| **self);
forward!(<> Box<dyn Evaluator<G> + Send + Sync + '_>, |self| **self);
forward!(<E> Lent<'_, E>, |self| self.0);

/// An [`Evaluator`], or a closure such as `|_| Score::ZERO`.
///
/// Rust does not take a closure with no type on its argument for one that borrows, so that closure is no
/// `Evaluator`. It is called with `()` instead. `Kind` keeps the two cases apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `Evaluator` of `{G}`",
    note = "a closure must look like `|state: &{G}| -> Score`"
)]
pub trait AsEvaluator<G: GameState, Kind> {
    /// The evaluator.
    fn as_evaluator(&mut self) -> impl Evaluator<G>;
}

/// The `Kind` of every [`Evaluator`].
#[derive(Clone, Copy, Debug)]
pub struct Borrowing;

impl<G: GameState, E: Evaluator<G>> AsEvaluator<G, Borrowing> for E {
    fn as_evaluator(&mut self) -> impl Evaluator<G> {
        Lent(self)
    }
}

impl<G: GameState, F: FnMut(()) -> Score> AsEvaluator<G, ()> for F {
    fn as_evaluator(&mut self) -> impl Evaluator<G> {
        |_: &G| self(())
    }
}

struct Lent<'a, E>(&'a mut E);
