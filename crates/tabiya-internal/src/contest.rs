//! The arithmetic of matches: Elo with its error, the sequential probability ratio test, and when scores
//! leave no doubt about a game.

use std::{cmp::Ordering, fmt, vec::Vec};

/// The normal deviate of a 95% interval.
const Z: f64 = 1.96;
/// ln(19): the bound on the log-likelihood ratio for errors of 5% each way.
pub const SPRT_BOUND: f64 = 2.944;

/// A game is won after this many plies in a row at `WINNING_SCORE` or more.
const WINNING_PLIES: usize = 6;
const WINNING_SCORE: i32 = 1_000;
/// A game is drawn after this many plies in a row within `LEVEL_SCORE`, once it is `EARLIEST_DRAW`
/// plies old.
const LEVEL_PLIES: usize = 14;
const LEVEL_SCORE: i32 = 10;
const EARLIEST_DRAW: usize = 70;

/// How the first player stands, if these scores settle it. They are that player's, one for each ply.
pub fn adjudicate(scores: &[i32]) -> Option<Ordering> {
    let has_held = |plies: usize, test: fn(i32) -> bool| {
        scores.len() >= plies && scores.iter().rev().take(plies).all(|&score| test(score))
    };
    if has_held(WINNING_PLIES, |score| score >= WINNING_SCORE) {
        Some(Ordering::Greater)
    } else if has_held(WINNING_PLIES, |score| score <= -WINNING_SCORE) {
        Some(Ordering::Less)
    } else if scores.len() >= EARLIEST_DRAW
        && has_held(LEVEL_PLIES, |score| score.abs() <= LEVEL_SCORE)
    {
        Some(Ordering::Equal)
    } else {
        None
    }
}

/// Results from the first player's side. Two games from one opening are not independent, so the
/// unit is the round: both games together.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    games: [u32; 3],
    /// The share of the points in each round.
    rounds: Vec<f64>,
}

impl Tally {
    /// Adds a round, as the half points of each of its games.
    pub fn add(&mut self, half_points: &[usize]) {
        half_points.iter().for_each(|&points| self.games[points] += 1);
        self.rounds.push(half_points.iter().sum::<usize>() as f64 / (2 * half_points.len()) as f64);
    }

    /// Losses, draws and wins.
    pub fn games(&self) -> [u32; 3] {
        self.games
    }

    /// While all rounds have ended alike, as in a clean sweep, nothing tells how large the error is.
    pub fn has_spread(&self) -> bool {
        self.rounds.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// The first player's share of the points.
    pub fn score(&self) -> f64 {
        self.rounds.iter().sum::<f64>() / self.rounds.len() as f64
    }

    fn variance_of_score(&self) -> f64 {
        let (mean, count) = (self.score(), self.rounds.len() as f64);
        self.rounds.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / count / count
    }

    /// The Elo difference, and half the width of its 95% interval.
    pub fn elo(&self) -> (f64, f64) {
        let (score, error) = (self.score(), Z * self.variance_of_score().sqrt());
        (elo(score), (elo(score + error) - elo(score - error)) / 2.0)
    }

    /// How much likelier the difference is `high` than `low` Elo, as a logarithm, by the normal
    /// approximation. That needs some rounds, so it is 0 for the first twenty.
    pub fn log_likelihood_ratio(&self, low: f64, high: f64) -> f64 {
        if self.rounds.len() < 20 {
            return 0.0;
        }
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * self.score() - low - high)
            / (2.0 * self.variance_of_score().max(1e-9))
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], (elo, error)) = (self.games, self.elo());
        let (percent, spread) = (100.0 * self.score(), 100.0 * Z * self.variance_of_score().sqrt());
        write!(f, "+{wins} ={draws} -{losses}, {percent:.1}%")?;
        if self.has_spread() {
            write!(f, " ± {spread:.1}, {elo:+.0} ± {error:.0} Elo")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn three_quarters_of_the_points_is_191_elo() {
        let mut tally = Tally::default();
        for _ in 0..50 {
            tally.add(&[2, 2]);
            tally.add(&[2, 0]);
        }
        // The rounds deviate by 0.25, so their mean by 0.025, and 1.96 times that is 4.9%.
        assert_eq!(tally.to_string(), "+150 =0 -50, 75.0% ± 4.9, +191 ± 46 Elo");
        assert!(tally.log_likelihood_ratio(0.0, 10.0) > SPRT_BOUND);
        assert!(tally.log_likelihood_ratio(300.0, 350.0) < -SPRT_BOUND);
    }

    #[test]
    fn a_clean_sweep_has_no_elo() {
        let mut tally = Tally::default();
        tally.add(&[2, 2]);
        assert_eq!(tally.to_string(), "+2 =0 -0, 100.0%");
    }
}
