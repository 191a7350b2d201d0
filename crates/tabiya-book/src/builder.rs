//! Makes a book from games.

use alloc::vec::Vec;
use core::cmp::Reverse;

use tabiya_movegen::{Color, Move, Position};

use crate::{
    Book,
    entry::{Entry, encode},
};

/// Collects the moves of games, and weighs each by the points that its side made with it. It keeps
/// them all in memory; for millions of games there is `BookWriter`.
///
/// ```
/// use tabiya_book::BookBuilder;
/// use tabiya_movegen::{Color, Position};
///
/// let start = Position::new();
/// let mut builder = BookBuilder::new();
/// builder.add_game(&start, [start.parse_san("e4")?], Some(Color::White));
/// builder.add_game(&start, [start.parse_san("d4")?], None);
/// let weights: Vec<_> = builder.build().moves(&start).map(|found| found.weight()).collect();
/// assert_eq!(weights, [2, 1]);
/// # Ok::<(), tabiya_movegen::MoveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookBuilder {
    depth: usize,
    min_count: u32,
    /// For a win, a draw and a loss.
    points: [u16; 3],
    /// Sorted and without repeats up to `folded`; after that, as the games gave them.
    pub(crate) tallies: Vec<Tally>,
    folded: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub(crate) key: u64,
    pub(crate) mv: u16,
    pub(crate) count: u32,
    pub(crate) points: u64,
}

impl BookBuilder {
    /// A builder that takes the first 40 plies of each game, and gives 2 points for a win and 1 for
    /// a draw.
    pub fn new() -> BookBuilder {
        BookBuilder { depth: 40, min_count: 1, points: [2, 1, 0], tallies: Vec::new(), folded: 0 }
    }

    /// Takes this many plies from the start of each later game.
    pub fn with_depth(self, plies: u32) -> BookBuilder {
        BookBuilder { depth: plies as usize, ..self }
    }

    /// Leaves out moves that were played fewer times.
    pub fn with_min_count(self, min_count: u32) -> BookBuilder {
        BookBuilder { min_count, ..self }
    }

    /// What a move earns in each later game that its side won, drew or lost. A move that earns
    /// nothing is left out.
    pub fn with_points(self, win: u16, draw: u16, loss: u16) -> BookBuilder {
        BookBuilder { points: [win, draw, loss], ..self }
    }

    /// Adds a game, as far as its moves are legal. With no `winner` it counts as a draw, which also
    /// suits a line that has no result.
    pub fn add_game(
        &mut self,
        start: &Position,
        moves: impl IntoIterator<Item = Move>,
        winner: Option<Color>,
    ) {
        let mut position = start.clone();
        for mv in moves.into_iter().take(self.depth) {
            let key = position.polyglot_key();
            let result = winner.map_or(1, |winner| if winner == position.turn() { 0 } else { 2 });
            if position.play(mv).is_err() {
                break;
            }
            self.tallies.push(Tally {
                key,
                mv: encode(mv),
                count: 1,
                points: self.points[result].into(),
            });
        }
        self.fold_if_due();
    }

    /// Adds the games of another builder, such as one that another thread has filled.
    pub fn absorb(&mut self, other: BookBuilder) {
        self.tallies.extend(other.tallies);
        self.fold_if_due();
    }

    /// The book. The order in which games were added makes no difference to it. Where a move
    /// has over 65,535 points, the weights of its position all shrink alike.
    pub fn build(mut self) -> Book {
        self.fold();
        self.tallies.retain(|tally| tally.count >= self.min_count && tally.points > 0);
        let mut entries = Vec::with_capacity(self.tallies.len());
        for position in self.tallies.chunk_by_mut(|a, b| a.key == b.key) {
            position.sort_by_key(|tally| Reverse(tally.points));
            let divisor = position[0].points.div_ceil(u16::MAX.into());
            entries.extend(position.iter().map(|&Tally { key, mv, points, .. }| Entry {
                key,
                mv,
                weight: (points / divisor).max(1) as u16,
                learn: 0,
            }));
        }
        Book::from_sorted(entries)
    }

    /// The tallies so far, sorted and without repeats.
    #[cfg(feature = "std")]
    pub(crate) fn take_tallies(&mut self) -> Vec<Tally> {
        self.fold();
        self.folded = 0;
        core::mem::take(&mut self.tallies)
    }

    pub(crate) fn fold_if_due(&mut self) {
        if self.tallies.len() > 2 * self.folded + 65_536 {
            self.fold();
        }
    }

    fn fold(&mut self) {
        self.tallies.sort_by_key(|tally| (tally.key, tally.mv));
        self.tallies.dedup_by(|later, first| {
            let is_same = (later.key, later.mv) == (first.key, first.mv);
            if is_same {
                first.count = first.count.saturating_add(later.count);
                first.points = first.points.saturating_add(later.points);
            }
            is_same
        });
        self.folded = self.tallies.len();
    }
}

impl Default for BookBuilder {
    fn default() -> BookBuilder {
        BookBuilder::new()
    }
}
