//! The algorithms, one to a file. What they share is in [`Context`].

mod best_first;
mod deepening;
mod fail_hard;
mod fail_soft;
mod flat_monte_carlo;
mod minimax;
mod move_chains;
mod mtdf;
mod playout;
mod principal_variation;
mod quiescence;
mod uct;

use crate::{
    Algorithm, Score,
    context::{Context, Parts, Stopped, Window},
};

impl Algorithm {
    /// Searches from the root, and leaves the result in the context's report.
    pub(crate) fn run<P: Parts>(self, cx: &mut Context<'_, P>, root: &P::Game) {
        match self {
            Algorithm::BestFirst => best_first::search(cx, root),
            Algorithm::FlatMonteCarlo => flat_monte_carlo::search(cx, root),
            Algorithm::MonteCarloTree => uct::search(cx, root),
            _ => deepening::search(cx, root, self),
        }
    }

    /// One depth-first pass from the root.
    fn pass<P: Parts>(
        self,
        cx: &mut Context<'_, P>,
        root: &P::Game,
        depth: u32,
        window: Window,
    ) -> Result<Score, Stopped> {
        cx.begin_pass(window);
        let score = match self {
            Algorithm::Minimax => minimax::search(cx, root, depth),
            Algorithm::AlphaBetaFailHard => fail_hard::search(cx, root, depth, window),
            Algorithm::PrincipalVariation => principal_variation::search(cx, root, depth, window),
            Algorithm::MoveChains => move_chains::search(cx, root, depth, window),
            _ => fail_soft::search(cx, root, depth, window),
        }?;
        cx.end_pass(window, score);
        Ok(score)
    }
}
