//! Moves, text and packing: `cargo bench --bench rules`.

use std::hint::black_box;

use criterion::Criterion;
use tabiya::{Position, perft};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().configure_from_args();
    let position = Position::from_fen(KIWIPETE)?;
    let (mv, packed) = (position.parse_san("Nxf7")?, position.to_packed());
    let here = || black_box(&position);

    criterion
        .bench_function("perft 3", |b| b.iter(|| perft(here(), 3)))
        .bench_function("list moves", |b| b.iter(|| here().legal_moves()))
        .bench_function("count moves", |b| b.iter(|| here().count_legal_moves()))
        .bench_function("play a move", |b| b.iter(|| here().after_unchecked(black_box(mv))))
        .bench_function("exchange", |b| b.iter(|| here().exchange_at_least(black_box(mv), 0)))
        .bench_function("read FEN", |b| b.iter(|| Position::from_fen(black_box(KIWIPETE))))
        .bench_function("write FEN", |b| b.iter(|| here().fen()))
        .bench_function("read SAN", |b| b.iter(|| here().parse_san(black_box("Nxf7"))))
        .bench_function("write SAN", |b| b.iter(|| here().san(black_box(mv))))
        .bench_function("pack", |b| b.iter(|| here().to_packed()))
        .bench_function("unpack", |b| b.iter(|| Position::from_packed(black_box(&packed))))
        .final_summary();
    Ok(())
}
