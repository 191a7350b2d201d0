//! The distance to mate, and the byte that stores it.

use std::{cmp::Ordering, fmt, str::FromStr};

use tabiya_movegen::ParseError;

/// The distance to mate for the side to move, with the winner hurrying and the loser delaying. The
/// fifty-move rule is ignored. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dtm {
    /// The side to move gives mate.
    Win {
        /// Moves by both players; always odd.
        plies: u32,
    },
    /// Neither side can force mate.
    Draw,
    /// The side to move is mated.
    Loss {
        /// Moves by both players; always even, and 0 if it is mate now.
        plies: u32,
    },
}

impl Dtm {
    /// The plies: negative in a loss, and 0 both in a draw and for a side that is mated now.
    pub const fn signed_plies(self) -> i32 {
        match self {
            Dtm::Win { plies } => plies as i32,
            Dtm::Draw => 0,
            Dtm::Loss { plies } => (plies as i32).wrapping_neg(),
        }
    }

    /// The distance before the last move, for the side that made it.
    #[inline]
    pub(crate) const fn before_move(self) -> Dtm {
        match self {
            Dtm::Win { plies } => Dtm::Loss { plies: plies + 1 },
            Dtm::Draw => Dtm::Draw,
            Dtm::Loss { plies } => Dtm::Win { plies: plies + 1 },
        }
    }

    /// 0 for a draw, and else the plies plus one. So wins are even, and losses odd.
    #[inline]
    pub(crate) const fn code(self) -> u32 {
        match self {
            Dtm::Draw => 0,
            Dtm::Win { plies } | Dtm::Loss { plies } => plies + 1,
        }
    }

    #[inline]
    pub(crate) const fn from_code(code: u8) -> Dtm {
        match code as u32 {
            0 => Dtm::Draw,
            code if code % 2 == 0 => Dtm::Win { plies: code - 1 },
            code => Dtm::Loss { plies: code - 1 },
        }
    }
}

impl Ord for Dtm {
    #[inline]
    fn cmp(&self, other: &Dtm) -> Ordering {
        let worth = |dtm: &Dtm| match *dtm {
            Dtm::Win { plies } => i64::MAX - i64::from(plies),
            Dtm::Draw => 0,
            Dtm::Loss { plies } => i64::MIN + i64::from(plies),
        };
        worth(self).cmp(&worth(other))
    }
}

impl PartialOrd for Dtm {
    #[inline]
    fn partial_cmp(&self, other: &Dtm) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In moves, as players count: `mate in 16`, `mated in 3`, `mated` or `draw`.
impl fmt::Display for Dtm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Dtm::Win { plies } => f.pad(&format!("mate in {}", plies.div_ceil(2))),
            Dtm::Draw => f.pad("draw"),
            Dtm::Loss { plies: 0 } => f.pad("mated"),
            Dtm::Loss { plies } => f.pad(&format!("mated in {}", plies.div_ceil(2))),
        }
    }
}

/// Reads `mate in 16`, `mated in 3`, `mated` or `draw`.
impl FromStr for Dtm {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Dtm, ParseError> {
        let plies =
            |moves: &str| moves.parse::<u16>().ok().filter(|&n| n > 0).map(|n| 2 * u32::from(n));
        let dtm = match text.trim().split_once(" in ") {
            Some(("mate", moves)) => plies(moves).map(|plies| Dtm::Win { plies: plies - 1 }),
            Some(("mated", moves)) => plies(moves).map(|plies| Dtm::Loss { plies }),
            _ if text.trim() == "mated" => Some(Dtm::Loss { plies: 0 }),
            _ => (text.trim() == "draw").then_some(Dtm::Draw),
        };
        dtm.ok_or_else(|| ParseError::other(text, "a distance such as mate in 16"))
    }
}
