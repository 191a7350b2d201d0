use std::time::Duration;

use proptest::prelude::*;
use tabiya::{
    Color, Game, Square,
    pgn::{EditErrorKind, Eval, GameTree, Mark, MarkColor, Nag, NodeId, Notes, Text},
};

use crate::{
    fixtures::{any_game, game, seeded},
    movetext, read_clean,
};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_edited_tree_reads_back_as_one_equal_game(
        game in any_game(),
        edits in prop::collection::vec((0..9_u8, any::<prop::sample::Index>(), r#"([ -~é\n\r\t]|\n\[Event "x"\]|\n%|1-0|\\"){0,12}"#), 0..40),
    ) {
        let mut tree = GameTree::from(&game);
        prop_assert_eq!(&tree.to_game(), &game);
        for (action, index, text) in edits {
            let node = *index.get(&tree.nodes().collect::<Vec<_>>());
            let (id, moves) = (node.id(), node.position().legal_moves());
            let _ = match action {
                0 | 1 if !moves.is_empty() => tree.add_move(id, *index.get(&moves)).map(drop),
                2 => tree.add_null_move(id).map(drop),
                3 => tree.promote(id),
                4 => tree.remove(id),
                5 => tree.add_leading_comment(id, &text),
                6 => tree.tags_mut().set(["Event", "Result", "Other", &text][index.index(4)], &text),
                7 => tree.notes_mut(id).map(|notes| notes.add_nag(Nag::new(index.index(256) as u8))),
                _ => tree.notes_mut(id).unwrap().add_comment(&text),
            };
        }
        prop_assert_eq!(read_clean(format!("{tree}\n{tree}")), [tree.clone(), tree]);
    }
}

#[test]
fn a_game_is_written_in_export_format() {
    let mut tree = GameTree::from(&game("startpos", &"Nf3 Nf6 Ng1 Ng8 ".repeat(4)));
    for (name, value) in [("WhiteElo", "2000"), ("Annotator", "a \"b\" \\"), ("White", "Lasker")] {
        tree.tags_mut().set(name, value).unwrap();
    }
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Lasker"]
[Black "?"]
[Result "1/2-1/2"]
[Annotator "a \"b\" \\"]
[WhiteElo "2000"]

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 7. Nf3 Nf6 8.
Ng1 Ng8 1/2-1/2
"#;
    assert_eq!(tree.to_string(), expected);
}

#[test]
fn a_chess960_game_gets_its_tags() {
    let tree = GameTree::from(&Game::from_position(tabiya::Position::chess960(0).unwrap()));
    let names: Vec<_> = tree.tags().iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["Result", "FEN", "SetUp", "Variant"]);
}

#[test]
fn text_that_would_change_the_structure_is_refused() {
    let mut tree = GameTree::new();
    for (name, value) in [
        ("A B", "x"),
        ("Event", "x\"]\n1. e4"),
        ("FEN", "8/8"),
        ("Variant", "Atomic"),
        ("Result", "2-0"),
    ] {
        assert_eq!(tree.tags_mut().set(name, value).unwrap_err().kind(), EditErrorKind::Text);
    }
    let notes = tree.notes_mut(NodeId::ROOT).unwrap();
    assert!(notes.add_comment("a}\nb").is_err());
    notes.add_comment("} 1-0").unwrap();
    assert_eq!(read_clean(tree.to_string())[0].root().notes().comments(), ["} 1-0"]);
}

#[test]
fn variations_are_promoted_and_removed() {
    let mut tree: GameTree = "1. e4 ({Solid:} 1. d4 d5) (1. c4) e5 *".parse().unwrap();
    let ids: Vec<_> = tree.root().children().map(|node| node.id()).collect();
    tree.promote(ids[1]).unwrap();
    tree.remove(ids[0]).unwrap();
    assert_eq!(movetext(&tree), "{ Solid: } 1. d4 (1. c4) 1... d5 *");
    assert_eq!(tree.add_san(ids[0], "e5").unwrap_err().kind(), EditErrorKind::Node);
    assert_eq!(tree.remove(NodeId::ROOT).unwrap_err().kind(), EditErrorKind::Node);
}

