//! The example games keep their contract, and the exact algorithms solve them as minimax does.

#![allow(dead_code, reason = "each example has a main function")]

#[path = "../connect_four.rs"]
mod connect_four;
#[path = "../../crates/tabiya/tests/fixtures/exactness.rs"]
mod exactness;
#[path = "../mancala.rs"]
mod mancala;
#[path = "../othello.rs"]
mod othello;
#[path = "../tic_tac_toe.rs"]
mod tic_tac_toe;

use tabiya::{
    Limits, Score,
    search::{Algorithm, GameState, Searcher, check_game},
};

fn assert_sound<G: GameState>(start: G, evaluate: fn(&G) -> Score) {
    check_game(&start, evaluate).unwrap();
    for stride in [3, 7] {
        let (mut state, mut ply) = (start.clone(), 0);
        while state.outcome().is_none() {
            if ply % stride == 0 {
                exactness::assert_all_equal_minimax(&state, evaluate, 4);
            }
            let mut moves = Vec::new();
            state.moves(&mut moves);
            state.play(moves[ply * ply * stride % moves.len()]);
            ply += 1;
        }
    }
}

fn leaves<G: GameState>(start: &G, depth: u32) -> u64 {
    Searcher::plain(Algorithm::Minimax, |_: &G| Score::ZERO)
        .search(start, Limits::depth(depth))
        .leaves()
}

#[test]
fn tic_tac_toe_has_255_168_games() {
    assert_eq!(leaves(&tic_tac_toe::TicTacToe::default(), 9), 255_168);
    assert_sound(Default::default(), tic_tac_toe::evaluate);
}

#[test]
fn connect_four_takes_the_quickest_win() {
    let mut state = connect_four::ConnectFour::default();
    [3, 3, 4, 4, 5, 5].into_iter().for_each(|column| state.play(column));
    let report = Searcher::new(connect_four::evaluate).search(&state, Limits::depth(6));
    assert!(matches!(report.best_move(), Some(2 | 6)) && report.score() == Score::win_in(1));
    assert_sound(Default::default(), connect_four::evaluate);
}

#[test]
fn mancala_gives_an_extra_turn() {
    let mut state = mancala::Mancala::START;
    state.play(2);
    assert_eq!(state.player(), 0);
    assert_sound(mancala::Mancala::START, mancala::evaluate);
}

#[test]
fn othello_has_its_published_move_counts() {
    assert_eq!([6, 7].map(|depth| leaves(&othello::Othello::START, depth)), [8_200, 55_092]);
    assert_sound(othello::Othello::START, othello::evaluate);
}
