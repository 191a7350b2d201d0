//! Perft and move lists.

use std::hint::black_box;

use shakmaty::{EnPassantMode, Position as _, zobrist::Zobrist64};

use crate::{
    cozy_perft::cozy_bulk,
    race::{Table, Times, Unit},
    samples::{COUNT, Samples, total},
};

/// The six standard positions, each with a depth.
const PERFT: [(&str, u32); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4),
];

pub fn run(table: &Table, samples: &Samples) {
    let six = Samples::of((PERFT.map(|(fen, _)| fen.to_owned()).to_vec(), Vec::new()));
    let perft_row = |job: &str, shallower: u32, race: &dyn Fn(usize, u32) -> Times| {
        if table.wants(job) {
            let depth = |index: usize| PERFT[index].1 - shallower;
            let races: Vec<_> = (0..6).map(|index| race(index, depth(index))).collect();
            let nodes: f64 = (0..6)
                .map(|index| tabiya::perft(&six.tabiya[index], depth(index)) as f64)
                .product();
            Times::geometric_mean(&races).print(
                table,
                job,
                Unit::Rate(nodes.powf(1.0 / 6.0), "M nodes"),
            );
        }
    };
    perft_row("Bulk perft", 0, &|index, depth| {
        Times::measure(&[
            ("tabiya", &|| tabiya::perft(&six.tabiya[index], depth)),
            ("gigachess", &|| six.gigachess[index].perft(depth)),
            ("gigachess (visitor)", &|| six.gigachess[index].perft_visitor(depth)),
            ("cozy-chess", &|| cozy_bulk(&six.cozy[index], depth)),
            ("shakmaty", &|| shakmaty::perft(&six.shakmaty[index], depth)),
        ])
    });
    perft_row("Perft, every leaf made and hashed", 1, &|index, depth| {
        Times::measure(&[
            ("tabiya", &|| tabiya_leaves(&six.tabiya[index], depth)),
            ("gigachess", &|| gigachess_leaves(&mut six.gigachess[index].to_owned(), depth)),
            ("cozy-chess", &|| cozy_leaves(&six.cozy[index], depth)),
            ("shakmaty", &|| shakmaty_leaves(&six.shakmaty[index], Zobrist64(0), depth)),
        ])
    });

    table.race(
        "Legal move list",
        Unit::Each(COUNT),
        &[
            ("tabiya", &|| {
                total(&samples.tabiya, |position| position.legal_moves(), |list| list.len() as u64)
            }),
            ("gigachess", &|| {
                total(&samples.gigachess, |board| board.legal_moves(), |list| list.len() as u64)
            }),
            ("cozy-chess", &|| {
                let mut list = Vec::with_capacity(256);
                let count = |board: &cozy_chess::Board| {
                    list.clear();
                    board.generate_moves(|moves| {
                        list.extend(moves);
                        false
                    });
                    black_box(&list).len() as u64
                };
                samples.cozy.iter().map(count).sum()
            }),
            ("shakmaty", &|| {
                total(
                    &samples.shakmaty,
                    |position| position.legal_moves(),
                    |list| list.len() as u64,
                )
            }),
        ],
    );
}

/// Counts a leaf whose position and hash must really have been made.
fn leaf<T>(position: &T) -> u64 {
    black_box(position);
    1
}

fn tabiya_leaves(position: &tabiya::Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for &mv in &position.legal_moves() {
        let mut child = position.clone();
        child.play_unchecked(mv);
        nodes += if depth == 1 { leaf(&child) } else { tabiya_leaves(&child, depth - 1) };
    }
    nodes
}

fn gigachess_leaves(board: &mut gigachess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    for &mv in &board.legal_moves() {
        let undo = board.make_move_unchecked(mv);
        nodes += if depth == 1 { leaf(board) } else { gigachess_leaves(board, depth - 1) };
        board.unmake_move(mv, undo);
    }
    nodes
}

fn cozy_leaves(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += if depth == 1 { leaf(&child) } else { cozy_leaves(&child, depth - 1) };
        }
        false
    });
    nodes
}

fn shakmaty_leaves(position: &shakmaty::Chess, hash: Zobrist64, depth: u32) -> u64 {
    let mut nodes = 0;
    for &mv in &position.legal_moves() {
        let mut child = position.clone();
        child.play_unchecked(mv);
        let updated = position.update_zobrist_hash(hash, mv, EnPassantMode::Legal);
        let hash = black_box(updated.unwrap_or_else(|| child.zobrist_hash(EnPassantMode::Legal)));
        nodes += if depth == 1 { leaf(&child) } else { shakmaty_leaves(&child, hash, depth - 1) };
    }
    nodes
}