#[test]
fn tags_and_commands_have_typed_values() {
    let text = r#"[Date "1972.07.??"] [WhiteElo "2785"] [BlackElo "?"] [TimeControl "40/7200:900+30"]
        1. e4 {Good [%eval #-3,20] [%cal Ge2e4, Rd1h5][%csl Yf7]} *"#;
    let mut tree: GameTree = text.parse().unwrap();
    let (date, control) = (tree.tags().date().unwrap(), tree.tags().time_control().unwrap());
    assert_eq!((date.year(), date.month(), date.day()), (1972, Some(7), None));
    assert_eq!(Color::ALL.map(|color| tree.tags().rating(color)), [Some(2785), None]);
    let periods = control
        .periods()
        .iter()
        .map(|period| (period.moves(), period.time().as_secs(), period.increment().as_secs()));
    assert!(periods.eq([(Some(40), 7_200, 0), (None, 900, 30)]));

    let notes = tree.notes_mut(tree.end().id()).unwrap();
    assert_eq!(notes.eval(), Some(Eval::Mate(-3)));
    assert!(notes.marks().map(|mark| mark.to_string()).eq(["Yf7", "Ge2e4", "Rd1h5"]));
    notes.set_eval(Some(Eval::Centipawns(-5)));
    notes.set_clock(Some(Duration::from_millis(3_723_500)));
    notes.set_marks([Mark::new(MarkColor::Blue, Square::A1, Square::A1)]);
    assert_eq!(notes.comments(), ["[%csl Ba1] [%clk 1:02:03.5] [%eval -0.05]", "Good"]);
}

#[test]
fn a_very_long_or_deep_game_needs_little_stack() {
    let work = || {
        let deep =
            format!("1. e4 {}{} *", "(1. d4 d5 (1... e5 2. c4 ".repeat(128), ")".repeat(256))
                .replace("2. c4 (1. d4 d5 (1... e5", "(1... c5 (1... e5");
        for text in ["Nf3 Nf6 Ng1 Ng8 ".repeat(50_000) + "*", deep] {
            let tree: GameTree = text.parse().unwrap();
            assert_eq!(tree.to_string().parse::<GameTree>().unwrap(), tree.clone());
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn commands_are_read_from_a_comment_with_no_tree() {
    let notes = |text: &str| Notes::from(Text::new(text.as_bytes()));
    for (text, centipawns) in [("3", 300), ("0.17,23", 17), ("17,23", 17), ("-150,18", -150)] {
        assert_eq!(notes(&format!("[%eval {text}]")).eval(), Some(Eval::Centipawns(centipawns)));
    }
    assert_eq!(notes("[%clk -0:00:01]").clock(), None);
}

#[test]
fn time_controls_print_as_they_were_written() {
    for text in ["-", "180+2", "40/7200:3600", "60+0.5"] {
        let mut tree = GameTree::new();
        tree.tags_mut().set("TimeControl", text).unwrap();
        assert_eq!(tree.tags().time_control().unwrap().to_string(), text);
    }
}

#[test]
fn a_loss_on_time_is_exported_as_one() {
    let mut game = Game::new();
    game.flag(Color::Black).unwrap();
    assert_eq!(GameTree::from(&game).tags().get("Termination"), Some("time forfeit"));
}

#[test]
fn merged_games_keep_each_comment_once() {
    let mut tree = GameTree::new();
    for pgn in [
        "{Mine} 1. e4 {Best} e5 ({Sharp} 1... c5 $1) 2. Nf3 *",
        "{Mine} 1. e4 {Best} {by test} c5 $1 $14 2. Nf3 *",
        "1. d4 -- *",
    ] {
        tree.merge(&pgn.parse().unwrap()).unwrap();
    }
    let expected =
        "{Mine} 1. e4 {Best} {by test} (1. d4 --) 1... e5 ({Sharp} 1... c5 $1 $14 2. Nf3) 2. Nf3 *";
    assert_eq!(tree, expected.parse().unwrap());
    let elsewhere = "[FEN \"4k3/8/8/8/8/8/8/4K2R w - -\"]\n\n1. Rh8+ *".parse().unwrap();
    assert_eq!(tree.merge(&elsewhere).unwrap_err().kind(), tabiya::pgn::EditErrorKind::Start);
}
