//! The worth of a state: an estimate, or a proven win or loss.

use core::{fmt, ops::Neg, str::FromStr};

use crate::TextError;

/// How good a state is for the player to move. Greater is better, and `-score` is the opponent's
/// view.
///
/// It prints as in chess. In another game, count 100 for its usual unit, and print it with
/// [`in_points`](Self::in_points). A quick win beats a slow one, any forced win beats a tablebase win, and that
/// beats any estimate.
///
/// ```
/// use tabiya_search::{Score, ScoreKind};
///
/// assert!(Score::win_in(3) > Score::win_in(5));
/// assert!(Score::win_in(5) > Score::centipawns(i32::MAX));
/// assert_eq!((-Score::win_in(4)).kind(), ScoreKind::Loss { plies: 4 });
/// assert_eq!(Score::win_in(5).to_string(), "#3");
/// assert_eq!(Score::centipawns(-25).to_string(), "-0.25");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

/// What a [`Score`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScoreKind {
    /// An estimate, in hundredths of a pawn or of whatever the game counts.
    Centipawns(i32),
    /// A forced win.
    Win {
        /// Moves by both players until the game ends.
        plies: u32,
    },
    /// A forced loss.
    Loss {
        /// Moves by both players until the game ends.
        plies: u32,
    },
    /// A win known from endgame tables, with no distance to mate.
    TablebaseWin {
        /// Moves by both players until the tables are reached.
        plies: u32,
    },
    /// A loss known from endgame tables, with no distance to mate.
    TablebaseLoss {
        /// Moves by both players until the tables are reached.
        plies: u32,
    },
}

/// How a stored or reported score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Bound {
    /// It is the true score.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

/// The score that stands for a mean reward of 1 in a Monte Carlo search.
pub(crate) const REWARD_SCALE: f32 = 1_000.0;

const WIN: i32 = 32_000;
const TABLEBASE_WIN: i32 = WIN - Score::MAX_PLIES as i32 - 1;

impl Score {
    /// An even game, or a draw.
    pub const ZERO: Score = Score(0);
    /// The largest estimate.
    pub const MAX_CENTIPAWNS: i32 = 20_000;
    /// The longest distance to a win that a score tells apart.
    pub const MAX_PLIES: u32 = 4_000;
    /// Above every real score, as the edge of a search window.
    pub const INFINITY: Score = Score(WIN + 1);

    /// An estimate, clamped to [`MAX_CENTIPAWNS`](Self::MAX_CENTIPAWNS) either way.
    #[inline]
    pub const fn centipawns(value: i32) -> Score {
        Score(clamp(value, Score::MAX_CENTIPAWNS))
    }

    /// A forced win after so many moves by both players.
    #[inline]
    pub const fn win_in(plies: u32) -> Score {
        Score(WIN - distance(plies))
    }

    /// A forced loss after so many moves by both players.
    #[inline]
    pub const fn loss_in(plies: u32) -> Score {
        Score(distance(plies) - WIN)
    }

    /// A win that endgame tables prove after so many moves by both players.
    #[inline]
    pub const fn tablebase_win_in(plies: u32) -> Score {
        Score(TABLEBASE_WIN - distance(plies))
    }

    /// What the score says.
    pub const fn kind(self) -> ScoreKind {
        let size = self.0.abs();
        if size <= Score::MAX_CENTIPAWNS {
            ScoreKind::Centipawns(self.0)
        } else if size > TABLEBASE_WIN {
            let plies = (WIN as u32).saturating_sub(size as u32);
            if self.0 > 0 { ScoreKind::Win { plies } } else { ScoreKind::Loss { plies } }
        } else {
            let plies = (TABLEBASE_WIN - size) as u32;
            if self.0 > 0 {
                ScoreKind::TablebaseWin { plies }
            } else {
                ScoreKind::TablebaseLoss { plies }
            }
        }
    }

    /// The estimate, unless the score is a proven win or loss.
    pub const fn to_centipawns(self) -> Option<i32> {
        if self.is_decisive() { None } else { Some(self.0) }
    }

    /// The distance to mate as chess players count it: in the winner's moves, and negative for the
    /// side that is mated. A side that is mated already has 0.
    pub const fn mate_in_moves(self) -> Option<i32> {
        match self.kind() {
            ScoreKind::Win { plies } => Some(plies.div_ceil(2) as i32),
            ScoreKind::Loss { plies } => Some(-(plies.div_ceil(2) as i32)),
            _ => None,
        }
    }

