//! How much of the clock to spend on a move.

use core::time::Duration;

use crate::TimeLeft;

/// The moves that the remaining time is spread over when no control is ahead.
const HORIZON: u32 = 26;
/// How far past its usual time a move may run.
const HARD_FACTOR: u32 = 5;
/// The time factor after 0, 1, 2... depths with the same best move.
const BY_STABILITY: [f64; 6] = [1.5, 1.25, 1.1, 1.0, 0.9, 0.82];

/// The two limits of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// After this, scaled by [`Confidence`], no new depth is begun.
    soft: Duration,
    /// At this the search stops, wherever it is.
    pub(crate) hard: Duration,
}

/// How settled the search is after a depth.
pub(crate) struct Confidence {
    /// Depths since the best move changed.
    pub(crate) stability: usize,
    /// The share of all nodes that went into the best move.
    pub(crate) effort: f64,
    /// Centipawns by which the score is below its recent average.
    pub(crate) score_drop: i32,
}

impl Allowance {
    pub(crate) fn of(clock: TimeLeft) -> Allowance {
        let usable = clock.remaining.saturating_sub(clock.overhead);
        let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.min(HORIZON) + 1);
        let usual = (usable / moves).saturating_add(clock.increment / 4 * 3);
        let ceiling = if clock.moves_to_go == Some(1) { usable / 5 * 4 } else { usable / 2 };
        let hard = usual.saturating_mul(HARD_FACTOR).min(ceiling);
        Allowance { soft: (usual / 4 * 3).min(hard), hard }
    }

    /// Whether to begin no new depth after `spent`.
    pub(crate) fn is_enough(&self, spent: Duration, confidence: &Confidence) -> bool {
        let stability = BY_STABILITY[confidence.stability.min(BY_STABILITY.len() - 1)];
        let effort = 2.3 - 1.7 * confidence.effort;
        let worry = (1.0 + f64::from(confidence.score_drop) / 60.0).clamp(0.85, 1.6);
        spent.as_secs_f64() >= self.soft.as_secs_f64() * stability * effort * worry
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_spent_whole() {
        let times = [0, 1, 19, 21, 1_000, 3_600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves in [0, 1, 2, 40, u32::MAX] {
                let clock = TimeLeft::new(remaining).with_increment(increment);
                let allowance = Allowance::of(clock.with_moves_to_go(moves));
                assert!(allowance.soft <= allowance.hard);
                assert!(allowance.hard <= remaining.saturating_sub(TimeLeft::DEFAULT_OVERHEAD));
            }
        }
    }
}
