//! Fixed jobs for platforms that `benches/peers` does not reach. Each returns the units of work that it did.

#[path = "../../peers/src/cozy_perft.rs"]
mod cozy_perft;

use std::hint::black_box;

use tabiya::{Engine, Game, Limits, Position, pgn::Reader};

/// The start, a middlegame and an ending from the six standard positions, each with a depth.
const PERFT: [(&str, u32); 3] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5),
];
const BENCH_POSITIONS: &str =
    include_str!("../../../crates/tabiya-cli/src/commands/bench_positions.txt");
const GAMES: &[u8] =
    include_bytes!(concat!(env!("TABIYA_TEST_DATA"), "/pgn/games/lichess-2025-05.pgn"));

/// By their numbers, from 1: perft by three libraries, `tabiya bench --depth 10`, and PGN tokens.
#[unsafe(no_mangle)]
pub extern "C" fn job(number: u32) -> u32 {
    let perft = |count: fn(&str, u32) -> u64| {
        PERFT.iter().map(|&(fen, depth)| count(black_box(fen), depth)).sum()
    };
    let units: u64 = match number {
        1 => perft(|fen, depth| tabiya::perft(&fen.parse().unwrap(), depth)),
        2 => perft(|fen, depth| cozy_perft::cozy_bulk(&fen.parse().unwrap(), depth)),
        3 => perft(shakmaty_perft),
        4 => search(),
        5 => (0..5).map(|_| read_tokens()).sum(),
        _ => 0,
    };
    units as u32
}

fn shakmaty_perft(fen: &str, depth: u32) -> u64 {
    let fen: shakmaty::fen::Fen = fen.parse().unwrap();
    let position: shakmaty::Chess = fen.into_position(shakmaty::CastlingMode::Standard).unwrap();
    shakmaty::perft(&position, depth)
}

fn search() -> u64 {
    let mut engine = Engine::new();
    let nodes = |line: &str| {
        let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let mut game = Game::from_position(if start == "startpos" {
            Position::new()
        } else {
            start.parse().unwrap()
        });
        moves.split_whitespace().for_each(|san| _ = game.play_san(san).unwrap());
        engine.new_game();
        engine.search(&game, Limits::depth(10)).nodes()
    };
    BENCH_POSITIONS.lines().map(nodes).sum()
}

fn read_tokens() -> u64 {
    let mut reader = Reader::new(black_box(GAMES));
    while let Some(game) = reader.next_game().unwrap() {
        game.tokens().for_each(|token| _ = black_box(token));
    }
    GAMES.len() as u64
}

fn main() {
    if let Some(number) = std::env::args().nth(1) {
        println!("{}", job(number.parse().unwrap()));
    }
}
