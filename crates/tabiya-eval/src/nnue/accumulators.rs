//! The hidden layer of each position on the search's present line.
//!
//! A move changes two to four inputs, so a position's hidden layer is its parent's with a few rows
//! added and taken away. Making a move only notes which; the sums wait until an evaluation needs
//! them, and many positions are never evaluated.

use alloc::vec::Vec;

use tabiya_movegen::{Color, Move, Piece, PieceKind, Position};

use super::{
    aligned::Aligned,
    arithmetic::{Block, plus, update},
    inputs::{View, white_input},
    network::Network,
};

/// The inputs that a move turns on and off, from White's view.
#[derive(Clone, Copy, Debug)]
enum Change {
    /// The position has no known parent.
    Unknown,
    Pass,
    Quiet {
        on: u16,
        off: u16,
    },
    Capture {
        on: u16,
        off: [u16; 2],
    },
    Castling {
        on: [u16; 2],
        off: [u16; 2],
    },
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Change {
        let us = position.turn();
        let Some(piece) = position.piece_at(mv.from()) else { return Change::Unknown };
        let off = white_input(piece, mv.from());
        let on = white_input(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), mv.to());
        if let Some((from, side)) = mv.castling_rook().zip(mv.castling_side()) {
            let rook = Piece::new(us, PieceKind::Rook);
            let (rook_on, rook_off) =
                (white_input(rook, side.rook_target(us)), white_input(rook, from));
            return Change::Castling { on: [on, rook_on], off: [off, rook_off] };
        }
        let square = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
        match position.piece_at(square) {
            Some(victim) => Change::Capture { on, off: [off, white_input(victim, square)] },
            None => Change::Quiet { on, off },
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Ply {
    key: u64,
    change: Change,
    views: [View; 2],
    is_summed: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Accumulators {
    line: Vec<Ply>,
    /// For each ply, White's hidden layer and then Black's.
    units: Aligned,
}

impl Accumulators {
    pub(super) fn clear(&mut self) {
        self.line.clear();
    }

    /// Whether `position` is the last one on the line.
    #[inline(always)]
    pub(super) fn is_at(&self, position: &Position) -> bool {
        self.line.last().is_some_and(|ply| ply.key == position.key())
    }

    /// Adds a position that does not follow from the last.
    pub(super) fn push_unrelated(&mut self, position: &Position) {
        self.push_change(Change::Unknown, position);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, before: &Position, mv: Option<Move>, after: &Position) {
        let change = match mv {
            _ if !self.is_at(before) => Change::Unknown,
            Some(mv) => Change::of(before, mv),
            None => Change::Pass,
        };
        self.push_change(change, after);
    }

    #[inline(always)]
    fn push_change(&mut self, change: Change, position: &Position) {
        let view = |side| View::new(side, position.king(side));
        let views = [view(Color::White), view(Color::Black)];
        self.line.push(Ply { key: position.key(), change, views, is_summed: [false; 2] });
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.line.pop();
    }

    /// White's and Black's hidden layers in `position`, which is the last on the line.
    #[inline(always)]
    pub(super) fn layers(&mut self, network: &Network, position: &Position) -> [&[Block]; 2] {
        let (width, len) = (network.width, 2 * network.width * self.line.len());
        if self.units.len() < len {
            self.units = self.units.extended(len.next_power_of_two());
        }
        for side in Color::ALL {
            self.catch_up(network, position, side.index());
        }
        let (white, black) = self.units[len - 2 * width..len].split_at(width);
        [white, black]
    }

    #[inline(always)]
    fn catch_up(&mut self, network: &Network, position: &Position, side: usize) {
        let (width, last) = (network.width, self.line.len() - 1);
        let view = self.line[last].views[side];
        let row = |input| network.row(view.turn(input));

        let mut known = last;
        while !self.line[known].is_summed[side] {
            // A king that crosses the middle changes every input.
            if matches!(self.line[known].change, Change::Unknown)
                || self.line[known - 1].views[side] != view
            {
                let units = &mut self.units[(2 * last + side) * width..][..width];
                units.copy_from_slice(network.biases());
                for (square, piece) in position.board().iter() {
                    for (units, weights) in units.iter_mut().zip(row(white_input(piece, square))) {
                        *units = plus(*units, weights);
                    }
                }
                self.line[last].is_summed[side] = true;
                return;
            }
            known -= 1;
        }

        for (index, ply) in self.line.iter_mut().enumerate().skip(known + 1) {
            let (before, after) = self.units.split_at_mut((2 * index + side) * width);
            let (old, new) = (&before[before.len() - 2 * width..][..width], &mut after[..width]);
            match ply.change {
                Change::Unknown | Change::Pass => new.copy_from_slice(old),
                Change::Quiet { on, off } => update(new, old, [row(on)], [row(off)]),
                Change::Capture { on, off: [a, b] } => {
                    update(new, old, [row(on)], [row(a), row(b)])
                }
                Change::Castling { on: [a, b], off: [c, d] } => {
                    update(new, old, [row(a), row(b)], [row(c), row(d)]);
                }
            }
            ply.is_summed[side] = true;
        }
    }
}
