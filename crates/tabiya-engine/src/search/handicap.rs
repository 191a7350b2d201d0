//! The faults of a weaker level. Each is a fixed function of the search's seed, so the player is
//! wrong in the same way throughout one search, as a person is, and in another way on the next.

use tabiya_internal::Random;
use tabiya_movegen::{Move, Position, Square};

use super::Value;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) seed: u64,
    /// The typical error of an evaluation, in centipawns.
    pub(crate) error: u32,
    /// The chance, in 256, that a quiet reply to the first move is not seen.
    pub(crate) blindness: u32,
}

impl Handicap {
    /// A bell-shaped error, from the sum of three even ones.
    pub(super) fn misjudgement(&self, position: &Position) -> Value {
        let [a, b, c, ..] =
            Random::new(self.seed ^ position.key()).bits().to_le_bytes().map(Value::from);
        (a + b + c - 382) * self.error as Value / 128
    }

    /// Whether the player fails to think of `mv`, which answers a move to `last_square`. Captures are
    /// easier to see than quiet moves, recaptures easier still, and every move is harder the deeper it
    /// lies.
    #[inline(always)]
    pub(super) fn overlooks(
        &self,
        position: &Position,
        mv: Move,
        ply: usize,
        last_square: Option<Square>,
    ) -> bool {
        let mut chance = self.blindness * (3 + ply.min(5) as u32) / 4;
        if position.is_noisy(mv) {
            let is_recapture = last_square == Some(mv.to());
            chance = chance * self.blindness / if is_recapture { 1_024 } else { 512 };
        }
        let roll = Random::new(self.seed ^ u64::from(mv.to_bits())).bits() % 256;
        roll < chance.into() && !position.is_check()
    }
}
