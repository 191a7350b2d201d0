//! How much time the players get.

use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt, str::FromStr, time::Duration};

use tabiya_movegen::ParseError;

/// The periods of a time control, in their order. A game with no clock has none, and that is the default.
///
/// It prints and parses as PGN's `TimeControl` tag, in seconds. PGN has no spelling for a delay, so `d` and `b` are added,
/// which other programs may not read. PGN's sandclock, such as `*180`, is not supported.
///
/// | Text | Means |
/// |---|---|
/// | `-` | No clock |
/// | `300` | Five minutes for the game (sudden death) |
/// | `180+2` | Three minutes, and two seconds more after each move (Fischer) |
/// | `300d5` | The clock waits five seconds before it runs (simple delay) |
/// | `300b5` | After each move, what it took comes back, up to five seconds (Bronstein) |
/// | `40/5400+30:1800+30` | 90 minutes for 40 moves, then 30 more for the rest |
/// | `40/7200` | Two hours for every 40 moves, since a last period with a number of moves repeats |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimeControl(Vec<Period>);

/// One period of a [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    moves: Option<u32>,
    time: Duration,
    /// At most one of these is not zero. [`MARKS`] has their order.
    bonuses: [Duration; 3],
}

/// Increment, simple delay and Bronstein delay.
const MARKS: [char; 3] = ['+', 'd', 'b'];

impl TimeControl {
    /// One period for the whole game, with an increment that may be zero. Parse the others from text.
    pub fn new(time: Duration, increment: Duration) -> TimeControl {
        TimeControl(vec![Period {
            moves: None,
            time,
            bonuses: [increment, Duration::ZERO, Duration::ZERO],
        }])
    }

    /// The periods.
    pub fn periods(&self) -> &[Period] {
        &self.0
    }

    /// The period of a player who has made so many moves, and the moves that are left in it.
    pub(crate) fn period_after(&self, mut moves: usize) -> Option<(Period, Option<u32>)> {
        for (number, &period) in (1..).zip(&self.0) {
            let Some(len) = period.moves.filter(|&len| len > 0) else {
                return Some((period, None));
            };
            if moves < len as usize || number == self.0.len() {
                return Some((period, Some(len - (moves % len as usize) as u32)));
            }
            moves -= len as usize;
        }
        None
    }
}

impl Period {
    fn parse(text: &str) -> Option<Period> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok()?), rest),
            None => (None, text),
        };
        let mut bonuses = [Duration::ZERO; 3];
        let (time, bonus) = rest.split_once(MARKS).unwrap_or((rest, "0"));
        bonuses[MARKS.iter().position(|&mark| rest[time.len()..].starts_with(mark)).unwrap_or(0)] =
            seconds(bonus)?;
        Some(Period { moves, time: seconds(time)?, bonuses })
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
        self.bonuses[0]
    }

    /// How long the clock waits at each move before it runs.
    pub const fn delay(self) -> Duration {
        self.bonuses[1]
    }

    /// The most that comes back after each move, of the time that it took.
    pub const fn bronstein(self) -> Duration {
        self.bonuses[2]
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |&Period { moves, time, bonuses }| {
            let moves = moves.map_or(String::new(), |moves| format!("{moves}/"));
            let bonus = MARKS.iter().zip(bonuses).find(|(_, bonus)| !bonus.is_zero());
            let bonus = bonus
                .map_or(String::new(), |(mark, bonus)| format!("{mark}{}", bonus.as_secs_f64()));
            format!("{moves}{}{bonus}", time.as_secs_f64())
        };
        let periods: Vec<_> = self.0.iter().map(spell).collect();
        f.pad(&if periods.is_empty() { "-".into() } else { periods.join(":") })
    }
}

/// Reads `180+2`, `40/7200:3600`, `300d5`, or `-` for no clock.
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
