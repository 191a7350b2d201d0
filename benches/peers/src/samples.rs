//! The inputs: positions from real games, in each library's own type.

use std::{env, fs, path::PathBuf};

use shakmaty::{CastlingMode, fen::Fen};
use tabiya::{Position, pgn::Reader};

pub const COUNT: usize = 5_000;

pub fn data(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set")).join(path)
}

pub struct Samples {
    pub fens: Vec<String>,
    /// The move that was played in each position.
    pub sans: Vec<String>,
    pub tabiya: Vec<Position>,
    pub gigachess: Vec<gigachess::Board>,
    pub cozy: Vec<cozy_chess::Board>,
    pub shakmaty: Vec<shakmaty::Chess>,
}

impl Samples {
    /// Every seventeenth position of a week of tournament games, in a scattered order.
    pub fn load() -> Samples {
        let mut all = Vec::new();
        for tree in
            Reader::new(fs::File::open(data("pgn/games/twic1599.pgn")).unwrap()).into_trees()
        {
            let game = tree.unwrap().to_game();
            let pairs = game.positions().iter().zip(game.san_moves());
            let usable = pairs.filter(|(position, _)| position.halfmove_clock() < 100);
            all.extend(usable.map(|(position, san)| (position.to_string(), san.to_string())));
        }
        Samples::of((0..COUNT).map(|index| all[index * 1_237 % COUNT * 17].clone()).unzip())
    }

    pub fn of((fens, sans): (Vec<String>, Vec<String>)) -> Samples {
        Samples {
            tabiya: fens.iter().map(|fen| fen.parse().unwrap()).collect(),
            gigachess: fens.iter().map(|fen| gigachess::fen::parse_fen(fen).unwrap()).collect(),
            cozy: fens.iter().map(|fen| fen.parse().unwrap()).collect(),
            shakmaty: fens.iter().map(|fen| read_shakmaty(fen)).collect(),
            fens,
            sans,
        }
    }
}

pub fn read_shakmaty(fen: &str) -> shakmaty::Chess {
    Fen::from_ascii(fen.as_bytes()).unwrap().into_position(CastlingMode::Standard).unwrap()
}

/// Adds up a number from each result. The whole result must be built, since it passes `black_box`.
pub fn total<T, R>(
    items: impl IntoIterator<Item = T>,
    job: impl Fn(T) -> R,
    number: impl Fn(&R) -> u64,
) -> u64 {
    items
        .into_iter()
        .fold(0, |sum, item| sum.wrapping_add(number(std::hint::black_box(&job(item)))))
}
