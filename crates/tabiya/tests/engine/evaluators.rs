use proptest::prelude::*;
use tabiya::{
    Position, Score,
    eval::{Linear, Material, Nnue, Phase, Shannon, TermScore, Weights, WeightsErrorKind},
};

use crate::fixtures::{any_game, game, position, seeded};

fn swap_sides(position: &Position) -> Position {
    let mut setup = position.to_setup();
    (setup.board, setup.turn) = (setup.board.swap_sides(), !setup.turn);
    (setup.castling_rooks, setup.en_passant) =
        (setup.castling_rooks.flip_ranks(), setup.en_passant.map(|square| square.flip_rank()));
    Position::from_setup(&setup).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_evaluator_favours_a_colour(game in any_game()) {
        let network = Nnue::new();
        let scores = |position: &Position| {
            [Material::new().score(position), Shannon::new().score(position), Linear::new().score(position), network.score(position)]
        };
        for position in game.positions() {
            prop_assert_eq!(scores(position), scores(&swap_sides(position)), "{}", position);
        }
    }

    #[test]
    fn the_terms_add_up_to_the_score(game in any_game()) {
        let explanation = Linear::new().explain(game.position());
        let (score, white) = (Linear::new().score(game.position()), explanation.white_score());
        prop_assert_eq!(white, if game.turn() == tabiya::Color::White { score } else { -score });
        let sum: f32 = explanation.terms().iter().map(TermScore::balance).sum();
        prop_assert!((sum - white.to_centipawns().unwrap() as f32).abs() < 1.1);
    }
}

#[test]
fn shannon_counts_weak_pawns_and_moves() {
    // White: two isolated pawns, one of them doubled, and 1 + 5 moves. Black: 5 moves.
    let doubled = position("4k3/8/8/8/8/P7/P7/4K3 w - - 0 1");
    assert_eq!(Shannon::new().score(&doubled), Score::centipawns(200 - 150 + 10));
    // The pawn on d3 is backward, and the one on e5 isolated. White has 1 + 3 moves and Black 3.
    let backward = position("7k/8/8/4p3/4P3/3P4/8/K7 w - - 0 1");
    assert_eq!(Shannon::new().score(&backward), Score::centipawns(100 - 50 + 50 + 10));
}

#[test]
fn drawn_endings_score_near_zero_and_won_ones_high() {
    let score = |board| Linear::new().score(&position(board)).to_centipawns().unwrap();
    for drawn in ["4k3/8/8/8/8/8/8/1NN1K3", "k7/8/8/P7/8/8/8/2B1K3", "3bk3/8/8/8/8/8/8/R3K3"] {
        assert!(score(drawn).abs() < 120, "{drawn}: {}", score(drawn));
    }
    for won in ["4k3/8/8/8/8/8/8/1NB1K3", "k7/8/8/P7/8/8/8/3BK3"] {
        assert!(score(won) > 300, "{won}: {}", score(won));
    }
}

#[test]
fn a_developed_position_is_a_middlegame() {
    assert_eq!(Phase::of(game("startpos", "e4 e5 Nf3 Nc6").position()), Phase::Opening);
    let developed = game("startpos", "e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 Nf6 d3 d6 Be3 Bg4");
    assert_eq!(Phase::of(developed.position()), Phase::Middlegame);
}

#[test]
fn bad_weights_are_refused_with_their_line() {
    for (text, kind, line) in [
        ("# mine\r\ntempo 1,2\r\nspeed 3,4", WeightsErrorKind::UnknownTerm, 3),
        ("tempo 1,2\n3,4", WeightsErrorKind::WrongCount, 2),
        ("material 1,2\ntempo 1,2", WeightsErrorKind::WrongCount, 2),
        ("tempo 1,40000", WeightsErrorKind::Number, 1),
    ] {
        let error = text.parse::<Weights>().unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, line), "{text}");
    }
}

#[test]
fn the_largest_weights_do_not_overflow() {
    let mut weights = Weights::tuned();
    for name in weights.names() {
        weights.term_mut(name).unwrap().fill(tabiya::eval::Weight::new(i16::MAX, i16::MAX));
    }
    let queens = position("QQQQQQrk/Q5rr/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1");
    assert_eq!(Linear::with_weights(weights).score(&queens), Score::centipawns(i32::MAX));
}
