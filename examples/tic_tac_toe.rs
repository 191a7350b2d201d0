//! Tic-tac-toe, solved: the smallest complete `GameState`, and what each algorithm saves on it.

use tabiya::{
    Limits, Score,
    search::{Algorithm, GameState, Searcher, Technique, Verdict},
};

/// The eight lines, as sets of the nine cells.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The cells of each player.
#[derive(Clone, Default)]
pub(crate) struct TicTacToe([u16; 2]);

impl GameState for TicTacToe {
    type Move = u8;
    type Player = usize;

    fn player(&self) -> usize {
        (self.0[0] | self.0[1]).count_ones() as usize % 2
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..9).filter(|cell| (self.0[0] | self.0[1]) >> cell & 1 == 0));
    }

    fn play(&mut self, cell: u8) {
        self.0[self.player()] |= 1 << cell;
    }

    fn outcome(&self) -> Option<Verdict<usize>> {
        let winner = (0..2).find(|&player| LINES.iter().any(|line| line & !self.0[player] == 0));
        winner.map(Verdict::Win).or((self.0[0] | self.0[1] == 0o777).then_some(Verdict::Draw))
    }

    fn key(&self) -> Option<u64> {
        Some(u64::from(self.0[0]) << 9 | u64::from(self.0[1]))
    }
}

/// A game that is searched to its end needs no opinion.
pub(crate) fn evaluate(_: &TicTacToe) -> Score {
    Score::ZERO
}

fn main() {
    let alpha_beta = Searcher::plain(Algorithm::AlphaBetaFailSoft, evaluate);
    for (name, mut searcher) in [
        ("minimax", Searcher::plain(Algorithm::Minimax, evaluate)),
        ("alpha-beta", alpha_beta.clone()),
        ("alpha-beta with a table", alpha_beta.with(Technique::TranspositionTable)),
    ] {
        let report = searcher.search(&TicTacToe::default(), Limits::infinite());
        println!("{name}: score {} after {} states", report.score(), report.nodes());
    }
}
