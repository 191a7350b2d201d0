use proptest::prelude::*;
use tabiya::{
    CastlingNotation,
    MoveErrorKind::{self, Ambiguous, Illegal, Malformed},
};

use crate::fixtures::{any_game, position, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn san_and_uci_read_back(game in any_game()) {
        for position in game.positions() {
            for mv in position.legal_moves() {
                prop_assert_eq!(position.parse_san(&position.san(mv)), Ok(mv), "{}", position);
                for text in [CastlingNotation::Standard, CastlingNotation::Chess960].map(|castling| mv.uci(castling)) {
                    prop_assert_eq!([position.parse_uci(&text), position.parse_san(&text)], [Ok(mv), Ok(mv)], "{}", position);
                }
            }
        }
    }

    #[test]
    fn any_text_gives_a_legal_move_or_an_error(game in any_game(), texts in prop::collection::vec("[a-h1-8NBRQKOx=+#♘é -]{0,6}", 300)) {
        for mv in texts.iter().filter_map(|text| game.position().parse_san(text).ok()) {
            prop_assert!(game.legal_moves().contains(&mv));
        }
    }
}

fn assert_reads(fen: &str, expected: Result<&str, MoveErrorKind>, texts: &[&str]) {
    for text in texts {
        let read =
            position(fen).parse_san(text).map(|mv| mv.to_string()).map_err(|error| error.kind());
        assert_eq!(read, expected.map(str::to_owned), "{text}");
    }
}

fn assert_writes(fen: &str, uci: &str, san: &str) {
    let position = position(fen);
    assert_eq!(position.san(position.parse_uci(uci).unwrap()), san);
}

#[test]
fn a_pinned_rival_needs_no_disambiguation() {
    let fen = "4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1";
    assert_writes(fen, "b1c3", "Nc3");
    assert_reads(
        fen,
        Ok("b1c3"),
        &["Nc3", "Nbc3", "N1c3", "Nb1c3", "Nb1-c3", "♘c3", "♞c3!?", "nc3", " Nxc3+ ", "B1C3"],
    );
    assert_reads(fen, Err(Illegal), &["Nec3", "Nc4", "c3", "O-O"]);
}

#[test]
fn the_reader_does_not_guess_between_two_moves() {
    let fen = "7k/8/8/8/8/8/4K3/R4R2 w - - 0 1";
    assert_reads(fen, Err(Ambiguous), &["Rd1", "R1d1"]);
    assert_reads(fen, Ok("a1d1"), &["Rad1"]);
    assert_reads(
        fen,
        Err(Malformed),
        &["", "R", "Rd9", "Zd1", "Raad1", "d1=K", "hello", "--", "é"],
    );
}

#[test]
fn rivals_are_told_apart_by_file_then_rank_then_both() {
    let fen = "8/7k/8/8/Q7/8/8/Q2Q3K w - - 0 1";
    assert_writes(fen, "d1d4", "Qdd4");
    assert_writes(fen, "a4d4", "Q4d4");
    assert_writes(fen, "a1d4", "Qa1d4");
}

#[test]
fn en_passant_is_written_like_any_pawn_capture() {
    let fen = "4k3/8/8/8/5pP1/8/8/4K3 b - g3 0 1";
    assert_writes(fen, "f4g3", "fxg3");
    assert_reads(
        fen,
        Ok("f4g3"),
        &["fxg3", "fxg3 e.p.", "fxg3ep", "fxg3+e.p.", "fg3", "f4xg3", "f:g3"],
    );
    assert_reads(fen, Err(Illegal), &["g3"]);
}

#[test]
fn lower_case_b_is_a_file_and_upper_case_a_bishop() {
    let fen = "4k3/8/8/8/2p5/1P6/4B3/4K3 w - - 0 1";
    assert_reads(fen, Ok("b3c4"), &["bxc4", "bc4"]);
    assert_reads(fen, Ok("e2c4"), &["Bxc4"]);
}

#[test]
fn a_promotion_names_its_piece() {
    let fen = "r6k/1P6/8/8/8/8/8/4K3 w - - 0 1";
    assert_writes(fen, "b7a8q", "bxa8=Q+");
    assert_reads(fen, Ok("b7a8q"), &["bxa8Q", "bxa8=Q+", "bxa8(Q)", "bxa8/Q", "bxa8=q", "bxa8♕"]);
    assert_reads(fen, Ok("b7b8b"), &["b8=B", "b8b"]);
    assert_reads(fen, Err(Illegal), &["b8", "b7b8", "Ke2=Q"]);
}

#[test]
fn castling_can_give_check_and_mate() {
    let fen = "5k2/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_writes(fen, "e1g1", "O-O+");
    assert_reads(fen, Ok("e1g1"), &["O-O+", "0-0", "o-o", "OO", "O–O!"]);
    assert_writes("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1", "O-O-O#");
}