    /// Whether the score is a proven win or loss, by search or by tables.
    #[inline]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() > Score::MAX_CENTIPAWNS
    }

    /// Prints the score for any game: an estimate as the evaluator's own number, and a win with its
    /// distance.
    ///
    /// ```
    /// # use tabiya_search::Score;
    /// assert_eq!(Score::centipawns(25).in_points().to_string(), "+25");
    /// assert_eq!(Score::loss_in(4).in_points().to_string(), "loss in 4 plies");
    /// ```
    pub fn in_points(self) -> impl fmt::Display {
        match self.kind() {
            ScoreKind::Centipawns(points) => alloc::format!("{points:+}"),
            ScoreKind::Win { plies: 1 } => "win in 1 ply".into(),
            ScoreKind::Loss { plies: 1 } => "loss in 1 ply".into(),
            ScoreKind::Win { plies } => alloc::format!("win in {plies} plies"),
            ScoreKind::Loss { plies } => alloc::format!("loss in {plies} plies"),
            ScoreKind::TablebaseWin { .. } => "win".into(),
            ScoreKind::TablebaseLoss { .. } => "loss".into(),
        }
    }

    /// What a finished game with this score is worth to a Monte Carlo search, from -1 to 1. Being ahead
    /// at all counts half, and the margin adds the rest.
    #[inline]
    pub(crate) fn to_reward(self) -> f32 {
        let (sign, margin) = (self.0.signum() as f32, self.0.abs() as f32);
        if self.is_decisive() { sign } else { sign * (0.5 + 0.5 * margin / (margin + 100.0)) }
    }

    /// The score as an integer that fits 16 bits.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn to_raw(self) -> i32 {
        self.0
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_raw(raw: i32) -> Score {
        Score(clamp(raw, WIN + 1))
    }

    /// The score from the other side, unless `is_same_side`.
    #[inline(always)]
    pub(crate) const fn for_side(self, is_same_side: bool) -> Score {
        if is_same_side { self } else { Score(-self.0) }
    }

    /// For the edges of windows. It stops at infinity.
    #[inline(always)]
    pub(crate) const fn offset(self, amount: i32) -> Score {
        Score::from_raw(self.0 + amount)
    }

    /// The score with a proven result `plies` further away; negative `plies` bring it nearer.
    /// Tables count distances from the stored state, and searches from their root.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn delayed(self, plies: i32) -> Score {
        if self.is_decisive() { Score(self.0 - self.0.signum() * plies) } else { self }
    }
}

#[inline(always)]
const fn clamp(value: i32, limit: i32) -> i32 {
    if value > limit {
        limit
    } else if value < -limit {
        -limit
    } else {
        value
    }
}

#[inline(always)]
const fn distance(plies: u32) -> i32 {
    (if plies < Score::MAX_PLIES { plies } else { Score::MAX_PLIES }) as i32
}

impl Neg for Score {
    type Output = Score;

    #[inline(always)]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// As chess players write it: `+0.25`, `#3`, `#-2`, `TB win` or `TB loss`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "+" };
        let text = match self.kind() {
            _ if self.0.abs() > WIN => alloc::format!("{sign}inf"),
            ScoreKind::Centipawns(value) => {
                alloc::format!("{sign}{}.{:02}", value.abs() / 100, value.abs() % 100)
            }
            ScoreKind::Win { plies } => alloc::format!("#{}", plies.div_ceil(2)),
            ScoreKind::Loss { plies } => alloc::format!("#-{}", plies.div_ceil(2)),
            ScoreKind::TablebaseWin { .. } => "TB win".into(),
            ScoreKind::TablebaseLoss { .. } => "TB loss".into(),
        };
        f.pad(&text)
    }
}

/// Reads what a score prints. That has no distance to a tablebase, and counts a mate in whole moves.
impl FromStr for Score {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Score, TextError> {
        read(text.trim()).ok_or_else(|| TextError::new(text, "a score such as +0.25 or #-3"))
    }
}

fn read(text: &str) -> Option<Score> {
    if let Some(moves) = text.strip_prefix("#-") {
        return Some(Score::loss_in(moves.parse::<u32>().ok()?.saturating_mul(2)));
    }
    if let Some(moves) = text.strip_prefix('#') {
        return Some(Score::win_in(moves.parse::<u32>().ok()?.saturating_mul(2).saturating_sub(1)));
    }
    Some(match text {
        "TB win" => Score::tablebase_win_in(0),
        "TB loss" => -Score::tablebase_win_in(0),
        "+inf" => Score::INFINITY,
        "-inf" => -Score::INFINITY,
        pawns => {
            let pawns = pawns.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
            Score::centipawns(libm::round(100.0 * pawns) as i32)
        }
    })
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() > WIN { write!(f, "{self}") } else { self.kind().fmt(f) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_bands_never_meet() {
        let rising = [
            -Score::INFINITY,
            Score::loss_in(0),
            Score::loss_in(u32::MAX),
            -Score::tablebase_win_in(0),
            Score::centipawns(i32::MIN),
            Score::centipawns(i32::MAX),
            Score::tablebase_win_in(u32::MAX),
            Score::tablebase_win_in(0),
            Score::win_in(u32::MAX),
            Score::win_in(0),
            Score::INFINITY,
        ];
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert_eq!(Score::win_in(1_201).kind(), ScoreKind::Win { plies: 1_201 });
        assert_eq!(Score::tablebase_win_in(7).kind(), ScoreKind::TablebaseWin { plies: 7 });
    }

    #[test]
    fn mates_are_counted_in_moves() {
        let moves = [Score::win_in(1), Score::win_in(3), Score::loss_in(2), Score::loss_in(0)];
        assert_eq!(moves.map(Score::mate_in_moves), [Some(1), Some(2), Some(-1), Some(0)]);
    }
}
