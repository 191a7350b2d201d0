//! Seeded chance for a game's own use.

use tabiya_internal::Random;

/// Random numbers that are the same for one seed on every platform.
///
/// ```
/// let mut dice = tabiya_search::Dice::new(7);
/// assert!((1..=6).contains(&(1 + dice.below(6))));
/// ```
#[derive(Clone, Debug)]
pub struct Dice(pub(crate) Random);

impl Dice {
    /// The numbers for this seed.
    pub const fn new(seed: u64) -> Dice {
        Dice(Random::new(seed))
    }

    /// Numbers that differ from run to run. Where the system has no source of chance, as on the web, they
    /// are those of seed 0.
    pub fn from_entropy() -> Dice {
        Dice(Random::by_chance())
    }

    /// A number less than `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    /// One of the items, each as often as its weight says, if there are any.
    pub fn pick<T: Copy>(&mut self, items: &[(T, f64)]) -> Option<T> {
        let mut ticket = self.0.fraction() * items.iter().map(|item| item.1).sum::<f64>();
        let drawn = items.iter().find(|(_, weight)| {
            ticket -= weight;
            ticket < 0.0
        });
        drawn.or(items.last()).map(|item| item.0)
    }
}
