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
    search::{Algorithm, AlphaBeta, GameState, Match, MonteCarlo, Searcher, Solver, check_game},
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

fn after_random_moves<G: GameState>(
    mut state: G,
    plies: usize,
    dice: &mut tabiya::search::Dice,
) -> Option<G> {
    for _ in 0..plies {
        let mut moves = Vec::new();
        state.moves(&mut moves);
        state.play(moves[dice.below(moves.len())]);
        if state.outcome().is_some() {
            return None;
        }
    }
    Some(state)
}

#[test]
fn connect_four_endings_are_solved_as_a_full_search_solves_them() {
    let (mut dice, mut results) = (tabiya::search::Dice::new(1), [0; 3]);
    let (mut solver, mut alpha_beta) =
        (Solver::new().with_shortening(), AlphaBeta::new(connect_four::evaluate));
    let endings = std::iter::repeat_with(|| {
        after_random_moves(connect_four::ConnectFour::default(), 30, &mut dice)
    });
    for state in endings.flatten().take(300) {
        let full = Searcher::plain(Algorithm::AlphaBetaFailSoft, connect_four::evaluate)
            .search(&state, Limits::depth(12))
            .score();
        let report = solver.search(&state, Limits::infinite());
        assert!(report.depth() > 0 && report.score() == full, "{state}");
        assert_eq!(alpha_beta.search(&state, Limits::infinite()).score(), full, "{state}");
        let sampled =
            MonteCarlo::new().with_seed(1).search(&state, Limits::nodes(5_000_000)).score();
        assert_eq!(
            (sampled.is_decisive(), sampled.is_decisive() && sampled > Score::ZERO),
            (full.is_decisive(), full > Score::ZERO),
            "{state}"
        );
        results[(1 + full.cmp(&Score::ZERO) as i8) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 0), "{results:?}");
}

#[test]
fn each_band_of_levels_beats_the_one_below() {
    let player = |level| {
        let mut player = AlphaBeta::new(othello::evaluate).with_level(level).with_seed(7);
        move |state: &othello::Othello| player.search(state, Limits::infinite()).best_move()
    };
    for (higher, lower) in [(6, 1), (11, 6)] {
        let score =
            Match::new(othello::Othello::START).with_games(60).play(player(higher), player(lower));
        assert!(score.share() > 0.65, "level {higher} against {lower}: {score}");
    }
}

#[test]
fn what_is_kept_from_the_last_move_makes_the_next_search_shorter_or_richer() {
    let (mut state, mut kept) = (othello::Othello::START, AlphaBeta::new(othello::evaluate));
    let mut sampler = MonteCarlo::new().with_seed(1);
    let line = sampler.search(&state, Limits::nodes(2_000_000)).pv().to_vec();
    kept.search(&state, Limits::depth(10));
    line[..2].iter().for_each(|&mv| state.play(mv));

    let fresh = AlphaBeta::new(othello::evaluate).search(&state, Limits::depth(7));
    assert!(kept.search(&state, Limits::depth(7)).nodes() < fresh.nodes());
    let report = sampler.search(&state, Limits::nodes(5_000));
    assert!(report.lines().iter().map(|line| line.visits()).sum::<u64>() > 10 * report.leaves());
}
