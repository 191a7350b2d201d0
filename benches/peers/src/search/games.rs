//! Two of the example games, for Tabiya and for the `minimax` crate.

#[path = "../../../../examples/connect_four.rs"]
#[allow(dead_code, reason = "the example's own game loop")]
pub mod connect_four;
#[path = "../../../../examples/othello.rs"]
#[allow(dead_code, reason = "the example's own game loop")]
pub mod othello;

use std::marker::PhantomData;

use minimax::Winner;
use tabiya::search::{GameState, Score, Verdict};

pub trait Example: GameState<Player = bool, Move: Send + Sync> + Send + Sync + 'static {
    const NAME: &str;
    const DEPTH: u8;
    const MOVE_COUNT: u16;
    /// About how long a random game is.
    const GAME_PLIES: u64;
    const PROBCUT_MARGIN: i32;

    fn start() -> Self;
    fn evaluate(&self) -> Score;
    fn index(mv: Self::Move) -> u16;
}

impl Example for connect_four::ConnectFour {
    const NAME: &str = "Connect Four";
    const DEPTH: u8 = 14;
    const MOVE_COUNT: u16 = 8;
    const GAME_PLIES: u64 = 22;
    const PROBCUT_MARGIN: i32 = 60;

    fn start() -> Self {
        Self::default()
    }
    fn evaluate(&self) -> Score {
        connect_four::evaluate(self)
    }
    fn index(column: u8) -> u16 {
        column.into()
    }
}

impl Example for othello::Othello {
    const NAME: &str = "Othello";
    const DEPTH: u8 = 8;
    const MOVE_COUNT: u16 = 65;
    const GAME_PLIES: u64 = 60;
    const PROBCUT_MARGIN: i32 = 40;

    fn start() -> Self {
        Self::START
    }
    fn evaluate(&self) -> Score {
        othello::evaluate(self)
    }
    fn index(mv: othello::Move) -> u16 {
        if let othello::Move::Place(square) = mv { square.into() } else { 64 }
    }
}

/// An example as the `minimax` crate wants it.
pub struct Rules<G>(pub PhantomData<G>);

impl<G: Example> minimax::Game for Rules<G> {
    type S = G;
    type M = G::Move;

    fn generate_moves(state: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            state.moves(moves);
        }
        winner
    }
    fn apply(state: &mut G, mv: G::Move) -> Option<G> {
        Some(after(state, mv))
    }
    fn get_winner(state: &G) -> Option<Winner> {
        state.outcome().map(|verdict| match verdict {
            Verdict::Win(winner) if winner == state.player() => Winner::PlayerToMove,
            Verdict::Win(_) => Winner::PlayerJustMoved,
            _ => Winner::Draw,
        })
    }
    /// That crate's table expects a key that is mixed already.
    fn zobrist_hash(state: &G) -> u64 {
        let product = u128::from(state.key().unwrap_or(0)) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }
    fn table_index(mv: G::Move) -> u16 {
        G::index(mv)
    }
    fn max_table_index() -> u16 {
        G::MOVE_COUNT - 1
    }
}

impl<G: Example> minimax::Evaluator for Rules<G> {
    type G = Rules<G>;

    fn evaluate(&self, state: &G) -> minimax::Evaluation {
        state.evaluate().to_centipawns().unwrap_or(0) as minimax::Evaluation
    }
}

pub fn after<G: GameState>(state: &G, mv: G::Move) -> G {
    let mut next = state.clone();
    next.play(mv);
    next
}

pub fn legal_moves<G: GameState>(state: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    state.moves(&mut moves);
    moves
}
