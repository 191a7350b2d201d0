//! The checked moves of a game's main line.

use std::iter::FusedIterator;

use tabiya_game::Rules;
use tabiya_movegen::Position;

use super::{
    RawGame,
    walk::{Step, Variations, Walk},
};
use crate::{PgnError, error::Cause};

/// An iterator over the moves of a main line, which keeps the position as it goes.
///
/// If the game has a fault, that is the last item. A null move counts as one here, since it is no
/// [`Move`](tabiya_movegen::Move); [`next_ply`](Self::next_ply) and [`finish`](Self::finish) play through it.
///
/// ```
/// use tabiya_pgn::Reader;
///
/// let mut reader = Reader::new(&b"1. e4 f5 2. Qh5+ g6 *"[..]);
/// let mut line = reader.next_game()?.unwrap().mainline();
/// let mut checks = 0;
/// while let Some(mv) = line.next() {
///     mv?;
///     checks += u32::from(line.position().is_check());
/// }
/// assert_eq!(checks, 1);
/// # Ok::<(), tabiya_pgn::PgnError>(())
/// ```
#[derive(Debug)]
pub struct Mainline<'a, P = Position> {
    walk: Walk<'a, P>,
    has_notes: bool,
}

impl<'a> RawGame<'a> {
    /// The moves of the main line, each checked and played. Variations are skipped unchecked.
    #[inline]
    pub fn mainline(&self) -> Mainline<'a> {
        self.mainline_as()
    }

    /// As [`mainline`](Self::mainline), by the rules of `P`. See [`to_tree_as`](Self::to_tree_as).
    #[inline]
    pub fn mainline_as<P: Rules>(&self) -> Mainline<'a, P> {
        Mainline { walk: Walk::new(*self, Variations::Skip), has_notes: false }
    }
}

impl<P: Rules> Mainline<'_, P> {
    /// The position after the moves so far.
    #[inline]
    pub fn position(&self) -> &P {
        &self.walk.position
    }

    /// As `next`, with `Ok(None)` for a null move.
    #[inline(always)]
    pub fn next_ply(&mut self) -> Option<Result<Option<P::Move>, PgnError>> {
        loop {
            match self.walk.step() {
                Some(Step::Ply(mv)) => return Some(Ok(mv)),
                Some(_) => self.has_notes = true,
                None => return self.walk.error.take().map(Err),
            }
        }
    }

    /// Whether `next_ply` has passed a comment or a glyph.
    #[doc(hidden)]
    pub fn has_notes(&self) -> bool {
        self.has_notes
    }

    /// Plays the remaining moves, and returns the last position.
    ///
    /// # Errors
    ///
    /// The game's fault, if it has one that has not been yielded.
    pub fn finish(mut self) -> Result<P, PgnError> {
        self.walk.run_to_end().map(|()| self.walk.position)
    }
}

impl<P: Rules> Iterator for Mainline<'_, P> {
    type Item = Result<P::Move, PgnError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_ply()?.transpose().or_else(|| {
            self.walk.abandon_line(Cause::NullMove);
            self.walk.error.take().map(Err)
        })
    }
}

impl<P: Rules> FusedIterator for Mainline<'_, P> {}
