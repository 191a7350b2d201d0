//! Othello, where a player with no move must pass. A pass is a move like any other. Here alpha-beta
//! with an evaluator plays Monte Carlo tree search, which has none, for the same number of nodes.

use std::{
    cmp::Ordering,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use tabiya::{
    Limits, Score,
    search::{AlphaBeta, GameState, Match, MonteCarlo, Verdict},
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
    pub(crate) ours: u64,
    pub(crate) theirs: u64,
    pub(crate) is_white: bool,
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
    let mut rows = 0;
    for _ in 0..6 {
        rows = step(from | rows) & theirs;
    }
    (rows, step(rows) & !rows)
}

fn places(ours: u64, theirs: u64) -> u64 {
    let mut places = 0;
    for step in STEPS {
        places |= rows(ours, theirs, step).1;
    }
    places & !(ours | theirs)
}

impl GameState for Othello {
    type Move = Move;
    type Player = bool;

    fn player(&self) -> bool {
        self.is_white
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        let mut places = places(self.ours, self.theirs);
        if places == 0 {
            moves.push(Move::Pass);
        }
        while places != 0 {
            moves.push(Move::Place(places.trailing_zeros() as u8));
            places &= places - 1;
        }
    }

    fn play(&mut self, mv: Move) {
        let disc = if let Move::Place(square) = mv { 1 << square } else { 0 };
        let mut won = disc;
        for step in STEPS {
            let (row, end) = rows(disc, self.theirs, step);
            won |= if end & self.ours != 0 { row } else { 0 };
        }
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
    let mut alpha_beta = AlphaBeta::new(evaluate);
    let mut monte_carlo = MonteCarlo::new();
    let score = Match::new(Othello::START).play(
        |state| alpha_beta.search(state, Limits::nodes(10_000)).best_move(),
        |state| monte_carlo.search(state, Limits::nodes(10_000)).best_move(),
    );
    println!("Alpha-beta against Monte Carlo tree search: {score}");
}
