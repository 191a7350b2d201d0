//! Levels, and the ways of thinking without blocking.

use std::{
    collections::HashSet,
    sync::{Arc, mpsc},
};

use tabiya::{Color, Engine, Game, Level, Limits, Opponent, Position, Request, Score};

use crate::fixtures::game;

fn engine(level: u32, seed: u64) -> Engine {
    Engine::builder()
        .with_hash_mib(1)
        .with_level(Level::new(level))
        .with_seed(seed)
        .build()
        .unwrap()
}

fn play_out(mut game: Game, mut engines: [Engine; 2]) -> Game {
    while game.outcome().is_none() && game.claim_draw().is_err() {
        let report = engines[game.turn().index()].search(&game, Limits::nodes(50_000));
        game.play(report.best_move().unwrap()).unwrap();
    }
    game
}

#[test]
fn games_at_one_level_vary_and_repeat_from_a_seed() {
    let moves = |seed| play_out(Game::new(), [engine(4, seed), engine(4, 99)]).moves().to_vec();
    assert_eq!(moves(1), moves(1));
    assert_eq!((0..5).map(moves).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn a_much_higher_level_wins() {
    for (seed, weak) in (0..).zip([1, 3, 5, 7]) {
        let game = play_out(Game::new(), [engine(weak, seed), engine(weak + 7, seed)]);
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::Black), "level {weak}");
    }
}

#[test]
fn a_middle_level_finishes_king_and_rook_against_king() {
    for seed in 0..4 {
        let game = play_out(game("8/8/8/4k3/8/8/8/K6R w", ""), [engine(7, seed), engine(20, seed)]);
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    }
}

#[test]
fn ratings_and_numbers_name_the_same_levels() {
    let levels: Vec<_> = (1..=20).map(Level::new).collect();
    assert!(levels.is_sorted_by(|a, b| a.elo() < b.elo()));
    assert!(levels.iter().all(|level| Level::from_elo(level.elo()).number() == level.number()));
    assert_eq!([Level::new(0), Level::from_elo(0)], [Level::WEAKEST; 2]);
    assert_eq!([Level::new(u32::MAX), Level::from_elo(u32::MAX)], [Level::STRONGEST; 2]);
    assert!(Level::from_elo(1_777).elo().abs_diff(1_777) < 5);
}

#[test]
fn a_hint_is_at_full_strength() {
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let hint = engine(1, 0).search(&game, Request::new(Limits::depth(16)).for_analysis());
    assert_eq!((hint.score(), hint.white_chances().expected_points()), (Score::win_in(3), 1.0));
}

#[test]
fn an_answer_to_an_undone_move_is_not_offered() {
    let mut game = game("startpos", "e4");
    let report = Engine::new().search(&game, Limits::depth(3));
    assert_eq!(report.best_move_in(&game), report.best_move());
    game.undo();
    game.play_san("d4").unwrap();
    assert_eq!(report.best_move_in(&game), None);
}

#[test]
fn an_opponent_starts_afresh_when_the_game_changes() {
    let mut game = game("startpos", "f3 e5 g3");
    let mut opponent = Opponent::new(Engine::new(), Limits::nodes(5_000));
    assert_eq!(opponent.step(&game, 4_000), None);
    game.undo();
    game.play_san("g4").unwrap();
    let mate = std::iter::repeat_with(|| opponent.step(&game, 100)).flatten().next().unwrap();
    assert_eq!(game.position().san(mate), "Qh4#");
    game.play(mate).unwrap();
    assert_eq!(opponent.step(&game, u64::MAX), None);
}

#[test]
fn a_background_search_is_stopped_and_gives_the_engine_back() {
    let search = engine(20, 0).spawn(&Game::new(), Limits::infinite()).unwrap();
    while search.poll().is_none_or(|report| report.depth() < 5) {
        std::thread::yield_now();
    }
    assert!(!search.is_finished());
    search.stop();
    let (engine, report) = search.join();
    assert!(report.depth() >= 5 && engine.hash_mib() == 1);
}

#[test]
fn dropping_a_background_search_ends_its_thread() {
    let (sender, receiver) = mpsc::channel::<()>();
    let sender = Arc::new(sender);
    let holds_sender = move |_: &Position| Score::centipawns(Arc::strong_count(&sender) as i32);
    drop(
        Engine::builder()
            .with_evaluator(holds_sender)
            .build()
            .unwrap()
            .spawn(&Game::new(), Limits::infinite()),
    );
    assert!(receiver.recv().is_err(), "it returns once the thread has dropped the engine");
}

#[test]
fn another_way_to_the_same_position_is_another_game() {
    let [first, repeating] =
        ["Qf3 Kg7 Qf4 Kh8 Qf3 Kg8 Qf1 Kh8 Qf2", "Qf2 Kh7 Qf1 Kh8 Qf2 Kh7 Qf1 Kh8 Qf2"]
            .map(|moves| game("7k/8/8/8/8/8/8/K4Q2 w - - 0 1", moves));
    let mut opponent = Opponent::new(engine(20, 0), Limits::depth(4));
    opponent.step(&first, u64::MAX).unwrap();
    assert_eq!(opponent.report().unwrap().best_move_in(&repeating), None);
    assert_eq!(opponent.step(&repeating, u64::MAX).unwrap().to_string(), "h8h7");
}

#[test]
fn setting_the_same_level_each_frame_does_not_stop_it_moving() {
    let mut opponent = Opponent::new(engine(18, 0), Limits::nodes(5_000));
    assert!((0..100).any(|_| {
        opponent.set_level(Level::new(18));
        opponent.step(&Game::new(), 100).is_some()
    }));
}

#[test]
fn a_level_gives_back_the_number_or_rating_that_made_it() {
    assert!((1..=20).all(|number| Level::new(number).number() == number));
    assert!(
        (Level::WEAKEST.elo()..=Level::STRONGEST.elo())
            .all(|elo| Level::from_elo(elo).elo() == elo)
    );
}
