//! The pieces, drawn as SVG paths in a square of 100 units.

use tabiya_movegen::PieceKind;

pub(super) const BASE: &str = "M24 88v-5q0-7 8-7h36q8 0 8 7v5z";

/// The outline that is filled with the piece's colour, and the lines drawn on it in the other.
pub(super) fn paths(kind: PieceKind) -> (&'static str, &'static str) {
    match kind {
        PieceKind::Pawn => ("M35 76q8-10 9-24h-7v-6h6a13 13 0 1 1 14 0h6v6h-7q1 14 9 24z", ""),
        PieceKind::Knight => (
            "M32 76c0-14 14-17 17-30q-7 5-14 6l-7 7q-9 0-11-9l15-22 7-5 1-10 10 8c20 3 25 26 22 55z",
            "M37 34l2-1M57 30q10 12 9 36",
        ),
        PieceKind::Bishop => (
            "M36 76l5-13c-17-11-6-29 6-40a5 5 0 1 1 6 0c12 11 23 29 6 40l5 13z",
            "M55 35l-8 13M44 64h12",
        ),
        PieceKind::Rook => {
            ("M33 76l3-35-8-6v-18h10v7h7v-7h10v7h7v-7h10v18l-8 6 3 35z", "M40 41h20M38 69h24")
        }
        PieceKind::Queen => (
            "M31 76l-13-41a4 4 0 1 1 2-1l14 19 0-29a4 4 0 1 1 3 0l8 26 4-31a4 4 0 1 1 2 0l4 31 8-26\
             a4 4 0 1 1 3 0l0 29 14-19a4 4 0 1 1 2 1l-13 41z",
            "M35 67q15-5 30 0",
        ),
        PieceKind::King => (
            "M32 76c0-12-15-17-13-30 2-13 19-13 28-5v-15h-7v-6h7v-8h6v8h7v6h-7v15c9-8 26-8 28 5\
             c2 13-13 18-13 30z",
            "M50 47v15M35 68q15-5 30 0",
        ),
    }
}
