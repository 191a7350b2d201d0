use std::collections::HashSet;

use proptest::prelude::*;
use tabiya::{PackedBoard, Position, PositionErrorKind, Square};

use crate::fixtures::{any_game, data_text, game, position, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fen_and_packed_forms_read_back_with_the_incremental_key(game in any_game()) {
        for played in game.positions() {
            for fen in [played.fen(), played.to_setup().shredder_fen()] {
                let fresh = position(&fen);
                prop_assert_eq!((&fresh, fresh.key(), fresh.fen()), (played, played.key(), played.fen()));
            }
            let packed = PackedBoard::from_bytes(*played.to_packed().as_bytes()).unwrap();
            let unpacked = Position::from_packed(&packed).unwrap();
            prop_assert_eq!(&unpacked, played);
            prop_assert_eq!(PackedBoard::try_from(&played.to_setup()), Ok(packed));
            for square in Square::ALL {
                prop_assert_eq!([packed.piece_at(square), unpacked.piece_at(square)], [played.piece_at(square); 2]);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_damaged_fen_is_refused_or_reads_back(at in 0..68_usize, cut in 0..3_usize, text in "[ -~é–]{0,3}") {
        let mut fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1".to_owned();
        fen.replace_range(at..(at + cut).min(fen.len()), &text);
        match Position::from_fen_lenient(&fen) {
            Ok((read, _)) => prop_assert_eq!(position(&read.fen()), read),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}

#[test]
fn each_kind_of_unplayable_position_is_named() {
    for (fen, kind) in [
        ("4k3/8/8/8/8/8/8/4K3RR w - - 0 1", PositionErrorKind::Syntax),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", PositionErrorKind::Kings),
        ("4k3/8/8/8/8/8/8/2K1K3 w - - 0 1", PositionErrorKind::Kings),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", PositionErrorKind::PawnOnBackRank),
        ("3k4/8/8/B7/8/8/8/6K1 w - - 0 1", PositionErrorKind::OppositeCheck),
        ("8/8/8/3kK3/8/8/8/8 w - - 0 1", PositionErrorKind::OppositeCheck),
    ] {
        assert_eq!(Position::from_fen(fen).unwrap_err().kind(), kind);
        assert_eq!(Position::from_fen_lenient(fen).unwrap_err().kind(), kind);
    }
}

#[test]
fn contradicted_rights_are_refused_or_dropped() {
    use PositionErrorKind::{CastlingRights, EnPassant};
    for (board, rights, kind, kept) in [
        ("4k2r/8/8/8/8/8/8/4K3 b", "kq -", CastlingRights, "k -"),
        ("r6r/4k3/8/8/8/8/8/4K3 b", "kq -", CastlingRights, "- -"),
        ("4k3/8/8/8/8/8/8/4K1RR w", "HG -", CastlingRights, "K -"),
        ("4k3/6p1/8/5p2/8/8/8/4K3 b", "- f6", EnPassant, "- -"),
        ("4k3/5p2/8/4Pp2/8/8/8/4K3 w", "- f6", EnPassant, "- -"),
        ("4k3/8/8/4P3/8/8/8/4K3 w", "- f6", EnPassant, "- -"),
    ] {
        let fen = format!("{board} {rights} 0 1");
        assert_eq!(Position::from_fen(&fen).unwrap_err().kind(), kind);
        let (lenient, dropped) = Position::from_fen_lenient(&fen).unwrap();
        assert_eq!(lenient.to_string(), format!("{board} {kept} 0 1"));
        assert!(!dropped.is_empty());
    }
}

#[test]
fn both_counters_are_kept_and_advance() {
    let after = |fen| game(fen, "e8d7").position().to_string();
    assert_eq!(after("4k3/8/8/8/8/8/8/R3K3 b - - 17 42"), "8/3k4/8/8/8/8/8/R3K3 w - - 18 43");
    assert!(
        after("4k3/8/8/8/8/8/8/R3K3 b - - 4294967295 4294967295")
            .ends_with(" 4294967295 4294967295")
    );
}

#[test]
fn a_pinned_en_passant_counts_only_for_the_polyglot_key() {
    let played = game("4r2k/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", "d5").position().clone();
    let without = position(&played.fen());
    assert_eq!((played.en_passant(), &played, played.key()), (None, &without, without.key()));
    assert_eq!(
        (played.polyglot_key(), without.polyglot_key()),
        (0x13dc_930b_945c_d2d4, 0x0f45_4dd8_a8e4_4275)
    );
}

#[test]
fn polyglot_keys_equal_those_of_the_specification() {
    for (moves, key) in [
        ("e4", 0x823c_9b50_fd11_4196),
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
    ] {
        assert_eq!(game("startpos", moves).position().polyglot_key(), key);
    }
}

#[test]
fn there_are_960_different_starts() {
    let starts: HashSet<_> = (0..=960).filter_map(Position::chess960).collect();
    assert_eq!(starts.len(), 960);
    assert!(Position::chess960(959).unwrap().fen().starts_with("rkrnnqbb/"));
    assert!(
        !Position::new().has_chess960_castling()
            && Position::chess960(0).unwrap().has_chess960_castling()
    );
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_960_starts_are_the_published_ones() {
    let published: HashSet<_> =
        data_text("openings/FRC_openings.epd").lines().map(position).collect();
    assert_eq!((0..960).filter_map(Position::chess960).collect::<HashSet<_>>(), published);
}
