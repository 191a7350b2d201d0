use std::ops::ControlFlow;

use proptest::prelude::*;
use tabiya::{Bitboard, CastlingNotation, Color, Move, MoveErrorKind, Position, Square};

use crate::{
    fixtures::{any_game, game, position, scattered, seeded, sorted_uci},
    naive,
};

fn squares(position: &Position) -> [Option<tabiya::Piece>; 64] {
    Square::ALL.map(|square| position.piece_at(square))
}

fn assert_equals_naive(position: &Position) {
    let result = |mv: Move| {
        (mv.uci(CastlingNotation::Chess960).to_string(), squares(&position.after_unchecked(mv)))
    };
    let mut found: Vec<_> = position.legal_moves().into_iter().map(result).collect();
    found.sort();
    assert!(found == naive::moves(&position.to_setup()), "{position}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn moves_and_their_results_equal_the_naive_rules(game in any_game()) {
        game.positions().iter().for_each(assert_equals_naive);
    }

    #[test]
    fn list_count_visit_and_stages_agree(game in any_game()) {
        for position in game.positions() {
            let all = sorted_uci(&position.legal_moves());
            let mut visited = Vec::new();
            let _ = position.visit_legal_moves(|mv| {
                visited.push(mv);
                ControlFlow::<()>::Continue(())
            });
            let (noisy, quiet) = (position.noisy_moves(), position.quiet_moves());
            prop_assert_eq!(&sorted_uci(&visited), &all);
            prop_assert_eq!(&sorted_uci(&[&noisy[..], &quiet[..]].concat()), &all);
            prop_assert_eq!((position.count_legal_moves(), position.has_legal_moves()), (all.len(), !all.is_empty()));
            for mv in position.legal_moves() {
                let is_capture = position.after_unchecked(mv).board().occupied().len() < position.board().occupied().len();
                prop_assert_eq!(position.is_capture(mv), is_capture);
                prop_assert_eq!(noisy.contains(&mv), is_capture || mv.promotion().is_some());
            }
        }
    }

    #[test]
    fn the_legality_test_agrees_with_the_list_for_every_move_value(game in any_game()) {
        for position in game.positions().iter().step_by(8) {
            let legal: Vec<_> = (0..=u16::MAX).filter_map(Move::from_bits).filter(|&mv| position.is_legal(mv)).collect();
            let mut listed = position.legal_moves();
            listed.sort();
            prop_assert_eq!(&legal[..], &listed[..], "{}", position);
        }
    }

    #[test]
    fn checks_attacks_and_pins_equal_the_naive_rules(game in any_game()) {
        for position in game.positions().iter().step_by(3) {
            let (board, us) = (squares(position), position.turn());
            let attackers = |board: &_, square, by| Bitboard::from_iter(naive::attackers(board, square, by));
            let king = naive::king(&board, us);
            prop_assert_eq!(position.checkers(), attackers(&board, king, !us));
            let attacked = Square::ALL.into_iter().filter(|&square| !attackers(&board, square, us).is_empty());
            prop_assert_eq!(position.attacked_by(us), attacked.collect());
            let is_pinned = |square: &Square| {
                let mut without = board;
                without[square.index()] = None;
                attackers(&without, king, !us) != position.checkers()
            };
            prop_assert_eq!(position.pinned(us), position.board().by_color(us).iter().filter(is_pinned).collect());
            for mv in position.legal_moves() {
                prop_assert_eq!(position.gives_check(mv), position.after_unchecked(mv).is_check());
            }
        }
    }

    #[test]
    fn the_exchange_test_agrees_with_the_exchange_value(game in any_game()) {
        for (position, mv) in game.positions().iter().flat_map(|position| position.legal_moves().into_iter().map(move |mv| (position, mv))) {
            let value = position.exchange_value(mv);
            prop_assert!(position.exchange_at_least(mv, value) && !position.exchange_at_least(mv, value + 1), "{} {}", position, mv);
        }
    }

    #[test]
    fn moves_from_other_positions_cause_no_panic(mut position in scattered(), values in prop::collection::vec(any::<u16>(), 40)) {
        for mv in values.into_iter().filter_map(Move::from_bits) {
            prop_assert!(position.san(mv).len() <= 7);
            position.play_unchecked(mv);
            prop_assert!(position.legal_moves().len() <= position.count_legal_moves());
        }
    }
}

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn unreachable_positions_are_played_by_the_rules(position in scattered()) {
        assert_equals_naive(&position);
    }
}

#[test]
fn castling_is_listed_as_a_king_move_and_understood_both_ways() {
    let position = position("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1");
    let listed = sorted_uci(&position.legal_moves());
    assert_eq!(listed.len(), 26);
    for (standard, takes_rook) in [("e1g1", "e1h1"), ("e1c1", "e1a1")] {
        assert!(listed.contains(&standard.into()) && !listed.contains(&takes_rook.into()));
        assert_eq!(position.parse_uci(standard), position.parse_uci(takes_rook));
    }
}

#[test]
fn the_other_rook_obstructs_castling() {
    let position = position("6k1/8/8/8/8/8/8/1K1RR3 w E - 0 1");
    assert_eq!(position.parse_uci("b1e1").unwrap_err().kind(), MoveErrorKind::Illegal);
    assert_eq!(position.legal_moves().len(), 23);
}

#[test]
fn en_passant_may_not_open_the_rank_to_the_king() {
    let game = game("8/8/8/8/k2p3R/8/2P5/4K3 w - - 0 1", "c4");
    assert_eq!(sorted_uci(&game.legal_moves()), ["a4a3", "a4a5", "a4b3", "a4b4", "d4d3"]);
}

#[test]
fn more_than_256_moves_are_all_listed() {
    let position = position("QQQQQQrk/Q5rr/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1");
    assert_eq!(position.legal_moves().len(), 259);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut position = game("startpos", "e4").position().clone();
    let (fen, stale) = (position.fen(), Position::new().parse_san("d4").unwrap());
    assert_eq!(position.play(stale).unwrap_err().kind(), MoveErrorKind::Illegal);
    assert_eq!(position.fen(), fen);
}

#[test]
fn a_null_move_passes_the_turn_and_ends_en_passant() {
    let passed = position("4k3/8/8/8/5pP1/8/8/4K3 b - g3 0 1").after_null_move().unwrap();
    assert_eq!((passed.turn(), passed.en_passant()), (Color::White, None));
    assert_eq!(passed.key(), position("4k3/8/8/8/5pP1/8/8/4K3 w - -").key());
    assert_eq!(position("4k3/8/8/8/8/8/8/r3K3 w - -").after_null_move(), None);
}

#[test]
fn exchanges_see_through_pieces_and_keep_the_king_off_defended_squares() {
    for (fen, san, value) in [
        ("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - -", "Rxd5", 100),
        ("3r2k1/3r4/8/3p4/8/8/3R4/3R2K1 w - -", "Rxd5", -400),
        ("6k1/5p2/8/6N1/2B5/8/8/6K1 w - -", "Nxf7", 100),
        ("r5k1/1P6/8/8/8/8/8/6K1 w - -", "b8=Q+", -100),
        ("4k3/8/8/8/5pP1/8/7K/8 b - g3", "fxg3+", 0),
    ] {
        let position = position(fen);
        assert_eq!(position.exchange_value(position.parse_san(san).unwrap()), value, "{fen}");
    }
}
