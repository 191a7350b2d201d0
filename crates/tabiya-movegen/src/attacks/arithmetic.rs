//! Slider attacks by arithmetic, from 4 KB of tables. WASM uses nothing else. The build script
//! fills the magic table from them, so this file works on bare integers.

/// The steps `(files, ranks)` towards higher squares: a rook's two, then a bishop's two.
const STEPS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// For each square and line through it, the squares below and above it on that line.
static RAYS: [[[u64; 2]; 4]; 64] = {
    let mut rays = [[[0; 2]; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, line) = (index / 4, index % 4);
        let (files, ranks) = STEPS[line];
        rays[square][line] = [ray(square, -files, -ranks), ray(square, files, ranks)];
        index += 1;
    }
    rays
};

/// The squares from `square` to the edge in one direction, without `square`.
pub(crate) const fn ray(square: usize, files: i8, ranks: i8) -> u64 {
    let (mut file, mut rank) = ((square % 8) as i8 + files, (square / 8) as i8 + ranks);
    let mut squares = 0;
    while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
        squares |= 1 << (rank * 8 + file);
        (file, rank) = (file + files, rank + ranks);
    }
    squares
}

#[inline(always)]
pub(crate) fn rook(square: usize, occupied: u64) -> u64 {
    along(RAYS[square][0], occupied) | along(RAYS[square][1], occupied)
}

#[inline(always)]
pub(crate) fn bishop(square: usize, occupied: u64) -> u64 {
    along(RAYS[square][2], occupied) | along(RAYS[square][3], occupied)
}

/// Subtracting the nearest blocker below from the blockers above flips every bit between the two.
#[inline(always)]
fn along([below, above]: [u64; 2], occupied: u64) -> u64 {
    let nearest_below = 1_u64 << (below & occupied | 1).ilog2();
    let blockers_above = above & occupied;
    (below | above) & (blockers_above ^ blockers_above.wrapping_sub(nearest_below))
}
