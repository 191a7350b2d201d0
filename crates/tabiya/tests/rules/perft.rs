use std::env;

use tabiya::{Position, perft};

use crate::fixtures::{data_files, data_text, position};

/// Perft as a user would write it, with every move listed and played.
fn count_by_playing(position: &Position, depth: u32) -> u64 {
    let count = |&mv| {
        if depth == 1 { 1 } else { count_by_playing(&position.after_unchecked(mv), depth - 1) }
    };
    position.legal_moves().iter().map(count).sum()
}

#[test]
fn the_six_standard_positions_have_their_published_counts() {
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
    ] {
        assert_eq!(
            (perft(&position(fen), depth), count_by_playing(&position(fen), depth)),
            (nodes, nodes)
        );
    }
    assert_eq!(perft(&Position::new(), 0), 1);
}

/// `TABIYA_PERFT_LIMIT` is the largest count that is tried.
#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_count_in_the_public_suites_is_met() {
    let limit = env::var("TABIYA_PERFT_LIMIT").map_or(5_000_000, |limit| limit.parse().unwrap());
    let mut cases: Vec<(String, String)> = Vec::new();
    for path in data_files("perft", "epd") {
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let mut parts = line.split(';').map(str::trim).filter(|part| !part.is_empty());
            let Some(fen) = parts.next() else { continue };
            cases.extend(
                parts.map(|count| (fen.to_owned(), count.trim_start_matches('D').to_owned())),
            );
        }
    }
    let mut fen = "";
    for line in data_text("perft/tricky.perft").leak().lines() {
        fen = line.strip_prefix("epd ").unwrap_or(fen);
        cases.extend(line.strip_prefix("perft ").map(|count| (fen.to_owned(), count.to_owned())));
    }

    let mut checked = 0;
    for (fen, count) in cases {
        let (depth, nodes) = count.split_once(' ').unwrap();
        let (depth, nodes) = (depth.parse().unwrap(), nodes.trim().parse::<u64>().unwrap());
        if nodes <= limit {
            let (position, _) = Position::from_fen_lenient(&fen).unwrap();
            assert_eq!(perft(&position, depth), nodes, "{fen} at depth {depth}");
            assert!(nodes > 100_000 || count_by_playing(&position, depth) == nodes, "{fen}");
            checked += 1;
        }
    }
    println!("{checked} counts on the {} path", tabiya_internal::cpu::path_name());
    assert!(checked > 5_000);
}
