//! A position of up to five pieces as a list, with its moves forwards and backwards.
//!
//! A generator visits billions of these, and needs neither a board nor a hash key for any of them.

use std::ops::ControlFlow::{self, Break, Continue};

use tabiya_movegen::{Bitboard, Color, Piece, PieceKind, Position, Rank, Square, attacks};

use crate::{ending::Orientation, kind::Kind};

pub(super) const CAPACITY: usize = Kind::Dtm.max_pieces();

/// The white king, the black king, and the other pieces in any order. The kings never touch.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(super) pieces: [Piece; CAPACITY],
    pub(super) squares: [Square; CAPACITY],
    pub(super) len: u8,
}

/// The square that a pawn has just passed over, if the move was a double step.
pub(crate) type Passed = Option<Square>;

impl Placement {
    pub(super) fn kings(white: Square, black: Square) -> Placement {
        let mut placement =
            Placement { pieces: [Piece::WhiteKing; _], squares: [white; _], len: 1 };
        placement.push(Piece::BlackKing, black);
        placement
    }

    /// For a position of at most five pieces.
    pub(crate) fn of(position: &Position) -> Placement {
        let mut placement =
            Placement::kings(position.king(Color::White), position.king(Color::Black));
        for (square, piece) in position.board().iter().filter(|it| it.1.kind() != PieceKind::King) {
            placement.push(piece, square);
        }
        placement
    }

    pub(super) fn push(&mut self, piece: Piece, square: Square) {
        (self.pieces[self.len()], self.squares[self.len()]) = (piece, square);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        usize::from(self.len).min(CAPACITY)
    }

    #[inline(always)]
    pub(crate) fn orientation(&self, turn: Color) -> Orientation {
        Orientation::of_pieces(self.pieces[2..self.len()].iter().copied(), turn)
    }

    /// With the colours exchanged and the ranks mirrored.
    pub(crate) fn swapped(&self) -> Placement {
        let mut swapped = Placement {
            pieces: self.pieces.map(|piece| Piece::new(!piece.color(), piece.kind())),
            squares: self.squares.map(Square::flip_rank),
            len: self.len,
        };
        swapped.pieces.swap(0, 1);
        swapped.squares.swap(0, 1);
        swapped
    }

    /// Whether each piece has a square of its own, and the side that has just moved is not in check.
    #[inline(always)]
    pub(crate) fn is_legal(&self, turn: Color) -> bool {
        self.occupied().len() == self.len() && !self.is_in_check(!turn)
    }

    #[inline(always)]
    pub(crate) fn is_in_check(&self, color: Color) -> bool {
        let (king, occupied) = (self.squares[color.index()], self.occupied());
        (2..self.len()).any(|slot| {
            self.pieces[slot].color() != color
                && attacks::piece(self.pieces[slot], self.squares[slot], occupied).contains(king)
        })
    }

