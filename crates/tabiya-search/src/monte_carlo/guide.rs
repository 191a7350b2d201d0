//! What a user may know about a state, in place of random games.

use crate::GameState;

/// Tells a [`MonteCarlo`](crate::MonteCarlo) search which moves look good and who is ahead, as a neural
/// network does. Any closure `FnMut(&G, &[G::Move], &mut [f32]) -> Option<f32>` is one.
pub trait Guide<G: GameState> {
    /// Is called once for each state that joins the tree.
    ///
    /// `priors` has a weight for each of the `moves`, all 1 to begin with; raise those of the likely ones.
    /// Return the state's worth for the player to move, from -1 to 1, or `None` to let a random game decide.
    fn judge(&mut self, state: &G, moves: &[G::Move], priors: &mut [f32]) -> Option<f32>;
}

impl<G: GameState, F: FnMut(&G, &[G::Move], &mut [f32]) -> Option<f32>> Guide<G> for F {
    fn judge(&mut self, state: &G, moves: &[G::Move], priors: &mut [f32]) -> Option<f32> {
        self(state, moves, priors)
    }
}

/// No guide: every state is judged by a random game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RandomGames;

impl<G: GameState> Guide<G> for RandomGames {
    fn judge(&mut self, _: &G, _: &[G::Move], _: &mut [f32]) -> Option<f32> {
        None
    }
}
