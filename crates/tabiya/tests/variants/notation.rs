//! FEN, SAN and UCI notation, and the variants' names.

use tabiya::{
    FenErrorKind, MoveErrorKind, PositionErrorKind,
    variant::{
        Variant::{self, *},
        VariantPosition,
    },
};

use crate::position;

#[test]
fn each_sites_name_for_a_variant_is_understood() {
    for (variant, names) in [
        (Chess, "Standard|From Position|Chess960|"),
        (Crazyhouse, "Crazyhouse|crazyhouse 960|ZH|Crazy House|wild/23"),
        (Atomic, "Atomic|atomic960|Atomic Chess"),
        (Antichess, "Antichess|Anti chess|Giveaway"),
        (ThreeCheck, "Three-check|threeCheck|3-Check|3check|Three Check Chess"),
        (KingOfTheHill, "King of the Hill|kingOfTheHill|KOTH"),
        (Horde, "Horde|Horde chess"),
        (RacingKings, "Racing Kings|racingKings"),
    ] {
        for name in names.split('|').chain([variant.as_str(), variant.title()]) {
            assert_eq!(name.parse(), Ok(variant), "{name}");
        }
    }
    assert!("Bughouse".parse::<Variant>().unwrap_err().to_string().contains("Bughouse"));
}

#[test]
fn every_spelling_of_a_fen_reads_as_one() {
    for (variant, written, others) in [
        (
            Crazyhouse,
            "3Q~k3/8/8/8/8/8/8/4K3[NPPq] b - - 0 1",
            &[
                "3Q~k3/8/8/8/8/8/8/4K3/PqNP b - - 0 1",
                "\u{feff} 3Q~k3/8/8/8/8/8/8/4K3 [qPNP]_b\r\n",
            ][..],
        ),
        (
            Crazyhouse,
            "4k3/8/8/8/8/8/8/4K3[] w - - 0 1",
            &["4k3/8/8/8/8/8/8/4K3/ w", "4k3/8/8/8/8/8/8/4K3[-]", "4k~3/8/8/8/8/8/8/4K3"],
        ),
        (
            ThreeCheck,
            "4k3/8/8/8/8/8/8/R3K3 w Q - 2+1 5 9",
            &["4k3/8/8/8/8/8/8/R3K3 w Q - 5 9 +1+2", "4k3/8/8/8/8/8/8/R3K3 w A - 5 9 2+1"],
        ),
        (ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 3+3 0 1", &["4k3/8/8/8/8/8/8/R3K3"]),
    ] {
        for fen in others.iter().chain([&written]) {
            assert_eq!(position(variant, fen).fen(), written, "{fen}");
        }
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_place() {
    for (fen, kind, column) in [
        ("3Q~k3/8/8/8/8/8/8/4K3[NK] b", FenErrorKind::Pockets, 22),
        ("3Q~k3/8/8/8/8/8/8/4K3[N b", FenErrorKind::Pockets, 22),
        ("3Q~k3/8/8/8/8/8/8/4K3[N] x", FenErrorKind::Turn, 26),
        ("3Q~k3/8/8/8/8/8/8/4K4 b", FenErrorKind::Board, 21),
        ("3~Qk3/8/8/8/8/8/8/4K3 b", FenErrorKind::Board, 2),
        ("4k3/8/8/8/8/8/8/4K3 w - - 4+3", FenErrorKind::Checks, 27),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1 +0+0", FenErrorKind::TrailingText, 35),
        ("", FenErrorKind::Board, 1),
        (&"8".repeat(1 << 20), FenErrorKind::TrailingText, 1_001),
    ] {
        let error = VariantPosition::from_fen(Crazyhouse, fen).unwrap_err();
        let error = error.fen_error().unwrap();
        assert_eq!((error.kind(), error.column()), (kind, column), "{fen:.50}");
    }
}

#[test]
fn a_position_against_the_variants_rules_is_refused() {
    for (variant, fen, cause) in [
        (Atomic, "4k3/8/8/8/8/8/8/4K3[Q] w", "only crazyhouse has pockets"),
        (Atomic, "4k3/8/8/8/8/8/8/4K3 w - - 1+3", "only three-check counts checks"),
        (Atomic, "4k3/8/8/8/8/8/8/3KK3 w", "each side has one king"),
        (Atomic, "4k2R/8/8/8/8/8/8/4K3 w", "not to move is in check"),
        (Antichess, "P7/8/8/8/8/8/8/k7 w", "back rank"),
        (Crazyhouse, "8/8/8/8/8/8/8/4K3 w", "Black has 0 kings"),
        (Crazyhouse, &format!("4k3/8/8/8/8/8/8/4K3[{}] w", "P".repeat(300)), "more than 64"),
        (Horde, "4k3/8/8/8/8/8/8/4K3 w", "White has none"),
        (RacingKings, "8/8/8/8/8/P7/8/k6K w", "no pawns"),
        (RacingKings, "8/8/8/8/8/R7/8/k6K b", "no king is ever in check"),
    ] {
        let error = VariantPosition::from_fen(variant, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn castling_rights_in_antichess_are_refused_or_dropped() {
    let fen = VariantPosition::new(Chess).fen();
    assert_eq!(
        VariantPosition::from_fen(Antichess, &fen).unwrap_err().kind(),
        PositionErrorKind::CastlingRights
    );
    let (position, dropped) = VariantPosition::from_fen_lenient(Antichess, &fen).unwrap();
    assert_eq!((position, dropped.castling_rooks().len()), (VariantPosition::new(Antichess), 4));
}

#[test]
fn drops_and_promotions_to_a_king_are_read_as_people_write_them() {
    let (house, anti) = (
        position(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[PB] w"),
        position(Antichess, "8/P7/8/8/8/8/8/7k w"),
    );
    for (position, san, uci, others) in [
        (&house, "@e4", "P@e4", "p@e4 ♙@e4 @e4!?"),
        (&house, "B@b5+", "B@b5", "b@b5 ♗@b5"),
        (&anti, "a8=K", "a7a8k", "a8K a8=k a8(K) a7-a8=K"),
    ] {
        let mv = position.parse_uci(uci).unwrap();
        assert_eq!((position.san(mv).as_str(), mv.to_string().as_str()), (san, uci));
        for text in others.split(' ').chain([san, uci]) {
            assert_eq!(position.parse_san(text), Ok(mv), "{text}");
        }
    }
    let kind = |text| house.parse_san(text).unwrap_err().kind();
    assert_eq!(["Q@e4", "@e1", "K@e4", "B@e8"].map(kind), [MoveErrorKind::Illegal; 4]);
    assert_eq!(["@", "P@e9", "PP@e4"].map(kind), [MoveErrorKind::Malformed; 3]);
    assert_eq!(
        position(Antichess, "7k/8/8/8/8/8/8/K1K5 w").parse_san("Kb1").unwrap_err().kind(),
        MoveErrorKind::Ambiguous
    );
}
