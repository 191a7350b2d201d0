//! The `Variant` tag, through reading, the tree and writing.

use std::str::FromStr;

use tabiya::{
    Position,
    pgn::{GameTree, PgnErrorKind, Reader},
    variant::{Variant, VariantPosition, VariantTree},
};

use crate::{fixtures::data_files, game};

#[test]
fn the_tag_selects_the_rules_and_an_unknown_variant_does_not_stop_the_reader() {
    let pgn = ["Atomic", "Bughouse", "Standard", "crazyhouse"]
        .map(|name| format!("[Variant \"{name}\"]\n\n1. e4 d5 2. exd5 *\n\n"));
    let (pgn, mut ends) = (pgn.concat(), Vec::new());
    let mut reader = Reader::new(pgn.as_bytes());
    while let Some(game) = reader.next_game().unwrap() {
        let end = game.mainline_as::<VariantPosition>().finish();
        assert_eq!(game.check_as::<VariantPosition>().is_ok(), end.is_ok());
        assert_eq!(game.check().is_ok(), game.number() == 3);
        ends.push(end.map_or_else(|error| error.to_string(), |end| end.fen()));
    }
    assert_eq!(
        ends,
        [
            "rnbqkbnr/ppp1pppp/8/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
            r#"game 2, line 5: the variant "Bughouse" is not supported"#,
            "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
            "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2",
        ]
    );
}

#[test]
fn a_tree_with_drops_is_edited_and_reads_back() {
    let mut tree = VariantTree::from(&game(Variant::Crazyhouse, "startpos", "e4 d5 exd5 Qxd5 Nc3"));
    let before = tree.end().parent().unwrap().id();
    tree.add_san(before, "P@e4").unwrap();
    let text = tree.to_string();
    assert!(
        text.contains("[Variant \"Crazyhouse\"]")
            && !text.contains("FEN")
            && text.ends_with("3. Nc3 (3. @e4) *\n"),
        "{text}"
    );
    assert_eq!(text.parse::<VariantTree>().unwrap(), tree);
    assert_eq!(
        serde_json::from_value::<VariantTree>(serde_json::to_value(&tree).unwrap()).unwrap(),
        tree
    );
    assert!(
        ["Atomic", "Standard"].iter().all(|name| tree.tags_mut().set("Variant", name).is_err())
    );
}

#[test]
fn a_start_with_checks_and_a_result_by_the_variant_are_written() {
    let game = game(Variant::ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "Ra8");
    let text = VariantTree::from(&game).to_string();
    assert!(text.contains("R3K3 w - - 1+3 0 1\"]") && text.ends_with("1. Ra8# 1-0\n"), "{text}");
    assert_eq!(text.parse::<VariantTree>().unwrap().to_game(), game);
}

#[test]
fn a_bad_move_keeps_the_game_before_it() {
    let error = "[Variant \"Antichess\"]\n\n1. e4 d5 2. e5 *".parse::<VariantTree>().unwrap_err();
    assert!(matches!(error.kind(), PgnErrorKind::Move(_)));
    assert_eq!(error.into_partial_game_as::<VariantPosition>().unwrap().mainline().count(), 2);
}

/// It would not compile if the type parameter of a game or a tree had to be named.
#[test]
fn code_for_standard_chess_names_no_rules() {
    let tree = <GameTree as FromStr>::from_str("1. e4 *").unwrap();
    assert_eq!(GameTree::from_str("1. e4 *").unwrap().mainline().count(), 1);
    let saved = serde_json::to_value(tree.to_game()).unwrap();
    assert_eq!(tabiya::Game::deserialize(saved).unwrap().moves().len(), 1);
    assert_eq!(
        tabiya::Game::from_position(Position::new().fen().parse().unwrap()).legal_moves().len(),
        20
    );
    assert_eq!(tabiya::Game::default().moves().len(), GameTree::default().mainline().count());
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn real_games_replay_and_read_back() {
    let mut plies = Vec::new();
    for path in data_files("variants", "pgn") {
        let mut reader = Reader::new(std::fs::File::open(path).unwrap());
        while let Some(game) = reader.next_game().unwrap() {
            let tree = game.to_tree_as::<VariantPosition>().unwrap();
            assert_eq!(tree.to_string().parse::<VariantTree>().unwrap(), tree);
            plies.push(tree.to_game().moves().len());
        }
    }
    // From python-chess.
    assert_eq!(plies, [62, 64, 48, 122]);
}
