//! Counts the lines of play of a given length: the standard test of a move generator.

use crate::{Position, cpu};

/// The number of sequences of `depth` legal moves from `position`.
///
/// The last ply is counted without being played. The function recurses once a ply, with about
/// 1 KB of stack each, and a count past `u64::MAX` wraps.
///
/// ```
/// use tabiya_movegen::{Position, perft};
///
/// assert_eq!(perft(&Position::new(), 4), 197_281);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        2 => count_replies(position),
        _ => position.legal_moves().iter().fold(0, |nodes, &mv| {
            nodes.wrapping_add(perft(&position.after_unchecked(mv), depth - 1))
        }),
    }
}

/// The last two plies, where nearly all the time goes, in one loop with no call in it.
fn count_replies(position: &Position) -> u64 {
    let moves = position.legal_moves();
    cpu::dispatch(
        #[inline(always)]
        || {
            let mut replies = 0;
            for &mv in &moves {
                replies += position.after_unchecked(mv).count_inline() as u64;
            }
            replies
        },
    )
}
