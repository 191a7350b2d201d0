//! What a search needs to know about such a game.

use alloc::vec::Vec;
use core::{fmt::Debug, ops::RangeInclusive};

use super::Dice;

/// A moment in a game with dice, secret cards, simultaneous moves or any number of players.
///
/// A [`Sampler`](crate::Sampler) plays any of them. If nothing is hidden, add [`OpenTabletop`], and a
/// [`Lookahead`](crate::Lookahead) can play it too. Players are numbered from 0.
///
/// ```
/// use tabiya_search::{Limits, Lookahead, OpenTabletop, Sampler, Tabletop, Turn};
///
/// /// Take 10 points, or bet on getting 100 four times in five.
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// enum Bet { Open, Made, Paid(u8) }
///
/// impl Tabletop for Bet {
///     type Move = Bet;
///
///     fn players(&self) -> usize { 1 }
///     fn turn(&self) -> Turn {
///         match self { Bet::Open => Turn::Player(0), Bet::Made => Turn::Chance, Bet::Paid(_) => Turn::Over }
///     }
///     fn moves(&self, _: usize, moves: &mut Vec<Bet>) { moves.extend([Bet::Paid(10), Bet::Made]) }
///     fn chances(&self, chances: &mut Vec<(Bet, f64)>) { chances.extend([(Bet::Paid(100), 4.0), (Bet::Paid(0), 1.0)]) }
///     fn play(&mut self, next: Bet) { *self = next }
///     fn payoff(&self, _: usize) -> f64 { if let Bet::Paid(points) = *self { points.into() } else { 0.0 } }
///     fn payoff_range(&self) -> std::ops::RangeInclusive<f64> { 0.0..=100.0 }
/// }
/// impl OpenTabletop for Bet {}
///
/// assert_eq!(Sampler::new().search(&Bet::Open, Limits::nodes(1_000)).best_move(), Some(Bet::Made));
/// assert_eq!(Lookahead::expectiminimax(Bet::payoff).search(&Bet::Open, Limits::depth(2)).score(), 80.0);
/// ```
pub trait Tabletop: Clone {
    /// A player's move, or something that chance does.
    type Move: Copy + Eq + Debug;

    /// How many players there are.
    fn players(&self) -> usize;

    /// Who acts now.
    fn turn(&self) -> Turn;

    /// Appends the legal moves of a player who is to act. There is at least one.
    fn moves(&self, player: usize, moves: &mut Vec<Self::Move>);

    /// Appends what can happen on the turn of [`Chance`](Turn::Chance), each with a weight. The weights need
    /// not add up to 1.
    fn chances(&self, chances: &mut Vec<(Self::Move, f64)>) {
        let _ = chances;
    }

    /// Plays a legal move, or one of the chances. On the turn of [`Everyone`](Turn::Everyone) it is called once
    /// for each player, in their order, and nothing is asked in between.
    fn play(&mut self, mv: Self::Move);

    /// What a player gets in a game that is over. More is better: 1 for a win and 0 for a loss, or the points.
    fn payoff(&self, player: usize) -> f64;

    /// The least and the greatest payoff.
    fn payoff_range(&self) -> RangeInclusive<f64> {
        0.0..=1.0
    }

    /// Replaces all that `viewer` cannot see with a random guess that fits what it has seen, such as a new deal
    /// of the other hands. **A game with secrets must write this,** or the computer sees them.
    fn redeal(&mut self, viewer: usize, dice: &mut Dice) {
        let _ = (viewer, dice);
    }
}

/// A [`Tabletop`] game in which every player sees everything, and no two move at once. Only such a game may be
/// searched exactly: in any other, a search would plan with what it cannot know.
pub trait OpenTabletop: Tabletop {}

impl Dice {
    /// The move of chance, when it is its turn: one of [`Tabletop::chances`], each as often as its weight says.
    pub fn roll<G: Tabletop>(&mut self, state: &G) -> Option<G::Move> {
        let mut chances = Vec::new();
        state.chances(&mut chances);
        self.pick(&chances)
    }
}

/// Who acts in a [`Tabletop`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// This player moves.
    Player(usize),
    /// A die is rolled, or a card is turned.
    Chance,
    /// Every player picks a move without seeing the others'. Give one who has nothing to do a single move.
    Everyone,
    /// The game has ended.
    Over,
}
