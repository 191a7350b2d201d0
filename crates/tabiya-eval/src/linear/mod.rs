//! The linear evaluation: a sum of weight × feature, blended between middlegame and endgame.

mod endgame;
mod explanation;
mod features;
mod king_safety;
mod pawns;
mod pieces;
mod side;
mod survey;
mod terms;
mod threats;
mod weight;
mod weights;
mod weights_text;

use alloc::sync::Arc;

pub(crate) use endgame::mating_side;
pub use explanation::{Explanation, TermScore};
pub use features::Features;
use side::Tally;
use survey::survey;
use tabiya_internal::cpu;
use tabiya_movegen::{Color, Position};
use tabiya_search::{Evaluator, Score};
use terms::{Term, WEIGHT_COUNT};
pub use weight::Weight;
pub use weights::Weights;
pub use weights_text::{WeightsError, WeightsErrorKind};

use crate::phase::{FULL_FORCE, force};

/// A strong evaluation that can explain itself: a sum of weight × feature over material, piece
/// squares, pawns, mobility, king safety, threats and more.
///
/// Each weight has a middlegame and an endgame value, blended by the pieces left. Drawish endings
/// are scaled down, and against a bare king it steers towards mate.
///
/// ```
/// use tabiya_eval::{Linear, Weights};
/// use tabiya_movegen::Position;
///
/// let position = Position::from_fen("4k1n1/pppp4/8/8/8/8/PPPP4/2B1KB2 w - - 0 1")?;
/// let loves_bishops = Linear::with_weights("bishop_pair 300,300".parse::<Weights>()?);
/// assert!(loves_bishops.score(&position) > Linear::new().score(&position));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Linear {
    /// `None` stands for the tuned weights.
    weights: Option<Arc<Weights>>,
}

impl Linear {
    /// The evaluator with its tuned weights.
    pub const fn new() -> Linear {
        Linear { weights: None }
    }

    /// The evaluator with other weights.
    pub fn with_weights(weights: Weights) -> Linear {
        Linear { weights: Some(Arc::new(weights)) }
    }

    /// The worth of a position for the side to move.
    pub fn score(&self, position: &Position) -> Score {
        let white = cpu::dispatch(
            #[inline(always)]
            || {
                let sum = self.sum(position);
                Blend::of(position, sum).apply(sum)
            },
        );
        Score::centipawns(if position.turn() == Color::White { white } else { -white })
    }

    #[inline(always)]
    fn sum(&self, position: &Position) -> Sum {
        let mut tally = Balance { weights: self.flat(), sum: Sum::ZERO };
        survey(position, &mut tally);
        tally.sum
    }

    #[inline(always)]
    fn flat(&self) -> &[Weight; WEIGHT_COUNT] {
        self.weights.as_ref().map_or(&weights::TUNED, |weights| &weights.0)
    }
}

impl Evaluator<Position> for Linear {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Score {
        self.score(position)
    }
}

/// A middlegame total and an endgame total.
#[derive(Clone, Copy)]
struct Sum {
    middlegame: i32,
    endgame: i32,
}

impl Sum {
    const ZERO: Sum = Sum { middlegame: 0, endgame: 0 };

    #[inline(always)]
    fn add(&mut self, weight: Weight, count: i32) {
        self.middlegame += i32::from(weight.middlegame()) * count;
        self.endgame += i32::from(weight.endgame()) * count;
    }
}

/// Adds up White's features less Black's.
struct Balance<'a> {
    weights: &'a [Weight; WEIGHT_COUNT],
    sum: Sum,
}

impl Tally for Balance<'_> {
    #[inline(always)]
    fn record(&mut self, color: Color, _: Term, index: usize, count: usize) {
        let count = if color == Color::White { count as i32 } else { -(count as i32) };
        self.sum.add(self.weights[index], count);
    }
}

/// How the two halves of a [`Sum`] become one score.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Blend {
    force: i32,
    scale: i32,
}

impl Blend {
    const WHOLE: i64 = (FULL_FORCE * endgame::FULL_SCALE) as i64;

    #[inline(always)]
    fn of(position: &Position, total: Sum) -> Blend {
        let leader = if total.endgame >= 0 { Color::White } else { Color::Black };
        Blend { force: force(position.board()), scale: endgame::scale(position, leader) }
    }

    /// Centipawns times [`WHOLE`](Self::WHOLE).
    #[inline(always)]
    fn weigh(self, sum: Sum) -> i64 {
        i64::from(sum.middlegame) * i64::from(self.force * endgame::FULL_SCALE)
            + i64::from(sum.endgame) * i64::from((FULL_FORCE - self.force) * self.scale)
    }

    #[inline(always)]
    fn apply(self, sum: Sum) -> i32 {
        (self.weigh(sum) / Blend::WHOLE) as i32
    }
}
