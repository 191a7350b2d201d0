//! Sets of squares, one bit a square.

use core::{
    fmt::{self, Write},
    iter::FusedIterator,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign},
    str::FromStr,
};

use crate::{Color, File, ParseError, Rank, Square};

/// A set of squares.
///
/// `&`, `|`, `^`, `-` and `!` are intersection, union, symmetric difference, difference and
/// complement. The right-hand side may also be a [`Square`], [`File`] or [`Rank`].
///
/// ```
/// use tabiya_board::{Bitboard, File, Rank, Square};
///
/// let cross = (Bitboard::from(File::E) | Rank::Fourth) - Square::E4;
/// // . . . . x . . .
/// // . . . . x . . .
/// // . . . . x . . .
/// // . . . . x . . .
/// // x x x x . x x x
/// // . . . . x . . .
/// // . . . . x . . .
/// // . . . . x . . .
/// assert_eq!(cross.len(), 14);
/// assert_eq!(cross.first(), Some(Square::E1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(u64::MAX);
    /// The squares of h1's colour.
    pub const LIGHT_SQUARES: Bitboard = Bitboard(0x55aa_55aa_55aa_55aa);
    /// The squares of a1's colour.
    pub const DARK_SQUARES: Bitboard = Bitboard(!Bitboard::LIGHT_SQUARES.0);
    /// The first and eighth ranks.
    pub const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);

    /// The set in which bit `n` stands for the square with index `n`.
    #[inline(always)]
    pub const fn new(bits: u64) -> Bitboard {
        Bitboard(bits)
    }

    /// The squares of a file.
    #[inline(always)]
    pub const fn file(file: File) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << file.index())
    }

    /// The squares of a rank.
    #[inline(always)]
    pub const fn rank(rank: Rank) -> Bitboard {
        Bitboard(0xff << (8 * rank.index()))
    }

    /// The set as an integer.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many squares the set holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds two squares or more. Cheaper than counting.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether the set holds `square`.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline(always)]
    pub const fn intersects(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index_wrapping(self.0.trailing_zeros() as usize))
        }
    }

    /// The square with the highest index.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index_wrapping(self.0.ilog2() as usize))
        }
    }

    /// The only square, if the set holds exactly one.
    #[inline(always)]
    pub const fn single(self) -> Option<Square> {
        if self.has_several() { None } else { self.first() }
    }

    /// Every square moved one rank the way that `color`'s pawns go.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Bitboard {
        match color {
            Color::White => Bitboard(self.0 << 8),
            Color::Black => Bitboard(self.0 >> 8),
        }
    }

    /// Every square moved one file towards h. What leaves the board is dropped.
    #[inline(always)]
    pub const fn east(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::file(File::H).0) << 1)
    }

    /// Every square moved one file towards a. What leaves the board is dropped.
    #[inline(always)]
    pub const fn west(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::file(File::A).0) >> 1)
    }

    /// The mirror image between the players.
    #[inline(always)]
    pub const fn flip_ranks(self) -> Bitboard {
        Bitboard(self.0.swap_bytes())
    }

    /// The mirror image between the wings.
    #[inline]
    pub const fn flip_files(self) -> Bitboard {
        Bitboard(self.0.reverse_bits().swap_bytes())
    }

    /// The set as `color` sees it: unchanged for White, with the ranks flipped for Black.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Bitboard {
        match color {
            Color::White => self,
            Color::Black => self.flip_ranks(),
        }
    }

    /// The squares, from a1 to h8.
    #[inline(always)]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Bitboard>> $op<T> for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: T) -> Bitboard {
                let ($a, $b) = (self.0, other.into().0);
                Bitboard($bits)
            }
        }

        impl<T: Into<Bitboard>> $assign<T> for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        square.bitboard()
    }
}

impl From<File> for Bitboard {
    #[inline(always)]
    fn from(file: File) -> Bitboard {
        Bitboard::file(file)
    }
}

impl From<Rank> for Bitboard {
    #[inline(always)]
    fn from(rank: Rank) -> Bitboard {
        Bitboard::rank(rank)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, Bitboard::bitor)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl Square {
    /// The set that holds only this square.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard::new(1 << self.index())
    }

    /// Whether this is a light square, as h1 is.
    #[inline]
    pub const fn is_light(self) -> bool {
        Bitboard::LIGHT_SQUARES.contains(self)
    }
}

/// The squares as a set, such as `{E2, E4}`.
impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// Eight lines of `x` and `.`, with the eighth rank on top.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in Square::ALL.map(Square::flip_rank) {
            f.write_char(if self.contains(square) { 'x' } else { '.' })?;
            f.write_char(if square.file() == File::H { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}

/// An iterator over the squares of a [`Bitboard`].
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        let square = self.0.last()?;
        self.0 ^= square;
        Some(square)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

/// Reads the 64 marks that a bitboard prints, with any white space.
impl FromStr for Bitboard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Bitboard, ParseError> {
        read_marks(text).ok_or_else(|| ParseError::other(text, "64 marks, each x or ."))
    }
}

fn read_marks(text: &str) -> Option<Bitboard> {
    let (mut marks, mut squares) = (text.chars().filter(|it| !it.is_whitespace()), Bitboard::EMPTY);
    for square in Square::ALL.map(Square::flip_rank) {
        match marks.next()? {
            'x' => squares |= square,
            '.' => {}
            _ => return None,
        }
    }
    marks.next().is_none().then_some(squares)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn shifts_drop_what_leaves_the_board() {
        let corners = Bitboard::from_iter([Square::A1, Square::H8]);
        assert_eq!(corners.east(), Square::B1.bitboard());
        assert_eq!(corners.west(), Square::G8.bitboard());
        assert_eq!(corners.forward(Color::White), Square::A2.bitboard());
        assert_eq!(corners.forward(Color::Black), Square::H7.bitboard());
    }

    #[test]
    fn iteration_runs_both_ways() {
        let squares = [Square::C1, Square::A2, Square::H8];
        let set = Bitboard::from_iter(squares);
        assert_eq!(set.iter().collect::<Vec<_>>(), squares);
        assert!(set.iter().rev().eq(squares.into_iter().rev()));
        assert_eq!((set.single(), Bitboard::EMPTY.single()), (None, None));
    }

    #[test]
    fn flips_agree_with_squares() {
        for square in Square::ALL {
            assert_eq!(square.bitboard().flip_files().single(), Some(square.flip_file()));
            assert_eq!(square.bitboard().flip_ranks().single(), Some(square.flip_rank()));
        }
    }
}