    /// Visits the placement after each move that changes no material, even if it leaves a check.
    #[inline(always)]
    pub(crate) fn quiet_moves(
        &self,
        turn: Color,
        mut visit: impl FnMut(&Placement, Passed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let occupied = self.occupied();
        for slot in self.slots(turn) {
            let from = self.squares[slot];
            if self.pieces[slot].kind() != PieceKind::Pawn {
                for to in self.reach(slot, occupied) - occupied {
                    visit(&self.moved(slot, to), None)?;
                }
            } else if let Some(step) = (ahead(from, turn) - occupied - Bitboard::BACK_RANKS).first()
            {
                visit(&self.moved(slot, step), None)?;
                let fourth = Rank::Fourth.relative_to(turn);
                if let Some(leap) = ((ahead(step, turn) - occupied) & fourth).first() {
                    visit(&self.moved(slot, leap), Some(step))?;
                }
            }
        }
        Continue(())
    }

    /// The placement after each double step, with the square that the pawn has passed.
    pub(crate) fn double_steps(&self, turn: Color) -> impl Iterator<Item = (Placement, Square)> {
        let pawns = self.slots(turn).filter(|&slot| self.pieces[slot].kind() == PieceKind::Pawn);
        pawns.filter_map(move |slot| {
            let free = !self.occupied();
            let step =
                (ahead(self.squares[slot], turn) & free & Rank::Third.relative_to(turn)).first()?;
            Some((self.moved(slot, (ahead(step, turn) & free).first()?), step))
        })
    }

    #[inline(always)]
    pub(crate) fn has_legal_quiet_move(&self, turn: Color) -> bool {
        let stop_if_legal =
            |next: &Placement, _| if next.is_in_check(turn) { Continue(()) } else { Break(()) };
        self.quiet_moves(turn, stop_if_legal).is_break()
    }

    #[inline(always)]
    pub(crate) fn has_pawn_on_seventh(&self, turn: Color) -> bool {
        let (pawn, seventh) = (Piece::new(turn, PieceKind::Pawn), Rank::Seventh.relative_to(turn));
        (2..self.len())
            .any(|slot| self.pieces[slot] == pawn && self.squares[slot].rank() == seventh)
    }

    /// Visits the placement after each legal capture and promotion, but for en passant.
    #[inline(always)]
    pub(crate) fn conversions(&self, turn: Color, mut visit: impl FnMut(&Placement)) {
        let occupied = self.occupied();
        let victims: Bitboard = self.slots(!turn).skip(1).map(|slot| self.squares[slot]).collect();
        for slot in self.slots(turn) {
            let is_pawn = self.pieces[slot].kind() == PieceKind::Pawn;
            let mut targets = self.reach(slot, occupied) & victims;
            if is_pawn {
                targets |= (ahead(self.squares[slot], turn) & Bitboard::BACK_RANKS) - occupied;
            }
            for to in targets {
                let promotes = is_pawn && Bitboard::BACK_RANKS.contains(to);
                let kinds =
                    if promotes { &PieceKind::PROMOTIONS[..] } else { &[self.pieces[slot].kind()] };
                for &kind in kinds {
                    let mut next = self.moved(slot, to);
                    next.pieces[slot] = Piece::new(turn, kind);
                    next.remove(!turn, to);
                    if !next.is_in_check(turn) {
                        visit(&next);
                    }
                }
            }
        }
    }

    /// The placement after each legal en passant capture on `passed`.
    pub(crate) fn en_passant_captures(
        &self,
        turn: Color,
        passed: Square,
    ) -> impl Iterator<Item = Placement> {
        let can_take = move |&slot: &usize| {
            self.pieces[slot].kind() == PieceKind::Pawn
                && attacks::pawn(turn, self.squares[slot]).contains(passed)
        };
        let take = move |slot| {
            let mut next = self.moved(slot, passed);
            next.remove(!turn, Square::new(passed.file(), self.squares[slot].rank()));
            next
        };
        self.slots(turn).filter(can_take).map(take).filter(move |next| !next.is_in_check(turn))
    }

    /// Visits each placement from which a quiet move by `mover` leads here. Some are illegal.
    #[inline(always)]
    pub(crate) fn retractions(&self, mover: Color, mut visit: impl FnMut(&Placement, Passed)) {
        let occupied = self.occupied();
        for slot in self.slots(mover) {
            let to = self.squares[slot];
            if self.pieces[slot].kind() != PieceKind::Pawn {
                for from in self.reach(slot, occupied) - occupied {
                    visit(&self.moved(slot, from), None);
                }
            } else if let Some(step) = (ahead(to, !mover) - occupied - Bitboard::BACK_RANKS).first()
            {
                visit(&self.moved(slot, step), None);
                let second = Rank::Second.relative_to(mover);
                if let Some(home) = ((ahead(step, !mover) - occupied) & second).first() {
                    visit(&self.moved(slot, home), Some(step));
                }
            }
        }
    }

    /// One side's places in the list, with its king first.
    #[inline(always)]
    fn slots(&self, color: Color) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&slot| self.pieces[slot].color() == color)
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.squares[..self.len()].iter().copied().collect()
    }

    /// The squares that a piece attacks; for a king, those that are not beside the other king.
    #[inline(always)]
    fn reach(&self, slot: usize, occupied: Bitboard) -> Bitboard {
        match slot {
            0 | 1 => attacks::king(self.squares[slot]) - attacks::king(self.squares[1 - slot]),
            _ => attacks::piece(self.pieces[slot], self.squares[slot], occupied),
        }
    }

    #[inline(always)]
    fn moved(&self, slot: usize, to: Square) -> Placement {
        let mut next = *self;
        next.squares[slot] = to;
        next
    }

    /// Takes away the piece of this colour on `square`, if there is one.
    #[inline(always)]
    fn remove(&mut self, color: Color, square: Square) {
        let victim = self.slots(color).find(|&slot| self.squares[slot] == square);
        if let Some(slot) = victim {
            self.len -= 1;
            (self.pieces[slot], self.squares[slot]) =
                (self.pieces[self.len()], self.squares[self.len()]);
        }
    }
}

#[inline(always)]
fn ahead(square: Square, color: Color) -> Bitboard {
    square.bitboard().forward(color)
}
