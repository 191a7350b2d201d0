//! Files and ranks.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::{Color, ParseError, indexed::indexed_enum};

indexed_enum! {
    /// A column of the board, `a` to `h`.
    File from 0: A B C D E F G H
}

indexed_enum! {
    /// A row of the board, counted from White's side.
    Rank from 0: First Second Third Fourth Fifth Sixth Seventh Eighth
}

impl File {
    /// The file with this lower-case letter.
    #[inline]
    pub const fn from_char(letter: char) -> Option<File> {
        File::from_index((letter as usize).wrapping_sub('a' as usize))
    }

    /// The file's lower-case letter.
    #[inline]
    pub const fn to_char(self) -> char {
        (b'a' + self as u8) as char
    }
}

impl Rank {
    /// The rank with this digit.
    #[inline]
    pub const fn from_char(digit: char) -> Option<Rank> {
        Rank::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// The rank's digit.
    #[inline]
    pub const fn to_char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// The rank as `color` counts it: Black's second rank is the seventh.
    ///
    /// ```
    /// use tabiya_board::{Color, Rank};
    ///
    /// assert_eq!(Rank::Second.relative_to(Color::Black), Rank::Seventh);
    /// ```
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Rank {
        match Rank::from_index(self.index() ^ (7 * color.index())) {
            Some(rank) => rank,
            None => self,
        }
    }
}

impl Color {
    /// The rank on which this side's king starts.
    #[inline(always)]
    pub const fn back_rank(self) -> Rank {
        Rank::First.relative_to(self)
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.to_char())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.to_char())
    }
}

/// Reads `a` to `h`, in either case.
impl FromStr for File {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<File, ParseError> {
        let letter = text.parse::<char>().ok().map(|letter| letter.to_ascii_lowercase());
        letter.and_then(File::from_char).ok_or_else(|| ParseError::other(text, "a file (a to h)"))
    }
}

/// Reads `1` to `8`.
impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rank, ParseError> {
        text.parse()
            .ok()
            .and_then(Rank::from_char)
            .ok_or_else(|| ParseError::other(text, "a rank (1 to 8)"))
    }
}
