//! Numbers the positions of an ending, as `docs/formats.md` describes.
//!
//! As in Nalimov's tables, the two kings are one digit, from which symmetries and touching kings
//! are left out, and so is each set of like pieces.

use std::ops::Range;

use arrayvec::ArrayVec;
use tabiya_movegen::{Bitboard, Piece, PieceKind, Square};

use super::placement::{CAPACITY, Placement};
use crate::{
    Ending,
    combinations::{choose, rank},
    ending::Orientation,
    kings::{WITH_PAWNS, WITHOUT_PAWNS},
    symmetry::Symmetry,
};

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) ending: Ending,
    has_pawns: bool,
    /// The pieces in the order of their digits.
    template: Placement,
    groups: ArrayVec<Group, { CAPACITY - 2 }>,
    /// The indices for one side to move.
    pub(crate) side_len: usize,
}

/// Like pieces.
#[derive(Clone)]
struct Group {
    slots: Range<usize>,
    /// The lowest square that they can stand on.
    first_square: usize,
    range: usize,
}

impl Layout {
    /// For an ending of at most five pieces.
    pub(crate) fn new(ending: Ending) -> Layout {
        // Pawns come first, so that their moves lead far and all other moves stay near.
        let (pawns, others): (Vec<_>, Vec<_>) =
            ending.pieces().partition(|piece| piece.kind() == PieceKind::Pawn);
        let pieces = [pawns, others].concat();
        let mut template = Placement::kings(Square::A1, Square::A1);
        let mut groups = ArrayVec::new();
        for like in pieces.chunk_by(Piece::eq) {
            let first_square = if like[0].kind() == PieceKind::Pawn { 8 } else { 0 };
            let range = choose(64 - 2 * first_square, like.len()) as usize;
            let slots = template.len()..template.len() + like.len();
            groups.push(Group { slots, first_square, range });
            like.iter().for_each(|&piece| template.push(piece, Square::A1));
        }
        let has_pawns = ending.has_pawns();
        let others: usize = groups.iter().map(|group: &Group| group.range).product();
        Layout { ending, has_pawns, template, groups, side_len: kings(has_pawns).len() * others }
    }

    /// The values that a table stores: with equal armies, only those for White to move.
    pub(crate) fn stored_len(&self) -> usize {
        if self.ending.is_symmetric() { self.side_len } else { 2 * self.side_len }
    }

    /// The place among the stored values of any position of this ending.
    #[inline(always)]
    pub(crate) fn stored_index(&self, placement: &Placement, orientation: Orientation) -> usize {
        let placement = if orientation.is_swapped { placement.swapped() } else { *placement };
        orientation.turn.index() * self.side_len + self.index(&self.arrange(placement))
    }

    /// Puts the pieces of a position in which White has the stronger army into this layout's order.
    #[inline(always)]
    pub(crate) fn arrange(&self, mut placement: Placement) -> Placement {
        for slot in 2..placement.len() {
            let wanted = self.template.pieces[slot];
            let found = (slot..placement.len()).find(|&other| placement.pieces[other] == wanted);
            placement.pieces.swap(slot, found.unwrap_or(slot));
            placement.squares.swap(slot, found.unwrap_or(slot));
        }
        placement
    }

    /// The index of an arranged placement. All its mirror images have the same.
    #[inline(always)]
    pub(crate) fn index(&self, placement: &Placement) -> usize {
        let [white, black, ..] = placement.squares;
        let pair = match self.has_pawns {
            true => WITH_PAWNS.pair(white, black),
            false => WITHOUT_PAWNS.pair(white, black),
        };
        let index = self.index_under(pair.symmetry, pair.number, placement);
        if pair.is_ambiguous {
            return index.min(self.index_under(pair.symmetry.transposed(), pair.number, placement));
        }
        index
    }

    #[inline(always)]
    fn index_under(&self, symmetry: Symmetry, kings: u16, placement: &Placement) -> usize {
        let mut index = usize::from(kings);
        for Group { slots, first_square, range } in &self.groups {
            let digit = match &placement.squares[slots.clone()] {
                &[square] => symmetry.apply(square).index() - first_square,
                squares => {
                    let set: Bitboard = squares.iter().map(|&at| symmetry.apply(at)).collect();
                    rank(set, |square| square - first_square) as usize
                }
            };
            index = index * range + digit;
        }
        index
    }

    /// The placement with this index. Its pieces may share squares, and where the kings are on the
    /// long diagonal it may be the mirror image of one with a lower index.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize) -> Placement {
        let (mut placement, mut rest) = (self.template, index as u32);
        for Group { slots, first_square, range } in self.groups.iter().rev() {
            let mut digit = u64::from(rest % *range as u32);
            rest /= *range as u32;
            let mut square = 64;
            for (earlier, slot) in slots.clone().enumerate().skip(1).rev() {
                while choose(square, earlier + 1) > digit {
                    square -= 1;
                }
                digit -= choose(square, earlier + 1);
                placement.squares[slot] = Square::from_index_wrapping(square + first_square);
            }
            placement.squares[slots.start] =
                Square::from_index_wrapping(digit as usize + first_square);
        }
        placement.squares[..2].copy_from_slice(&kings(self.has_pawns)[rest as usize]);
        placement
    }
}

#[inline(always)]
fn kings(has_pawns: bool) -> &'static [[Square; 2]] {
    if has_pawns { WITH_PAWNS.squares() } else { WITHOUT_PAWNS.squares() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are worked out from `docs/formats.md`. Stored tables depend on them.
    #[test]
    fn indices_are_the_documented_ones() {
        let index = |fen: &str| {
            let position: tabiya_movegen::Position = fen.parse().unwrap();
            let placement = Placement::of(&position);
            let orientation = placement.orientation(position.turn());
            Layout::new(orientation.ending).stored_index(&placement, orientation)
        };
        // The kings on b1 and d1 are pair 0, the bishops on squares 16 and 17, and the knight on 63.
        assert_eq!(
            index("7n/8/8/8/8/BB6/8/1K1k4 b - -"),
            (462 * (64 * 63 / 2) + 16 + 17 * 16 / 2) * 64 + 63
        );
        // The kings on a1 and d1 are pair 1. The pawns count as 1 and 47, and the rook is on 4.
        assert_eq!(
            index("8/7p/8/8/8/8/1P6/K2kR3 b - -"),
            (((1_806 + 1) * 48 + 1) * 48 + 47) * 64 + 4
        );
    }

    #[test]
    fn an_index_leads_back_to_itself_or_to_its_mirror_image() {
        for ending in Ending::all(5) {
            let layout = Layout::new(ending);
            let unambiguous =
                if ending.has_pawns() { layout.side_len } else { layout.side_len / 462 * 441 };
            for index in (0..layout.side_len).step_by(layout.side_len / 3_001) {
                let found = layout.index(&layout.placement(index));
                assert!(
                    found == index || (unambiguous..index).contains(&found),
                    "{ending} {index}"
                );
            }
        }
    }
}
