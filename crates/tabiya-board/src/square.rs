//! The 64 squares.

use core::{fmt, str::FromStr};

use crate::{Color, File, ParseError, ParseErrorKind, Rank, indexed::indexed_enum};

indexed_enum! {
    /// A square. Its index runs from a1 = 0 along the ranks to h8 = 63.
    ///
    /// ```
    /// use tabiya_board::{File, Rank, Square};
    ///
    /// let square: Square = "e4".parse()?;
    /// assert_eq!(square, Square::new(File::E, Rank::Fourth));
    /// assert_eq!(square.offset(1, 2), Some(Square::F6));
    /// # Ok::<(), tabiya_board::ParseError>(())
    /// ```
    Square from 0:
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square::from_index_wrapping(rank.index() * 8 + file.index())
    }

    /// The square whose index is `index` modulo 64.
    #[inline(always)]
    pub const fn from_index_wrapping(index: usize) -> Square {
        match Square::from_index(index % 64) {
            Some(square) => square,
            None => Square::A1,
        }
    }

    /// The square's file.
    #[inline(always)]
    pub const fn file(self) -> File {
        match File::from_index(self.index() % 8) {
            Some(file) => file,
            None => File::A,
        }
    }

    /// The square's rank.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        match Rank::from_index(self.index() / 8) {
            Some(rank) => rank,
            None => Rank::First,
        }
    }

    /// The square so many files towards h and ranks towards 8, unless that is off the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = File::from_index(self.file().index().wrapping_add_signed(files as isize));
        let rank = Rank::from_index(self.rank().index().wrapping_add_signed(ranks as isize));
        match (file, rank) {
            (Some(file), Some(rank)) => Some(Square::new(file, rank)),
            _ => None,
        }
    }

    /// The mirror image between the players: e2 becomes e7.
    #[inline(always)]
    pub const fn flip_rank(self) -> Square {
        Square::from_index_wrapping(self.index() ^ 56)
    }

    /// The mirror image between the wings: b1 becomes g1.
    #[inline(always)]
    pub const fn flip_file(self) -> Square {
        Square::from_index_wrapping(self.index() ^ 7)
    }

    /// The square as `color` sees it: unchanged for White, with the rank flipped for Black.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Square {
        Square::from_index_wrapping(self.index() ^ (56 * color.index()))
    }

    /// How many moves a king needs from here to `other`.
    #[inline]
    pub const fn distance(self, other: Square) -> u32 {
        let files = self.file().index().abs_diff(other.file().index());
        let ranks = self.rank().index().abs_diff(other.rank().index());
        (if files > ranks { files } else { ranks }) as u32
    }

    /// The square named by a file letter and a rank digit in ASCII.
    #[inline(always)]
    pub const fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        if (file | rank) < 8 {
            Some(Square::from_index_wrapping((rank * 8 + file) as usize))
        } else {
            None
        }
    }

    /// The square's name in ASCII.
    #[inline(always)]
    pub const fn to_ascii(self) -> [u8; 2] {
        [self.file().to_char() as u8, self.rank().to_char() as u8]
    }
}

/// The name in lower case, such as `e4`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).unwrap_or_default())
    }
}

/// Reads a name such as `e4` or `E4`.
impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        match *text.as_bytes() {
            [file, rank] => Square::from_ascii(file.to_ascii_lowercase(), rank),
            _ => None,
        }
        .ok_or_else(|| ParseError::new(ParseErrorKind::Square, text))
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn names_read_back() {
        assert_eq!(Square::ALL[28].to_string(), "e4");
        for square in Square::ALL {
            assert_eq!(square.to_string().parse(), Ok(square));
        }
        for bad in ["", "e", "e9", "i1", "e44", "é"] {
            assert_eq!(bad.parse::<Square>().unwrap_err().kind(), ParseErrorKind::Square);
        }
    }

    #[test]
    fn offsets_do_not_wrap_round_the_edge() {
        assert_eq!(Square::H4.offset(1, 0), None);
        assert_eq!(Square::A1.offset(0, -1), None);
        assert_eq!(Square::A1.offset(i8::MAX, i8::MIN), None);
        assert_eq!(Square::A1.offset(7, 7), Some(Square::H8));
    }

    #[test]
    fn a1_is_dark_and_seven_steps_from_h8() {
        assert!(!Square::A1.is_light() && Square::H1.is_light());
        assert_eq!(Square::A1.distance(Square::H8), 7);
    }
}
