use std::{format, string::ToString};

use crate::{Bitboard, FenErrorKind, Setup, Square};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn other_spellings_read_like_the_clean_one() {
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for text in [
        format!("\u{feff} {board}\tw  KQkq\u{a0}- 0 1\r\n"),
        format!("{board}_w_KQkq_-_0_1"),
        format!("{board}/ W HAha \u{2013} 0 0"),
        format!("{board} w qkQK \u{2014}"),
        format!("{board} w KQkq - - -"),
        format!("{board} w KQkq"),
    ] {
        assert_eq!(Setup::from_fen(&text).unwrap().fen(), START, "{text:?}");
    }
}

#[test]
fn a_field_for_rights_may_be_left_empty() {
    for (rest, clean) in [
        ("b  - 3 9", "b - - 3 9"),
        ("b  e3 0 9", "b - e3 0 9"),
        ("b   3 9", "b - - 3 9"),
        ("b k  3 9", "b k - 3 9"),
    ] {
        let [read, clean] = [rest, clean].map(|rest| format!("4k2r/8/8/8/3pP3/8/8/4K3 {rest}"));
        assert_eq!(Setup::from_fen(&read).unwrap().fen(), &*clean);
    }
}

#[test]
fn a_repeated_right_counts_once() {
    let setup = Setup::from_fen("r3k3/8/8/8/8/8/8/4K2R w KKqq - 0 1").unwrap();
    assert_eq!(setup.fen(), "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
}

#[test]
fn an_inner_rook_is_named_by_its_file() {
    let setup = Setup::from_fen("rr2k3/8/8/8/8/8/8/4K1RR w Gq -").unwrap();
    assert_eq!(setup.castling_rooks, Bitboard::from_iter([Square::G1, Square::A8]));
    assert!(setup.fen().contains(" Gq "));
    assert!(setup.shredder_fen().contains(" Ga "));
}

#[test]
fn the_longest_fen_fits() {
    let board = ["RRRRRRRR"; 8].join("/");
    let text = format!("{board} b HGFEDCBAhgfedcba e3 4294967295 4294967295");
    assert_eq!(Setup::from_fen(&text).unwrap().shredder_fen(), &*text);
}

#[test]
fn a_bad_board_is_named_with_its_place() {
    for (text, message) in [
        ("  ", "column 3: there is no board"),
        ("8/8/8/8/8/8/8 w", "column 14: the board has 7 of its 8 ranks"),
        ("8/8/8/8/8/8/8/8/8 w", "column 17: the board has more than 8 ranks"),
        ("8/7/8/8/8/8/8/8p w", "column 4: rank 7 has fewer than 8 squares"),
        ("8/8/8/8/8/8/8/7 w", "column 16: rank 1 has fewer than 8 squares"),
        ("8p8/8/8/8/8/8/8 w", "column 2: rank 8 has more than 8 squares"),
        ("3/4/8/8/8/8/8/8/8", "column 2: rank 8 has fewer than 8 squares"),
        ("8/8/8/3♞4/8/8/8/8", "column 8: '♞' is not a piece or a digit 1 to 8"),
        ("8/8/8/8/8/8/8/8w", "column 16: 'w' is not a piece or a digit 1 to 8"),
        ("8/8/8/8/8/8/8/9", "column 15: '9' is not a piece or a digit 1 to 8"),
    ] {
        let error = Setup::from_fen(text).unwrap_err();
        assert_eq!(error.to_string(), format!("invalid FEN at {message}"));
    }
}

#[test]
fn a_bad_field_is_named() {
    for (rest, kind) in [
        ("x", FenErrorKind::Turn),
        ("w KZ", FenErrorKind::Castling),
        ("w - e9", FenErrorKind::EnPassant),
        ("w - - -1", FenErrorKind::HalfmoveClock),
        ("w - - 0 4294967296", FenErrorKind::FullmoveNumber),
        ("w - - 0 1 é", FenErrorKind::TrailingText),
    ] {
        let error = Setup::from_fen(&format!("8/8/8/8/8/8/8/8 {rest}")).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
    }
}
