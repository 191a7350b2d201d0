//! An opponent for every variant: the generic alpha-beta player, with what it needs to know about them.

mod evaluator;
mod features;
mod state;
mod weights;

pub use evaluator::VariantEvaluator;
pub use state::VariantOrdering;
use tabiya_search::{AlphaBeta, Limits, SearchRequest};

use crate::{VariantGame, VariantPosition};

/// What the lab needs to tune the weights.
pub mod training {
    pub use super::{
        evaluator::{Table, WEIGHTS, role, with_weights},
        features::{FULL_PHASE, LEN, TERMS, count, phase},
    };
}

/// The type of [`opponent`]. It has all the methods of [`AlphaBeta`]: levels, threads, and searches that
/// block, run in slices or run in the background.
pub type VariantOpponent = AlphaBeta<VariantPosition, VariantEvaluator, VariantOrdering>;

/// A player of every variant, at full strength. Keep one for a whole game.
///
/// It plays standard chess too, but Tabiya's `Engine` is far stronger there.
///
/// ```
/// use tabiya_search::Limits;
/// use tabiya_variant::{Variant, VariantGame, opponent, request};
///
/// let mut game = VariantGame::from(Variant::Crazyhouse);
/// let mut opponent = opponent().with_level(10);
/// let report = opponent.search(game.position(), request(&game, Limits::nodes(20_000)));
/// game.play(report.best_move().unwrap())?;
/// # Ok::<(), tabiya_game::GameError>(())
/// ```
pub fn opponent() -> VariantOpponent {
    evaluator::player(VariantEvaluator::new())
}

/// A request with these limits, which tells the opponent the game's earlier positions, so that it sees
/// repetitions coming.
pub fn request(game: &VariantGame, limits: Limits) -> SearchRequest {
    let earlier = &game.positions()[..game.moves().len()];
    SearchRequest::new(limits).with_history(earlier.iter().map(VariantPosition::key))
}
