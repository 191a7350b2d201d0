//! The variants and their names.

use alloc::string::String;
use core::{fmt, str::FromStr};

use tabiya_game::is_chess_name;
use tabiya_movegen::ParseError;

/// A set of rules, as Lichess has them. Wherever there is castling, it may be that of Chess960.
///
/// It prints as its name in UCI, and parses from that and from the spellings of the chess sites.
///
/// ```
/// use tabiya_variant::Variant;
///
/// let variant: Variant = "Three-check".parse()?;
/// assert_eq!(variant.to_string(), "3check");
/// # Ok::<(), tabiya_movegen::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess and Chess960.
    #[default]
    Chess,
    /// A captured piece goes into the captor's pocket, and may be dropped on an empty square as a move.
    Crazyhouse,
    /// A capture explodes both pieces, and all but pawns around them. Exploding the other king wins.
    Atomic,
    /// Captures are compulsory, and the king is an ordinary piece. Having no piece or no move wins.
    Antichess,
    /// The third check wins.
    ThreeCheck,
    /// A king that reaches one of the four centre squares wins.
    KingOfTheHill,
    /// White has 36 pawns and no king, and must mate. Black must take them all.
    Horde,
    /// The first king on the eighth rank wins, and no move may give check. If White is first, Black has
    /// one move to draw.
    RacingKings,
}

/// Other names than the UCI one, in lower case, without punctuation, and without `chess` or `960` at the end.
const ALIASES: [(&str, Variant); 13] = [
    ("zh", Variant::Crazyhouse),
    ("house", Variant::Crazyhouse),
    ("wild23", Variant::Crazyhouse),
    ("atom", Variant::Atomic),
    ("wild27", Variant::Atomic),
    ("anti", Variant::Antichess),
    ("giveaway", Variant::Antichess),
    ("threecheck", Variant::ThreeCheck),
    ("wild25", Variant::ThreeCheck),
    ("koth", Variant::KingOfTheHill),
    ("kingofhill", Variant::KingOfTheHill),
    ("racing", Variant::RacingKings),
    ("race", Variant::RacingKings),
];

impl Variant {
    /// Every variant, with standard chess first.
    pub const ALL: &[Variant] = &[
        Variant::Chess,
        Variant::Crazyhouse,
        Variant::Atomic,
        Variant::Antichess,
        Variant::ThreeCheck,
        Variant::KingOfTheHill,
        Variant::Horde,
        Variant::RacingKings,
    ];

    /// The name in UCI, such as `kingofthehill`. It is stable.
    pub const fn as_str(self) -> &'static str {
        self.names().0
    }

    /// The name for people and for PGN's `Variant` tag, such as `King of the Hill`.
    pub const fn title(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Variant::Chess => ("chess", "Standard"),
            Variant::Crazyhouse => ("crazyhouse", "Crazyhouse"),
            Variant::Atomic => ("atomic", "Atomic"),
            Variant::Antichess => ("antichess", "Antichess"),
            Variant::ThreeCheck => ("3check", "Three-check"),
            Variant::KingOfTheHill => ("kingofthehill", "King of the Hill"),
            Variant::Horde => ("horde", "Horde"),
            Variant::RacingKings => ("racingkings", "Racing Kings"),
        }
    }

    pub(crate) const fn has_castling(self) -> bool {
        !matches!(self, Variant::Antichess | Variant::RacingKings)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Case and punctuation do not count. Chess960 and the empty text are [`Variant::Chess`].
impl FromStr for Variant {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Variant, ParseError> {
        if is_chess_name(text) {
            return Ok(Variant::Chess);
        }
        let letters = text.chars().filter(|letter| letter.is_alphanumeric());
        let name: String = letters.flat_map(char::to_lowercase).collect();
        let name = name.strip_suffix("960").unwrap_or(&name);
        let name = name.strip_suffix("chess").unwrap_or(name);
        let mut known =
            Variant::ALL.iter().map(|&variant| (variant.as_str(), variant)).chain(ALIASES);
        let expected = "a variant (chess, crazyhouse, atomic, antichess, 3check, kingofthehill, horde or racingkings)";
        known
            .find(|known| known.0 == name)
            .map(|known| known.1)
            .ok_or_else(|| ParseError::other(text, expected))
    }
}
