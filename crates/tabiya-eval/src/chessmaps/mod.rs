//! The Chessmaps move ordering, after Kieran Greer: a move's class comes first, and within a class
//! a small network says which areas of the board matter.

pub(crate) mod class;
pub(crate) mod map;

use core::cmp::Reverse;

use class::Class;
use map::{HIDDEN, INPUTS, Influence, UNIT};
use tabiya_movegen::{Move, Position, Square};
use tabiya_search::MoveOrdering;

/// Rows of weights: one for each input, the hidden biases, and one for each square's output.
const ROWS: usize = INPUTS + 1 + Square::COUNT;

/// Made by `tabiya-lab chessmaps`, as `docs/training.md` describes. Each byte is a signed weight.
static WEIGHTS: &[u8; ROWS * HIDDEN] = include_bytes!("weights.bin");

/// Orders chess moves by Greer's Chessmaps heuristic, for the classic algorithms.
///
/// Safe moves come before those that lose material. In each half, captures come first; then forced
/// moves, of a piece that is in danger; then forcing moves, which check or threaten a piece; then
/// the rest. Within a class a small network decides. It sees who controls each square, and ranks
/// the squares that a move should bring under its influence.
///
/// ```
/// use tabiya_eval::{Chessmaps, Linear};
/// use tabiya_movegen::Position;
/// use tabiya_search::{Limits, Searcher};
///
/// let mut searcher = Searcher::new(Linear::new()).with_ordering(Chessmaps::new());
/// assert!(searcher.search(&Position::new(), Limits::depth(3)).best_move().is_some());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chessmaps;

impl Chessmaps {
    /// The ordering with the network that comes with the library.
    pub const fn new() -> Chessmaps {
        Chessmaps
    }
}

impl MoveOrdering<Position> for Chessmaps {
    // `inline` leaves it uncompiled in a program that never calls it.
    #[inline]
    fn order(&mut self, position: &Position, moves: &mut [Move]) {
        if moves.len() < 2 {
            return;
        }
        let (worth, classify) = (worth_of_squares(position), Class::classifier(position));
        moves.sort_by_cached_key(|&mv| {
            let Influence { gained, lost } = Influence::of(position, mv);
            let [gained, lost] = [gained, lost]
                .map(|squares| squares.iter().map(|square| worth[square.index()]).sum::<i32>());
            (classify(mv), Reverse(gained - lost))
        });
    }
}

/// What it is worth to influence each square, from the mover's side of the board.
fn worth_of_squares(position: &Position) -> [i32; Square::COUNT] {
    let rows = WEIGHTS.as_chunks::<HIDDEN>().0;
    let row = |index: usize| rows[index].map(|byte| i32::from(byte as i8));
    let sums = map::inputs(position)
        .map(row)
        .fold(row(INPUTS), |sums, weights| core::array::from_fn(|unit| sums[unit] + weights[unit]));
    let units = sums.map(|sum| sum.clamp(0, 4 * UNIT));
    core::array::from_fn(|square| {
        units.iter().zip(row(INPUTS + 1 + square)).map(|(unit, weight)| unit * weight).sum()
    })
}

#[cfg(test)]
mod tests {
    use alloc::{string::ToString, vec::Vec};

    use super::*;

    #[test]
    fn the_classes_come_in_greers_order() {
        // The knight is attacked by a pawn, and each rook can take a pawn.
        let position = Position::from_fen("4k3/1p4p1/p7/8/1p5p/2N5/8/R3K2R w - -").unwrap();
        let wanted = ["Rxh4", "Nd5", "Rb1", "Kd2", "Rxa6", "Nb5", "Ra3"];
        let mut moves = wanted.map(|san| position.parse_san(san).unwrap());
        moves.reverse();
        Chessmaps::new().order(&position, &mut moves);
        assert_eq!(
            moves.iter().map(|&mv| position.san(mv).to_string()).collect::<Vec<_>>(),
            wanted
        );
    }

    #[test]
    fn the_network_prefers_the_centre_to_the_rim() {
        let position = Position::new();
        let mut moves = position.legal_moves().to_vec();
        Chessmaps::new().order(&position, &mut moves);
        let place = |san| moves.iter().position(|&mv| position.parse_san(san) == Ok(mv));
        assert!(
            place("Nf3") < place("Nh3") && place("d4") < place("a4") && place("Nc3") < place("Na3")
        );
    }
}
