use proptest::prelude::*;
use tabiya::{
    Engine, EngineErrorKind, Game, GameResult, Limits, Line, Position, Request, Score, ScoreKind,
    eval::{Linear, Material},
    pgn::EpdReader,
};

use crate::fixtures::{any_game, data_text, game, seeded};

fn best(game: &Game, limits: Limits) -> (String, Score) {
    let report = Engine::new().search(game, limits);
    (game.position().san(report.best_move().unwrap()).to_string(), report.score())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_line_is_legal_and_the_best_comes_first(game in any_game(), nodes in 0..20_000_u64, lines in 1..4_usize) {
        let mut engine = Engine::builder().with_hash_mib(1).build().unwrap();
        let report = engine.search(&game, Request::new(Limits::nodes(nodes)).with_lines(lines));
        prop_assert_eq!(report.best_move().is_some(), game.position().has_legal_moves());
        for line in report.lines() {
            let mut position = game.position().clone();
            prop_assert!(line.moves().iter().all(|&mv| position.play(mv).is_ok()));
        }
        let firsts: std::collections::HashSet<_> = report.lines().iter().map(|line| line.moves().first()).collect();
        prop_assert_eq!(firsts.len(), report.lines().len());
    }
}

#[test]
fn the_program_on_the_first_screen_plays_a_reply() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new();
    game.play_san("e4")?;
    let report = Engine::new().search(&game, Limits::nodes(100_000));
    if let Some(reply) = report.best_move() {
        game.play(reply)?;
    }
    assert!(game.position().to_string().contains(" w KQkq "));
    Ok(())
}

#[test]
fn a_finished_game_has_no_move() {
    for (fen, score) in
        [("R5k1/8/6K1/8/8/8/8/8 b", Score::loss_in(0)), ("7k/5K2/6Q1/8/8/8/8/8 b", Score::ZERO)]
    {
        let report = Engine::new().search(&game(fen, ""), Limits::depth(3));
        assert_eq!((report.best_move(), report.score()), (None, score));
    }
}

#[test]
fn mate_distances_are_exact() {
    // Morphy's problem, and the position after its key move.
    let fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    assert_eq!(best(&game(fen, ""), Limits::depth(16)), ("Ra6".to_owned(), Score::win_in(3)));
    assert_eq!(best(&game(fen, "Ra6"), Limits::depth(16)).1, Score::loss_in(2));
}

#[test]
fn the_losing_side_takes_a_third_repetition() {
    let fen = "6nk/8/8/8/8/8/8/QR4K1 b - - 0 1";
    let game = game(fen, "Kh7 Kh1 Kg6 Kg1 Kh7 Kh1 Kg6 Kg1");
    assert_eq!(best(&game, Limits::depth(8)), ("Kh7".to_owned(), Score::ZERO));
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    assert_eq!(
        best(&game("8/8/8/4k3/8/8/8/K6R w - - 95 80", ""), Limits::depth(10)).1,
        Score::ZERO
    );
    assert_eq!(
        best(&game("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", ""), Limits::depth(4)).1,
        Score::win_in(1)
    );
}

#[test]
fn both_evaluators_mate_a_bare_king() {
    for (board, nodes) in [("K6R", 20_000), ("K6Q", 20_000), ("K4BB1", 20_000), ("K4BN1", 200_000)]
    {
        for builder in [Engine::builder(), Engine::builder().with_evaluator(Linear::new())] {
            let (mut game, mut engine) =
                (game(&format!("8/8/8/4k3/8/8/8/{board} w"), ""), builder.build().unwrap());
            while game.outcome().is_none() && game.moves().len() < 100 {
                game.play(engine.search(&game, Limits::nodes(nodes)).best_move().unwrap()).unwrap();
            }
            assert_eq!(
                game.outcome().map(|outcome| outcome.result()),
                Some(GameResult::WhiteWins),
                "{board}"
            );
        }
    }
}

