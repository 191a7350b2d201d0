use std::time::Duration;

use tabiya::{
    GameResult,
    pgn::{Reader, Token},
};

use crate::{Trickle, movetext, other_forms, read_clean};

const CLEAN: &str = r#"[Event "Café €"]
[Result "1-0"]

1. e4 {A comment
on two lines} e5 $1 (1... c5 2. Nf3) 2. Nf3 1-0

[Event "B"]
[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 30"]

30. O-O Kd7 *
"#;

fn movetexts(text: &str) -> Vec<String> {
    read_clean(text).iter().map(movetext).collect()
}

#[test]
fn other_encodings_and_line_ends_read_like_the_clean_file() {
    let clean = read_clean(CLEAN);
    assert_eq!((clean.len(), clean[0].tags().get("Event")), (2, Some("Café €")));
    for bytes in other_forms(CLEAN) {
        for len in [1, 3, 4_096] {
            let trees: Vec<_> =
                Reader::new(Trickle(&bytes, len)).into_trees().map(Result::unwrap).collect();
            assert_eq!(trees, clean);
        }
    }
}

#[test]
fn blank_lines_do_not_matter() {
    let one_line = CLEAN.replace("]\n", "] ").replace(" \n", " ").replace("\n\n", " ");
    for text in [CLEAN.replace("\n\n", "\n"), CLEAN.replace("]\n", "]\n\n\n"), one_line] {
        assert_eq!(read_clean(&text), read_clean(CLEAN), "{text}");
    }
}

#[test]
fn tag_values_may_hold_quotes_and_brackets() {
    for (line, value) in [
        (r#"[Event "The \"B\" group [x]"]"#, r#"The "B" group [x]"#),
        (r#"[Event "The "B" group ["x"] y"]"#, r#"The "B" group ["x"] y"#),
        (r#"[ Event  "C:\games\" ]"#, r"C:\games\"),
        (r#"[Event"a\\b"]"#, r"a\b"),
    ] {
        assert_eq!(read_clean(format!("{line}\n\n1. b3 *\n"))[0].tags().get("Event"), Some(value));
    }
}

#[test]
fn a_bracket_at_the_start_of_a_line_in_a_comment_is_not_a_tag() {
    let trees = read_clean(
        "[Event \"A\"]\n\n1.c3 {\n[%clk 0:02:59]} 1...\nc6 {[%clk 0:02:58]\n\n[Event \"B\"]\n} *\n",
    );
    let clocks: Vec<_> = trees[0].mainline().map(|node| node.notes().clock()).collect();
    assert_eq!(
        (trees.len(), clocks),
        (1, [179, 178].map(|seconds| Some(Duration::from_secs(seconds))).to_vec())
    );
}

#[test]
fn moves_are_read_as_people_write_them() {
    for (text, expected) in [
        ("1. d4 (1. b3 Z0 2. Bb2) 1... d5 *", "1. d4 (1. b3 -- 2. Bb2) 1... d5 *"),
        ("1.e4 0000 2 d4 -- 3.Nf3 ½-½", "1. e4 -- 2. d4 -- 3. Nf3 1/2-1/2"),
        (
            "1. e2e4 1…e7-e5 2.♘f3!? ± Nc6?? +- 3. Bc4, Bc5 4. 0-0 1–0",
            "1. e4 e5 2. Nf3 $5 $16 Nc6 $4 $18 3. Bc4 Bc5 4. O-O 1-0",
        ),
        (
            "e4 d5 e5 f5 exf6 e.p. h6 fxg7 h5 gxh8(Q)*",
            "1. e4 d5 2. e5 f5 3. exf6 h6 4. fxg7 h5 5. gxh8=Q *",
        ),
        (
            "1. e4 ; a {brace\n% skipped { 1-0\n1. ... e5$2{x}(1...c5!)0-1 {resigns}",
            "1. e4 { a {brace } 1... e5 $2 { x } (1... c5 $1) { resigns } 0-1",
        ),
        ("{Before} 1. e4 ({or} 1. d4 1-0) () e5 *", "{ Before } 1. e4 ({ or } 1. d4) 1... e5 *"),
    ] {
        assert_eq!(movetexts(text), [expected]);
    }
}

#[test]
fn games_are_told_apart_without_tags_or_results() {
    assert_eq!(
        movetexts("1. e4 1-0 1. d4 *\n1. c4\n\n1. b3\n"),
        ["1. e4 1-0", "1. d4 *", "1. c4 *", "1. b3 *"]
    );
    let text =
        "[White \"A\"]\n\n[White \"B\"]\n[Result \"0-1\"]\n1. e4\n[White \"C\"]\n*\nThe end.\n";
    assert_eq!(movetexts(text), ["*", "1. e4 0-1", "*"]);
}

#[test]
fn a_raw_game_knows_its_place_and_bytes() {
    let text = format!("Title\n{}", CLEAN.repeat(3_000));
    let mut reader = Reader::new(text.as_bytes());
    let mut places = Vec::new();
    while let Some(game) = reader.next_game().unwrap() {
        assert!(text.as_bytes()[game.offset() as usize..].starts_with(game.text().as_bytes()));
        places.push((game.number(), game.line(), game.offset(), game.result()));
    }
    let offset = (text.len() - CLEAN.len()) as u64;
    assert_eq!(places[5_998], (5_999, 2 + 10 * 2_999, offset, Some(GameResult::WhiteWins)));
    assert_eq!(reader.stray_bytes(), 5);

    let (mut reader, mut batched) = (Reader::new(text.as_bytes()), Vec::new());
    while let Some(batch) = reader.next_batch().unwrap() {
        batched.extend(
            batch.games().map(|game| (game.number(), game.line(), game.offset(), game.result())),
        );
    }
    assert_eq!(batched, places);
}

#[test]
fn tokens_come_unchecked() {
    let mut reader = Reader::new(&b"[A \"b\"] 12. Ke9 (Z0) {c} $3 0-1"[..]);
    let tokens: Vec<Token<'_>> = reader.next_game().unwrap().unwrap().tokens().collect();
    let expected = r#"[Move("Ke9"), StartVariation, NullMove, EndVariation, Comment("c"), Nag(Nag(3)), Result(Some(BlackWins))]"#;
    assert_eq!(format!("{tokens:?}"), expected);
}

#[test]
fn a_tag_may_span_lines_and_a_comment_may_stand_among_the_tags() {
    let clean = read_clean("[Event \"a\"]\n[White \"b\"]\n\n1. e4 *");
    for tags in ["[Event \"a\"]\n[White\n\"b\"\n]", "[Event \"a\"]\n{c}\n[White \"b\"]"] {
        assert_eq!(read_clean(format!("{tags}\n\n1. e4 *")), clean, "{tags}");
    }
}

#[test]
fn an_odd_tag_name_is_read_however_much_text_follows() {
    for moves in ["*", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *"] {
        assert_eq!(read_clean(format!("[A&B \"y\"]\n\n{moves}"))[0].tags().get("A&B"), Some("y"));
    }
}

#[test]
fn a_double_forfeit_is_not_castling_and_a_position_alone_is_a_game() {
    let forfeit = "[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0\n";
    assert_eq!(read_clean(forfeit)[0].mainline().count(), 6);
    assert_eq!(read_clean("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 30\"]\n").len(), 1);
}

#[test]
fn a_null_move_ends_the_moves_but_not_the_plies() {
    let mut reader = Reader::new(&b"1. e4 -- 2. d4 *"[..]);
    let game = reader.next_game().unwrap().unwrap();
    let kinds: Vec<_> = game.mainline().map(|mv| Some(mv.err()?.kind())).collect();
    assert_eq!(kinds, [None, Some(tabiya::pgn::PgnErrorKind::NullMove)]);
    let mut line = game.mainline();
    assert!(
        std::iter::from_fn(|| line.next_ply())
            .map(|ply| ply.unwrap().is_some())
            .eq([true, false, true])
    );
}

#[test]
fn a_string_that_ends_in_a_bad_move_is_not_taken_for_a_cut_file() {
    let error = "[Event \"x\"]\n\n1. e4 Ke7".parse::<tabiya::pgn::GameTree>().unwrap_err();
    assert_eq!(error.token(), "Ke7");
    assert!(error.to_string().ends_with("is not a legal move in this position"));
}

#[test]
fn any_run_of_comments_may_stand_between_two_tags() {
    for comments in ["; one\n; two\n", "% one\n% two\n", "{one\ntwo}\n", "{one} ", "; one\n{two}\n"]
    {
        let text = CLEAN.replace("[Result", &format!("{comments}[Result"));
        assert_eq!(read_clean(&text), read_clean(CLEAN), "{text}");
    }
}

#[test]
fn a_comment_may_follow_the_first_number_or_the_result() {
    assert_eq!(read_clean("1. {c} b3 e5\n2. Bb2 *\n"), read_clean("{c} 1. b3 e5 2. Bb2 *\n"));
    assert_eq!(read_clean("1. b3 1-0 ; resigned\n"), read_clean("1. b3 1-0 {resigned}\n"));
}

#[test]
fn moves_after_a_result_with_a_long_dash_are_not_added_to_its_game() {
    let mut trees = Reader::new("1. e4 e5 1–0\n1. d4 d5 0–1\n".as_bytes()).into_trees();
    assert!(trees.next().unwrap().unwrap_err().to_string().contains("is a result, but"));
}

#[test]
fn a_long_tag_name_with_a_star_begins_a_game_however_the_file_arrives() {
    let name = format!("A*{}", "b".repeat(100));
    let text = format!("1. e4\n[{name} \"c\"]\n\n1. d4 *\n");
    let trees: Vec<_> =
        Reader::new(Trickle(text.as_bytes(), 7)).into_trees().map(Result::unwrap).collect();
    assert_eq!(trees[1].tags().get(&name), Some("c"));
}
