//! FEN, SAN and packed positions.

use cozy_chess::util::{display_san_move, parse_san_move};
use gigachess::san::{move_to_san, san_to_move};
use shakmaty::{
    CastlingMode, EnPassantMode::Legal, Position as _, fen::Fen, packed::PackedSetup, san::SanPlus,
};

use crate::{
    race::{Table, Unit},
    samples::{COUNT, Samples, read_shakmaty, total},
};

pub fn run(table: &Table, samples: &Samples) {
    let Samples { fens, sans, tabiya, gigachess, cozy, shakmaty } = samples;
    let each = Unit::Each(COUNT);

    table.race(
        "FEN read",
        each,
        &[
            ("tabiya", &|| {
                total(
                    fens,
                    |fen| tabiya::Position::from_fen(fen).unwrap(),
                    |read| read.board().occupied().bits(),
                )
            }),
            ("gigachess", &|| {
                total(fens, |fen| gigachess::fen::parse_fen(fen).unwrap(), |read| read.occupied())
            }),
            ("cozy-chess", &|| {
                total(
                    fens,
                    |fen| cozy_chess::Board::from_fen(fen, false).unwrap(),
                    |read| read.occupied().0,
                )
            }),
            ("shakmaty", &|| {
                total(fens, |fen| read_shakmaty(fen), |read| read.board().occupied().0)
            }),
        ],
    );

    // Every library ends with a `String`.
    let len = |text: &String| text.len() as u64;
    table.race(
        "FEN write",
        each,
        &[
            ("tabiya", &|| total(tabiya, |position| position.fen().as_str().to_owned(), len)),
            ("gigachess", &|| total(gigachess, |board| board.to_fen(), len)),
            ("cozy-chess", &|| total(cozy, |board| board.to_string(), len)),
            ("shakmaty", &|| {
                let write = |position| {
                    let mut text = String::with_capacity(96);
                    Fen::from_position(position, Legal).append_to_string(&mut text);
                    text
                };
                total(shakmaty, write, len)
            }),
        ],
    );

    let read_tabiya =
        |(position, san): (&tabiya::Position, &String)| position.parse_san(san).unwrap();
    let read_gigachess = |(board, san): (_, &String)| san_to_move(board, san).unwrap();
    let read_cozy = |(board, san): (_, &String)| parse_san_move(board, san).unwrap();
    let read_shakmaty = |(position, san): (&shakmaty::Chess, &String)| {
        SanPlus::from_ascii(san.as_bytes()).unwrap().san.to_move(position).unwrap()
    };
    table.race(
        "SAN read",
        each,
        &[
            ("tabiya", &|| total(tabiya.iter().zip(sans), read_tabiya, |mv| mv.from() as u64)),
            ("gigachess", &|| {
                total(gigachess.iter().zip(sans), read_gigachess, |mv| mv.from().index() as u64)
            }),
            ("cozy-chess", &|| total(cozy.iter().zip(sans), read_cozy, |mv| mv.from as u64)),
            ("shakmaty", &|| {
                total(shakmaty.iter().zip(sans), read_shakmaty, |mv| mv.from().unwrap() as u64)
            }),
        ],
    );

    let tabiya_moves: Vec<_> = tabiya.iter().zip(sans).map(read_tabiya).collect();
    let gigachess_moves: Vec<_> = gigachess.iter().zip(sans).map(read_gigachess).collect();
    let cozy_moves: Vec<_> = cozy.iter().zip(sans).map(read_cozy).collect();
    let shakmaty_moves: Vec<_> = shakmaty.iter().zip(sans).map(read_shakmaty).collect();
    // Every library writes into one reused buffer.
    let written = |write: &dyn Fn(usize, &mut String)| {
        let mut text = String::with_capacity(8 * COUNT);
        (0..COUNT).for_each(|index| write(index, &mut text));
        std::hint::black_box(text).len() as u64
    };
    table.race(
        "SAN write",
        each,
        &[
            ("tabiya", &|| written(&|at, text| text.push_str(&tabiya[at].san(tabiya_moves[at])))),
            ("gigachess", &|| {
                written(&|at, text| {
                    text.push_str(&move_to_san(&gigachess[at], gigachess_moves[at]).unwrap())
                })
            }),
            ("cozy-chess", &|| {
                use std::fmt::Write;
                written(&|at, text| {
                    write!(text, "{}", display_san_move(&cozy[at], cozy_moves[at])).unwrap()
                })
            }),
            ("shakmaty", &|| {
                written(&|at, text| {
                    SanPlus::from_move(shakmaty[at].clone(), shakmaty_moves[at])
                        .append_to_string(text)
                })
            }),
        ],
    );

    table.race(
        "Pack and unpack a position",
        each,
        &[
            ("tabiya", &|| {
                let there_and_back = |position: &tabiya::Position| {
                    tabiya::Position::from_packed(&std::hint::black_box(position.to_packed()))
                        .unwrap()
                };
                total(tabiya, there_and_back, |read| read.board().occupied().bits())
            }),
            ("shakmaty", &|| {
                let there_and_back = |position: &shakmaty::Chess| {
                    let packed = std::hint::black_box(
                        PackedSetup::pack_standard(&position.to_setup(Legal)).unwrap(),
                    );
                    packed
                        .unpack_standard()
                        .unwrap()
                        .position::<shakmaty::Chess>(CastlingMode::Standard)
                        .unwrap()
                };
                total(shakmaty, there_and_back, |read| read.board().occupied().0)
            }),
        ],
    );
}
