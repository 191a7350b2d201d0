//! The order in which moves are tried. Alpha-beta cuts off most when the best comes first.

use crate::GameState;

/// Puts the moves that are likely to be best first. Any closure `FnMut(&G, &mut [G::Move])` is one.
///
/// The order changes how much is searched, and never the score of an exact algorithm. The table's
/// move, killers and history, where they are switched on, come before this order.
pub trait MoveOrdering<G: GameState> {
    /// Rearranges the legal `moves` of `state`.
    fn order(&mut self, state: &G, moves: &mut [G::Move]);
}

impl<G: GameState, F: FnMut(&G, &mut [G::Move])> MoveOrdering<G> for F {
    #[inline]
    fn order(&mut self, state: &G, moves: &mut [G::Move]) {
        self(state, moves);
    }
}

/// The game's own order, but with its [noisy](GameState::is_noisy) moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoisyFirst;

impl<G: GameState> MoveOrdering<G> for NoisyFirst {
    #[inline]
    fn order(&mut self, state: &G, moves: &mut [G::Move]) {
        let mut noisy = 0;
        for index in 0..moves.len() {
            if state.is_noisy(moves[index]) {
                moves[noisy..=index].rotate_right(1);
                noisy += 1;
            }
        }
    }
}
