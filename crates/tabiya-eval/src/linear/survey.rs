//! Walks over a position and reports each feature that it has. Scoring, explaining and tuning all
//! listen to this one walk.

use tabiya_movegen::{Color, Position};

use super::{
    endgame, king_safety, pawns, pieces,
    side::{Side, Tally},
    terms::Term,
    threats,
};
use crate::reach::Reach;

impl<T: Tally, const WHITE: bool> Side<'_, T, WHITE> {
    /// The terms that need both sides' attacks.
    #[inline(always)]
    fn finish(&mut self, ours: &Reach, theirs: &Reach) {
        pawns::survey(self, ours, theirs);
        king_safety::survey(self, ours, theirs);
        threats::survey(self, ours, theirs);
        self.has_times(Term::Tempo, 0, 0, usize::from(self.position.turn() == self.us()));
    }
}

#[inline(always)]
pub(super) fn survey<T: Tally>(position: &Position, tally: &mut T) {
    match endgame::mating_side(position) {
        Some(Color::White) => return endgame::mate(&mut Side::<T, true>::new(position, tally)),
        Some(Color::Black) => return endgame::mate(&mut Side::<T, false>::new(position, tally)),
        None => {}
    }
    let mut white = Reach::start(position, Color::White);
    let mut black = Reach::start(position, Color::Black);
    pieces::survey(&mut Side::<T, true>::new(position, tally), &mut white, &black);
    pieces::survey(&mut Side::<T, false>::new(position, tally), &mut black, &white);
    Side::<T, true>::new(position, tally).finish(&white, &black);
    Side::<T, false>::new(position, tally).finish(&black, &white);
}
