//! Endings, repetition, saving, and what a user interface asks.

use proptest::prelude::*;
use tabiya::{
    Color, GameErrorKind, Piece, PieceKind, Position, Reason, Square,
    variant::{
        Variant::{self, *},
        VariantGame, VariantMove, VariantPosition, perft,
    },
};

use crate::{
    fixtures::{any_game, seeded, sorted_uci},
    game, position,
};

#[test]
fn each_variant_has_its_own_count_of_short_games() {
    // From python-chess.
    let counts = [197_281, 197_281, 197_326, 153_299, 197_281, 197_281, 23_310, 296_242];
    for (&variant, count) in Variant::ALL.iter().zip(counts) {
        assert_eq!(perft(&VariantPosition::new(variant), 4), count, "{variant}");
    }
}

#[test]
fn every_ending_is_found_and_named() {
    for (variant, fen, moves, sentence) in [
        (Crazyhouse, "k7/8/1K6/8/8/8/8/8[Q] w", "Q@b7", "White wins by checkmate"),
        (Atomic, "4k3/3p4/8/8/8/8/8/3RK3 w", "Rxd7", "White wins by explosion"),
        (Antichess, "8/8/8/8/8/1p6/P7/8 w", "axb3", "Black wins by losing every piece"),
        (Antichess, "8/8/8/8/p7/8/P7/8 w", "a3", "Black wins by having no move"),
        (Antichess, "b7/8/8/8/8/8/8/B7 w", "", "Draw by insufficient material"),
        (ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 1+3", "Ra8", "White wins by the third check"),
        (KingOfTheHill, "k7/8/8/8/8/4K3/8/8 w", "Ke4", "White wins by reaching the hill"),
        (Horde, "8/8/8/8/8/1k6/P7/8 b", "Kxa2", "Black wins by taking the whole horde"),
        (Horde, "k7/p7/P7/8/8/8/8/8 w", "", "Draw by stalemate"),
        (RacingKings, "8/7K/k7/8/8/8/8/8 w", "Kh8", "White wins by reaching the eighth rank"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka8", "Draw by reaching the eighth rank"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka6", "White wins by reaching the eighth rank"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 b", "Ka8", "Black wins by reaching the eighth rank"),
    ] {
        let mut game = game(variant, fen, moves);
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.to_string(), sentence.parse()), (sentence.to_owned(), Ok(outcome)));
        assert_eq!(game.resign(Color::White).unwrap_err().kind(), GameErrorKind::Over);
        assert!(game.undo().is_none() || game.outcome().is_none(), "{sentence}");
    }
}

#[test]
fn a_fallen_flag_follows_the_variants_material_rule() {
    let reason =
        |variant| game(variant, "4k2q/8/8/8/8/8/8/4K3 b", "").flag(Color::Black).unwrap().reason();
    assert_eq!([Crazyhouse, KingOfTheHill].map(reason), [Reason::Timeout; 2]);
    assert_eq!([Chess, Atomic, ThreeCheck].map(reason), [Reason::TimeoutVsInsufficientMaterial; 3]);
}

#[test]
fn crazyhouse_repeats_through_captures_and_has_no_fifty_move_rule() {
    let cycle = "P@e7 Kxe7 Kd1 Ke8 Ke1 P@e2 Kxe2 Ke7 Ke1 Ke8 ";
    let repeated = game(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[P] w", &cycle.repeat(2));
    assert_eq!(repeated.claimable_draw(), Some(Reason::ThreefoldRepetition));
    let long = game(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[P] w - - 200 200", "");
    assert_eq!((long.outcome(), long.claimable_draw()), (None, None));
}

#[test]
fn a_check_that_was_given_makes_a_position_new() {
    let game = game(ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w", "Ra8+ Ke7 Ra1 Ke8");
    assert_eq!((game.position().board(), game.repetitions()), (game.start_position().board(), 1));
    assert_ne!(game.position().key(), game.start_position().key());
}

#[test]
fn a_user_interface_can_ask_for_targets_drops_and_explosions() {
    let castling = game(Crazyhouse, "4k3/8/8/8/8/8/3PPP2/3QK2R[P] w K", "");
    assert!(castling.targets(Square::E1).iter().eq([Square::F1, Square::G1, Square::H1]));
    assert_eq!(castling.position().drop_squares(PieceKind::Pawn).len(), 45);
    assert!(castling.position().drop_squares(PieceKind::Rook).is_empty());

    let passed = game(Atomic, "4k3/2np4/8/2P5/8/8/8/4K3 b", "d5");
    let cleared = passed.position().explosion(passed.position().parse_san("cxd6").unwrap());
    assert!(cleared.iter().eq([Square::D5, Square::D6, Square::C7]));
}

#[test]
fn a_diagram_shows_the_pockets_beside_their_sides() {
    let diagram = position(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[PPQn] w").diagram();
    let text = diagram.clone().with_bottom(Color::Black).to_string();
    assert_eq!((text.lines().next(), text.lines().last()), (Some("   [PPQ]"), Some("   [n]")));
    assert_eq!(diagram.to_svg().matches("<g ").count(), 5);
    assert_eq!(VariantPosition::new(Atomic).diagram().to_string().lines().count(), 9);
}

#[test]
fn a_saved_game_with_an_illegal_move_is_refused() {
    let saved =
        serde_json::to_string(&game(Crazyhouse, "startpos", "e4 d5 exd5 Qxd5 @e4")).unwrap();
    let error = serde_json::from_str::<VariantGame>(&saved.replace("P@e4", "N@e4")).unwrap_err();
    assert!(error.to_string().starts_with(r#"ply 5: "N@e4" is not a legal move"#), "{error}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_variant_chess_is_standard_chess(standard in any_game()) {
        let mut game = VariantGame::from(VariantPosition::from(standard.start_position()));
        for (&mv, before) in standard.moves().iter().zip(standard.positions()) {
            let moves: Vec<_> = game.legal_moves().into_iter().filter_map(VariantMove::to_standard).collect();
            prop_assert_eq!(sorted_uci(&moves), sorted_uci(&before.legal_moves()));
            prop_assert_eq!(game.position().san(mv.into()), before.san(mv));
            game.play(mv.into()).unwrap();
        }
        prop_assert_eq!(game.position().to_standard().as_ref().map(Position::fen), Some(standard.position().fen()));
        prop_assert_eq!(game.outcome(), standard.outcome());
    }

    #[test]
    fn a_random_game_is_saved_whole_and_loses_no_piece(variant in prop::sample::select(Variant::ALL), choices in prop::collection::vec(any::<prop::sample::Index>(), 0..150)) {
        let mut game = VariantGame::from(variant);
        for choice in choices {
            let moves = game.legal_moves();
            if !moves.is_empty() {
                game.play(*choice.get(&moves)).unwrap();
            }
        }
        game.undo();
        let _ = game.resign(Color::Black);
        let text: VariantGame = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        let binary: VariantGame = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
        prop_assert_eq!((&text, &binary, binary.undone_moves()), (&game, &game, game.undone_moves()));

        let now = game.position();
        prop_assert_eq!(position(variant, &now.fen()).key(), now.key());
        let in_hand: usize = Piece::ALL.map(|piece| usize::from(now.pocket(piece))).iter().sum();
        prop_assert_eq!(in_hand, if variant == Crazyhouse { 32 - now.board().occupied().len() } else { 0 });
    }
}
