//! The sum of some games.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tabiya_movegen::Color;

use crate::{GameId, record::Play};

const EXAMPLES: usize = 3;

/// How some games ended, how strong their players were, and a few of them as examples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(crate) Counts);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// White's wins, draws, Black's wins, and games with no result.
    results: [u32; 4],
    /// The games in which the side to move has a rating, and the sum of those.
    rated: u32,
    rating_sum: u64,
    /// The sum of both ratings and the number of each example, best first.
    examples: Vec<(u32, u32)>,
}

impl Counts {
    pub(crate) fn add_game(&mut self, id: GameId, play: &Play<'_>, turn: Color) {
        let rating = play.ratings[turn.index()];
        self.results[usize::from(play.result) % 4] += 1;
        self.rated += u32::from(rating > 0);
        self.rating_sum += u64::from(rating);
        self.offer((play.ratings.map(u32::from).iter().sum(), id.number()));
    }

    pub(crate) fn add(&mut self, other: &Counts) {
        self.results =
            [0, 1, 2, 3].map(|index| self.results[index].saturating_add(other.results[index]));
        self.rated = self.rated.saturating_add(other.rated);
        self.rating_sum = self.rating_sum.saturating_add(other.rating_sum);
        other.examples.iter().for_each(|&example| self.offer(example));
    }

    fn offer(&mut self, example: (u32, u32)) {
        let rank = |&(rating, number): &(u32, u32)| (Reverse(rating), number);
        let place = self.examples.partition_point(|old| rank(old) < rank(&example));
        if place < EXAMPLES {
            self.examples.truncate(EXAMPLES - 1);
            self.examples.insert(place, example);
        }
    }
}

impl Tally {
    /// All the games, with those that have no result.
    pub fn games(&self) -> u64 {
        self.0.results.map(u64::from).iter().sum()
    }

    /// The games that White won.
    pub fn white_wins(&self) -> u64 {
        self.0.results[0].into()
    }

    /// The games that were drawn.
    pub fn draws(&self) -> u64 {
        self.0.results[1].into()
    }

    /// The games that Black won.
    pub fn black_wins(&self) -> u64 {
        self.0.results[2].into()
    }

    /// The mean rating of the players who had the move, among those who have one.
    pub fn mean_rating(&self) -> Option<u32> {
        let rated = u64::from(self.0.rated);
        self.0.rating_sum.saturating_add(rated / 2).checked_div(rated).map(|mean| mean as u32)
    }

    /// Up to three of the games: those whose players have the highest ratings together.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = GameId> + Clone {
        self.0.examples.iter().map(|example| GameId::new(example.1))
    }
}