#[test]
fn lines_come_best_first_from_the_chosen_moves() {
    let game = game("4k3/8/8/1q3r2/3N4/1p6/8/7K w - - 0 1", "");
    let mut engine = Engine::builder().with_evaluator(Material::new()).build().unwrap();
    let moves = ["Nxb3", "Nxb5", "Kg1"].map(|san| game.position().parse_san(san).unwrap());
    let report =
        engine.search(&game, Request::new(Limits::depth(3)).with_lines(9).with_root_moves(moves));
    assert_eq!((report.lines().len(), report.best_move()), (3, Some(moves[1])));
    assert!(report.lines().iter().map(Line::score).rev().is_sorted());
}

#[test]
fn a_closure_can_be_the_evaluator() {
    let wants_knight_on_a3 = |position: &Position| {
        let sign = if position.turn() == tabiya::Color::White { 1 } else { -1 };
        Score::centipawns(
            sign * 500
                * i32::from(
                    position.piece_at(tabiya::Square::A3) == Some(tabiya::Piece::WhiteKnight),
                ),
        )
    };
    let mut engine =
        Engine::builder().with_evaluator(wants_knight_on_a3).with_threads(2).build().unwrap();
    assert_eq!(
        engine.search(&Game::new(), Limits::depth(2)).best_move().unwrap().to_string(),
        "b1a3"
    );
}

#[test]
fn a_new_game_is_played_as_by_a_new_engine() {
    let (game, mut engine) = (game("startpos", "d4 f5"), Engine::new());
    let first = engine.search(&game, Limits::depth(10));
    assert!(engine.search(&game, Limits::depth(10)).nodes() < first.nodes());
    engine.new_game();
    let again = engine.search(&game, Limits::depth(10));
    assert_eq!((again.lines(), again.nodes()), (first.lines(), first.nodes()));
}

#[test]
fn impossible_settings_are_errors_and_change_nothing() {
    let mut engine = Engine::new();
    for mib in [0, 1 << 40, usize::MAX] {
        assert_eq!(engine.set_hash_mib(mib).unwrap_err().kind(), EngineErrorKind::HashSize);
    }
    assert_eq!(engine.set_threads(0).unwrap_err().kind(), EngineErrorKind::Threads);
    assert_eq!((engine.hash_mib(), engine.threads()), (Engine::DEFAULT_HASH_MIB, 1));
}

#[test]
fn the_deepest_search_fits_a_small_stack() {
    fn assert_shareable<T: Send + Sync + 'static>(_: &T) {}
    let search = || {
        let search = Engine::new().start(&Game::new(), Limits::depth(1));
        assert_shareable(&search);
        let (mut engine, _) = search.finish();
        assert_shareable(&engine);
        let locked = game("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1", "");
        engine.search(&locked, Limits::nodes(1_000_000))
    };
    let report =
        std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
    assert!(report.lines()[0].selective_depth() > 35);
    assert_eq!(
        report.best_move().unwrap().to_string(),
        "a1b1",
        "the only win in Lasker and Reichhelm's study"
    );
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn no_mate_is_claimed_that_is_quicker_than_the_best_known() {
    let (mut engine, mut found) = (Engine::builder().with_hash_mib(4).build().unwrap(), 0);
    for epd in
        EpdReader::new(data_text("suites/mates2000.epd").as_bytes()).map(Result::unwrap).step_by(4)
    {
        let report =
            engine.search(&Game::from_position(epd.position().clone()), Limits::nodes(40_000));
        let (Some(claimed), known) = (report.score().mate_in_moves(), epd.mate_in().unwrap())
        else {
            continue;
        };
        assert!(
            claimed.signum() == known.signum() && claimed.abs() >= known.abs(),
            "{epd}: {claimed}"
        );
        let mut position = epd.position().clone();
        report.pv().iter().for_each(|&mv| position.play(mv).unwrap());
        if let ScoreKind::Win { plies } | ScoreKind::Loss { plies } = report.score().kind() {
            assert!(!position.is_checkmate() || report.pv().len() <= plies as usize, "{epd}");
        }
        found += 1;
    }
    assert!(found > 50, "{found}");
}
