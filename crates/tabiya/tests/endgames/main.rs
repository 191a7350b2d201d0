//! Endgame tables: Syzygy, the generator, and the engine with both.

mod criticality;
mod damage;
mod engine;
#[path = "../fixtures/mod.rs"]
mod fixtures;
mod mates;
mod ranking;
mod syzygy;

use std::{ops::ControlFlow::Continue, sync::OnceLock};

use tabiya::{
    Color, Piece, PieceKind, Position, Setup, Square,
    tablebase::{Ending, Generator, Tablebase},
};
use tabiya_internal::Random;

/// Every Syzygy table of the test data.
fn syzygy() -> Tablebase {
    let mut tables = Tablebase::new();
    for folder in ["syzygy/3-4", "syzygy/5"] {
        assert!(tables.add_folder(fixtures::data(folder)).unwrap() >= 70);
    }
    tables
}

/// A sample of the endings of four pieces, made once: one for each kind of index and symmetry.
fn generated() -> &'static Tablebase {
    static TABLES: OnceLock<Tablebase> = OnceLock::new();
    TABLES.get_or_init(|| {
        let mut tables = Tablebase::new();
        let endings = ["KBBK", "KBNK", "KQKR", "KRKN", "KRKR"].map(ending);
        Generator::new().add_to(&mut tables, &endings, |_| Continue(())).unwrap();
        tables
    })
}

fn ending(name: &str) -> Ending {
    name.parse().unwrap()
}

/// The ending's pieces, with the stronger army White. The kings are last, so that positions that are
/// numbered alike lie near each other in a table.
fn pieces(ending: Ending) -> Vec<Piece> {
    let name = ending.to_string();
    let army = |(letters, color): (&str, Color)| -> Vec<Piece> {
        letters.chars().map(|it| Piece::new(color, PieceKind::from_char(it).unwrap())).collect()
    };
    let mut pieces: Vec<_> = name.split('v').zip(Color::ALL).flat_map(army).collect();
    pieces.sort_by_key(|piece| piece.kind() == PieceKind::King);
    pieces
}

/// The position whose squares, and then whose turn, are the digits of `number`, if it is legal.
fn numbered(pieces: &[Piece], mut number: u64) -> Option<Position> {
    let mut setup = Setup::empty();
    for &piece in pieces {
        if setup.board.set_piece(Square::ALL[number as usize % 64], Some(piece)).is_some() {
            return None;
        }
        number /= 64;
    }
    setup.turn = Color::ALL[number as usize % 2];
    Position::from_setup(&setup).ok()
}

fn every_position(ending: Ending) -> impl Iterator<Item = Position> {
    let pieces = pieces(ending);
    (0..2 << (6 * pieces.len())).filter_map(move |number| numbered(&pieces, number))
}

fn random_positions(ending: Ending, seed: u64) -> impl Iterator<Item = Position> {
    let (pieces, mut random) = (pieces(ending), Random::new(seed));
    std::iter::repeat_with(move || numbered(&pieces, random.bits())).flatten()
}

/// The rows of a CSV file of the test data, without its heading.
fn rows(path: &str) -> Vec<Vec<String>> {
    let text = fixtures::data_text(path);
    text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}
