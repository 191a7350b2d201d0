//! What a search needs to know about a game.

use alloc::vec::Vec;
use core::{cmp::Ordering, fmt::Debug, hash::Hash};

use crate::Score;

/// A moment in a game of two players with no chance and nothing hidden. For dice, secret cards or more
/// players, use [`Tabletop`](crate::Tabletop).
///
/// Searches clone the state and play on the clone, so keep it cheap to clone. Players need not
/// alternate: scores change sign only when [`player`](Self::player) changes, so extra turns work.
/// A forced pass is a move like any other.
///
/// ```
/// use tabiya_search::{GameState, Limits, Score, Searcher, Verdict};
///
/// /// The players take one, two or three sticks in turn. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Sticks { left: u32, player: bool }
///
/// impl GameState for Sticks {
///     type Move = u32;
///     type Player = bool;
///
///     fn player(&self) -> bool { self.player }
///     fn moves(&self, moves: &mut Vec<u32>) { moves.extend(1..=self.left.min(3)) }
///     fn play(&mut self, taken: u32) { *self = Sticks { left: self.left - taken, player: !self.player } }
///     fn outcome(&self) -> Option<Verdict<bool>> { (self.left == 0).then_some(Verdict::Win(!self.player)) }
/// }
///
/// let mut searcher = Searcher::new(|_: &Sticks| Score::ZERO);
/// let report = searcher.search(&Sticks { left: 10, player: true }, Limits::depth(10));
/// assert_eq!((report.best_move(), report.score()), (Some(2), Score::win_in(5)));
/// ```
pub trait GameState: Clone {
    /// A move.
    type Move: Copy + Eq + Hash + Debug;
    /// One of the two players.
    type Player: Copy + Eq + Debug;

    /// The player to move. In a finished game either player will do.
    fn player(&self) -> Self::Player;

    /// Appends the legal moves to `moves`. A game that is not over has at least one.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays one of the legal moves.
    fn play(&mut self, mv: Self::Move);

    /// How the game has ended, if it has.
    fn outcome(&self) -> Option<Verdict<Self::Player>>;

    /// A hash of the state, which turns on the transposition table. States with the same key must
    /// have the same player, moves and evaluation.
    fn key(&self) -> Option<u64> {
        None
    }

    /// Whether a move changes the evaluation sharply, as a capture does. Quiescence search follows
    /// only these moves, and by default they are tried first.
    fn is_noisy(&self, mv: Self::Move) -> bool {
        let _ = mv;
        false
    }

    /// Appends the [noisy](Self::is_noisy) moves to `moves`, which is empty. Write it if your game can find
    /// them without listing all the others.
    fn noisy_moves(&self, moves: &mut Vec<Self::Move>) {
        self.moves(moves);
        moves.retain(|&mv| self.is_noisy(mv));
    }

    /// Whether the player has no quiet choice: it must answer a check, say, or must capture. The evaluation
    /// of such a state means little, so [`AlphaBeta`](crate::AlphaBeta) searches all its moves even past
    /// the depth.
    fn is_forced(&self) -> bool {
        false
    }

    /// The state if the player gave up the turn, against the rules. It allows
    /// [null-move pruning](crate::AlphaBeta::with_null_move), which bets that some move is better than
    /// passing. So give `None` wherever having to move may be a burden.
    fn after_pass(&self) -> Option<Self> {
        None
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict<Player> {
    /// This player won. A search plays for the quickest win, or the slowest loss.
    Win(Player),
    /// Nobody won.
    Draw,
    /// This player ends so far ahead, or behind if negative, in the evaluator's units. A search plays
    /// for the best margin, and so gives no points away in a game that is decided already.
    Lead(Player, i32),
}

impl<Player: Eq> Verdict<Player> {
    /// What the ending is worth to `player`, if it comes `ply` moves after the root of a search.
    #[inline(always)]
    pub(crate) fn score(self, player: Player, ply: usize) -> Score {
        match self {
            Verdict::Win(winner) if winner == player => Score::win_in(ply as u32),
            Verdict::Win(_) => Score::loss_in(ply as u32),
            Verdict::Draw => Score::ZERO,
            Verdict::Lead(leader, points) if leader == player => Score::centipawns(points),
            Verdict::Lead(_, points) => -Score::centipawns(points),
        }
    }

    /// Whether `player` did better than the other, as well, or worse.
    pub(crate) fn for_player(self, player: Player) -> Ordering {
        let (leader, lead) = match self {
            Verdict::Win(winner) => (winner, Ordering::Greater),
            Verdict::Draw => return Ordering::Equal,
            Verdict::Lead(leader, points) => (leader, points.cmp(&0)),
        };
        if leader == player { lead } else { lead.reverse() }
    }
}
