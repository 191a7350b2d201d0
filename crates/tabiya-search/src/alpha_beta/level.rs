//! How a weaker level plays. It sees less far, and now and then fails to think of a move at all. Neither
//! depends on the evaluator's units, so the levels suit any game.

use tabiya_internal::Random;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Level(u32);

impl Level {
    pub(super) const STRONGEST: Level = Level(20);

    pub(super) fn new(number: u32) -> Level {
        Level(number.clamp(1, Level::STRONGEST.0))
    }

    /// The nodes after which no new depth is begun. They double every level, from 1 to about 260,000.
    pub(super) fn nodes(self) -> Option<u64> {
        (self != Level::STRONGEST).then(|| 1 << (self.0 - 1))
    }

    /// Whether the player fails to think of one of its moves. At level 1 that is two quiet moves in
    /// three, and from level 15 on it is none. Noisy moves are easier to see.
    pub(super) fn overlooks(self, is_noisy: bool, random: &mut Random) -> bool {
        let weakness = f64::from(15_u32.saturating_sub(self.0)) / 14.0;
        let chance = weakness * weakness * 2.0 / 3.0;
        random.fraction() < if is_noisy { chance * chance } else { chance }
    }
}
