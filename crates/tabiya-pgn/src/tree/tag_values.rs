//! Typed values of the common tags.

use std::{fmt, str::FromStr, time::Duration};

use tabiya_movegen::{Color, ParseError};

use super::Tags;

/// A date of which only the year must be known. It prints as PGN does: `1972.07.??`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

/// The periods of a time control, in their order. A game with no clock has none. It prints as PGN
/// does: `180+2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl(Vec<Period>);

/// One period of a [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    moves: Option<u32>,
    time: Duration,
    increment: Duration,
}

impl Tags {
    /// The `Date` tag, or else `UTCDate`.
    pub fn date(&self) -> Option<Date> {
        ["Date", "UTCDate"].into_iter().find_map(|name| Date::parse(self.get(name)?))
    }

    /// `WhiteElo` or `BlackElo`. A rating of 0 means none.
    pub fn rating(&self, color: Color) -> Option<u32> {
        self.get(["WhiteElo", "BlackElo"][color.index()])?
            .trim()
            .parse()
            .ok()
            .filter(|&elo| elo > 0)
    }

    /// The `TimeControl` tag, such as `180+2` or `40/7200:3600`, unless it is unknown.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.get("TimeControl")?.parse().ok()
    }
}

impl Date {
    fn parse(text: &str) -> Option<Date> {
        let mut parts = text.trim().split(['.', '-', '/']);
        let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let mut part =
            |most: u8| parts.next()?.parse().ok().filter(|part| (1..=most).contains(part));
        Some(Date { year, month: part(12), day: part(31) })
    }

    /// The year.
    pub const fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub const fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub const fn day(self) -> Option<u8> {
        self.day
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].iter().try_for_each(|part| match part {
            Some(part) => write!(f, ".{part:02}"),
            None => f.write_str(".??"),
        })
    }
}

impl TimeControl {
    /// The periods.
    pub fn periods(&self) -> &[Period] {
        &self.0
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |&Period { moves, time, increment }| {
            let moves = moves.map_or(String::new(), |moves| format!("{moves}/"));
            let text = format!("{moves}{}", time.as_secs_f64());
            if increment.is_zero() { text } else { format!("{text}+{}", increment.as_secs_f64()) }
        };
        let periods: Vec<_> = self.0.iter().map(spell).collect();
        f.pad(&if periods.is_empty() { "-".to_owned() } else { periods.join(":") })
    }
}

impl Period {
    fn parse(text: &str) -> Option<Period> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok()?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        Some(Period { moves, time: seconds(time)?, increment: seconds(increment)? })
    }

    /// The moves to be made in the period; `None` for the rest of the game.
    pub const fn moves(self) -> Option<u32> {
        self.moves
    }

    /// The time given at its start.
    pub const fn time(self) -> Duration {
        self.time
    }

    /// The time added with each move.
    pub const fn increment(self) -> Duration {
        self.increment
    }
}

/// Reads `1972.07.??`, also with dashes or slashes.
impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Date, ParseError> {
        Date::parse(text).ok_or_else(|| ParseError::other(text, "a date such as 1972.07.11"))
    }
}

/// Reads `180+2`, `40/7200:3600`, or `-` for no clock.
impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<TimeControl, ParseError> {
        let periods = match text.trim() {
            "-" => Some(Vec::new()),
            text => text.split(':').map(Period::parse).collect(),
        };
        periods
            .map(TimeControl)
            .ok_or_else(|| ParseError::other(text, "a time control such as 180+2"))
    }
}
