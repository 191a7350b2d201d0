//! Numeric annotation glyphs.

use std::{fmt, str::FromStr};

use tabiya_movegen::ParseError;

/// A judgement of a move or a position, such as `$1` for `!`. It prints as `$1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(u8);

/// The first symbol for a number is the one to print.
const SYMBOLS: [(&str, u8); 29] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("=/+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("+−", 18),
    ("+–", 18),
    ("-+", 19),
    ("−+", 19),
    ("–+", 19),
    ("⨀", 22),
    ("N", 146),
    ("TN", 146),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const SPECULATIVE: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// The glyph with this number in the PGN standard.
    pub const fn new(number: u8) -> Nag {
        Nag(number)
    }

    /// The glyph's number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The glyph for a symbol such as `!?`, `±` or `+/-`.
    pub fn from_symbol(symbol: &str) -> Option<Nag> {
        SYMBOLS.iter().find(|known| known.0 == symbol).map(|known| Nag(known.1))
    }

    /// The symbol that books print, for the common glyphs.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|known| known.1 == self.0).map(|known| known.0)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// Reads a number such as `$1`, or a [symbol](Nag::from_symbol).
impl FromStr for Nag {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Nag, ParseError> {
        let nag = match text.trim().strip_prefix('$') {
            Some(number) => number.parse().ok().map(Nag),
            None => Nag::from_symbol(text.trim()),
        };
        nag.ok_or_else(|| ParseError::other(text, "a glyph such as $1 or !?"))
    }
}
