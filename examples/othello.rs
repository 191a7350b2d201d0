//! Othello, where a player with no move must pass. A pass is a move like any other. Here alpha-beta
//! with an evaluator plays Monte Carlo tree search, which has none, for the same number of nodes.

use std::{
    cmp::Ordering,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use tabiya::{
    Limits, Score,
    search::{Algorithm, GameState, Match, Searcher, Verdict},
};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const NOT_WEST: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_EAST: u64 = 0x7f7f_7f7f_7f7f_7f7f;
/// For each direction, a rotation and the squares that a step can land on.
const STEPS: [(u32, u64); 8] = [
    (1, NOT_WEST),
    (9, NOT_WEST << 8),
    (8, u64::MAX << 8),
    (7, NOT_EAST << 8),
    (63, NOT_EAST),
    (55, NOT_EAST >> 8),
    (56, u64::MAX >> 8),
    (57, NOT_WEST >> 8),
];

#[derive(Clone, Hash)]
pub(crate) struct Othello {
    /// The discs of the player to move, and of the other.
    ours: u64,
    theirs: u64,
    is_white: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    Place(u8),
    Pass,
}

impl Othello {
    pub(crate) const START: Othello =
        Othello { ours: 0x0008_1000_0000, theirs: 0x0010_0800_0000, is_white: false };
}

/// The unbroken rows of `theirs` that lead away from `from`, and the squares just past them.
fn rows(from: u64, theirs: u64, (rotation, landing): (u32, u64)) -> (u64, u64) {
    let step = |squares: u64| squares.rotate_left(rotation) & landing;
    let rows = (0..6).fold(0, |rows, _| step(from | rows) & theirs);
    (rows, step(rows) & !rows)
}

fn places(ours: u64, theirs: u64) -> u64 {
    STEPS.into_iter().fold(0, |places, step| places | rows(ours, theirs, step).1) & !(ours | theirs)
}

impl GameState for Othello {
    type Move = Move;
    type Player = bool;

    fn player(&self) -> bool {
        self.is_white
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        match places(self.ours, self.theirs) {
            0 => moves.push(Move::Pass),
            places => {
                moves.extend((0..64).filter(|square| places >> square & 1 == 1).map(Move::Place))
            }
        }
    }

    fn play(&mut self, mv: Move) {
        let disc = if let Move::Place(square) = mv { 1 << square } else { 0 };
        let closed = STEPS
            .map(|step| rows(disc, self.theirs, step))
            .into_iter()
            .filter(|(_, end)| end & self.ours != 0);
        let won = closed.fold(disc, |won, (row, _)| won | row);
        *self =
            Othello { ours: self.theirs & !won, theirs: self.ours | won, is_white: !self.is_white };
    }

    fn outcome(&self) -> Option<Verdict<bool>> {
        let is_over = places(self.ours, self.theirs) == 0 && places(self.theirs, self.ours) == 0;
        is_over.then(|| match self.ours.count_ones().cmp(&self.theirs.count_ones()) {
            Ordering::Greater => Verdict::Win(self.is_white),
            Ordering::Less => Verdict::Win(!self.is_white),
            Ordering::Equal => Verdict::Draw,
        })
    }

    fn key(&self) -> Option<u64> {
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(self))
    }
}

/// Corners and freedom to move matter more than discs.
pub(crate) fn evaluate(state: &Othello) -> Score {
    let worth = |ours: u64, theirs| {
        (100 * (ours & CORNERS).count_ones() + 10 * places(ours, theirs).count_ones()) as i32
    };
    Score::centipawns(worth(state.ours, state.theirs) - worth(state.theirs, state.ours))
}

fn main() {
    let mut alpha_beta = Searcher::new(evaluate);
    let mut monte_carlo = Searcher::plain(Algorithm::MonteCarloTree, |_: &Othello| Score::ZERO);
    let score = Match::new(Othello::START).play(
        |state| alpha_beta.search(state, Limits::nodes(10_000)).best_move(),
        |state| monte_carlo.search(state, Limits::nodes(10_000)).best_move(),
    );
    println!("Alpha-beta against Monte Carlo tree search: {score}");
}
