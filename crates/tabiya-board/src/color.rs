//! The two sides.

use core::{fmt, ops::Not, str::FromStr};

use crate::{ParseError, ParseErrorKind, indexed::indexed_enum};

indexed_enum! {
    /// White or Black. `!color` is the opponent.
    ///
    /// ```
    /// use tabiya_board::{Color, Rank};
    ///
    /// assert_eq!(!Color::White, Color::Black);
    /// assert_eq!(Color::Black.back_rank(), Rank::Eighth);
    /// ```
    Color from 0: White Black
}

impl Color {
    /// The other side: `!self`, usable in constants.
    #[inline(always)]
    pub const fn opponent(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        self.opponent()
    }
}

/// `White` or `Black`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::White => "White",
            Color::Black => "Black",
        })
    }
}

/// Reads `white`, `black`, `w` or `b`, in either case.
impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Color, ParseError> {
        let is = |name: &str| text.eq_ignore_ascii_case(name);
        if is("white") || is("w") {
            Ok(Color::White)
        } else if is("black") || is("b") {
            Ok(Color::Black)
        } else {
            Err(ParseError::new(ParseErrorKind::Color, text))
        }
    }
}
