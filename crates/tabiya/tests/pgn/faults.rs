use std::io::{self, Read};

use proptest::prelude::*;
use tabiya::{
    MoveErrorKind,
    pgn::{GameTree, MAX_GAME_LEN, PgnErrorKind, Reader},
};

use crate::{Trickle, fixtures::seeded, movetext, read, read_clean};

const NEXT: &str = "\n\n[Event \"B\"]\n\n1. d4 *\n";

#[test]
fn a_bad_move_is_placed_and_the_next_game_is_read() {
    let games = read(format!("[Event \"A\"]\n\n1. e4 e5 2. O-O Nc6 3. Nf3 *{NEXT}"));
    let error = games[0].as_ref().unwrap_err();
    assert_eq!(
        (error.game_number(), error.line(), error.offset(), error.token()),
        (1, 3, 25, "O-O")
    );
    assert_eq!(movetext(error.partial_game().unwrap()), "1. e4 e5 *");
    assert_eq!(games[1].as_ref().unwrap().tags().get("Event"), Some("B"));
}

#[test]
fn each_fault_is_named_and_spares_the_next_game() {
    let deep = format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(257), ")".repeat(257));
    let long = format!("1. e4 {{{}}} e5 *", "x".repeat(MAX_GAME_LEN + 9_999));
    for (text, kind, kept) in [
        ("1. e4 banana e5 *", PgnErrorKind::Move(MoveErrorKind::Malformed), 1),
        ("1. e4 (1. e5 d5) e5 2. Nf3 *", PgnErrorKind::Move(MoveErrorKind::Illegal), 3),
        ("1. e4 f5 2. Qh5+ -- *", PgnErrorKind::Move(MoveErrorKind::Illegal), 3),
        ("1. e4 {open e5 *", PgnErrorKind::Syntax, 1),
        ("1. e4 (1. d4 d5 *", PgnErrorKind::Syntax, 1),
        ("1. e4 ) e5 *", PgnErrorKind::Syntax, 2),
        ("[Site Paris]\n\n1. e4 *", PgnErrorKind::Syntax, 1),
        ("[FEN \"8/8 w\"]\n\n1. e4 *", PgnErrorKind::Position, 0),
        ("[Variant \"Crazyhouse\"]\n\n1. e4 *", PgnErrorKind::UnsupportedVariant, 0),
        (&deep, PgnErrorKind::TooDeep, 2),
        (&long, PgnErrorKind::TooLong, 1),
    ] {
        let games = read(format!("[Event \"A\"]\n{text}{NEXT}"));
        let error = games[0].as_ref().unwrap_err();
        assert_eq!(
            (error.kind(), error.partial_game().map_or(0, |game| game.mainline().count())),
            (kind, kept),
            "{text:.40}"
        );
        assert_eq!((games.len(), movetext(games[1].as_ref().unwrap())), (2, "1. d4 *".to_owned()));
    }
}

#[test]
fn a_file_cut_anywhere_in_a_line_is_called_cut_off() {
    let text = "[Event \"A\"]\n[Result \"1-0\"]\n\n1. e4 {good} e5 (1... c5) 2. Nf3 Nc6 3. Bb5 a6 4. O-O 1-0";
    for len in 8..text.len() {
        let games = read(&text[..len]);
        assert_eq!(
            games[0].as_ref().map_err(|error| error.kind()),
            Err(PgnErrorKind::Truncated),
            "{:?}",
            &text[..len]
        );
    }
}

#[test]
fn a_file_that_is_not_pgn_is_one_error_and_an_empty_one_is_none() {
    for (bytes, reason) in [
        (&b"Dear diary\n"[..], "is this PGN?"),
        (b"\x28\xb5\x2f\xfd\n\n1. e4 *", "zstd"),
        (b"\x1f\x8b\x08\x00", "gzip"),
    ] {
        let mut reader = Reader::new(Trickle(bytes, 1));
        let error = reader.next_game().unwrap_err();
        assert!(
            error.kind() == PgnErrorKind::NoGame && error.to_string().contains(reason),
            "{error}"
        );
        assert!(reader.next_game().unwrap().is_none());
    }
    assert!(read("\u{feff} \r\n").is_empty());
}

#[test]
fn a_file_joined_to_one_that_was_cut_in_a_comment_keeps_its_first_game() {
    let games = read(
        "[Event \"A\"]\n\n1. e4 { [%clk 0:0[Event \"B\"]\n[Result \"0-1\"]\n\n1. d4 { [%clk 0:05:00] } d5 0-1",
    );
    assert_eq!(games[0].as_ref().unwrap_err().kind(), PgnErrorKind::Syntax);
    assert_eq!(games[1].as_ref().unwrap().tags().get("Event"), Some("B"));
}

#[test]
fn a_byte_between_two_tags_is_not_passed_over() {
    let games = read(format!(
        "[Round \"4\"]*[Black \"Someone with a name that is long enough for any quick way\"]\n\n1. e4 *{NEXT}"
    ));
    assert_eq!(games.len(), 3);
}

#[test]
fn parsing_one_game_does_not_drop_a_second() {
    let error = "1. e4 1-0\n\n1. d4 0-1".parse::<GameTree>().unwrap_err();
    assert_eq!((error.kind(), error.line()), (PgnErrorKind::SecondGame, 3));
}

#[test]
fn an_endless_stream_is_refused() {
    let mut reader = Reader::new(b"1. e4 {".chain(io::repeat(b'x')));
    assert_eq!(
        reader.next_game().unwrap().unwrap().check().unwrap_err().kind(),
        PgnErrorKind::TooLong
    );
    assert_eq!(reader.next_game().unwrap_err().kind(), PgnErrorKind::NoGame);
}

#[test]
fn the_games_before_a_failure_of_the_stream_are_kept() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let text = NEXT.repeat(20);
    let mut reader = Reader::new(text.as_bytes().chain(Broken));
    assert_eq!(reader.next_batch().unwrap().unwrap().len(), 20);
    let error = reader.next_batch().unwrap_err();
    assert_eq!(error.kind(), PgnErrorKind::Io);
    assert!(error.to_string().contains("unplugged"));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_soup_of_tokens_reads_alike_in_pieces_and_writes_back(
        parts in prop::collection::vec(prop::sample::select(&[
            "[Event \"x\"]", "[Result \"1-0\"]", "[", "]", "\"", "\\", "{", "}", "(", ")", ";", "%", "\n", "\n\n", "\r", " ", " ", "1.",
            "1...", "e4 ", "e5 ", "d4", "Nf3 ", "--", "*", "1-0", "½", "$1", "!", "é", "\u{a0}", "0", "................................",
        ][..]), 0..40),
        len in 1..9_usize,
    ) {
        let text = parts.concat();
        let whole = read(&text);
        let pieces: Vec<_> = Reader::new(Trickle(text.as_bytes(), len)).into_trees().collect();
        prop_assert_eq!(format!("{whole:?}"), format!("{pieces:?}"));
        for game in whole.into_iter().filter(|game| !game.as_ref().is_err_and(|it| it.kind() == PgnErrorKind::NoGame)) {
            let tree = game.unwrap_or_else(|error| error.into_partial_game().unwrap());
            prop_assert_eq!(read_clean(tree.to_string()), [tree]);
        }
    }
}
