//! The algorithms, one to a file. What they share is in [`Context`].

mod best_first;
mod deepening;
mod fail_hard;
mod fail_soft;
mod flat_monte_carlo;
mod minimax;
pub(crate) mod move_chains;
mod mtdf;
mod playout;
mod principal_variation;
pub(crate) mod quiescence;
mod uct;

use core::fmt;

use crate::{
    Score,
    context::{Context, Parts, Stopped, Window},
};

/// A way of searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Looks at every line to the full depth.
    Minimax,
    /// Alpha-beta whose scores never leave the window.
    AlphaBetaFailHard,
    /// Alpha-beta whose scores may leave the window, and so give tighter bounds.
    AlphaBetaFailSoft,
    /// Principal variation search (NegaScout): tests each later move with a null window first.
    PrincipalVariation,
    /// MTD(f): closes in on the score with null windows alone. It wants a table, and its best line may be
    /// shorter than the depth.
    Mtdf,
    /// Greer's dynamic move chains: alpha-beta that follows only the line which worked last time.
    /// That proves no win but one at once, so it scores the others as the largest estimate.
    MoveChains,
    /// Korf and Chickering's best-first minimax: always expands the end of the best line.
    BestFirst,
    /// Plays random games after each move in turn.
    FlatMonteCarlo,
    /// Monte Carlo tree search (UCT): grows a tree towards the moves whose random games go well.
    MonteCarloTree,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Algorithm] = &[
        Algorithm::Minimax,
        Algorithm::AlphaBetaFailHard,
        Algorithm::AlphaBetaFailSoft,
        Algorithm::PrincipalVariation,
        Algorithm::Mtdf,
        Algorithm::MoveChains,
        Algorithm::BestFirst,
        Algorithm::FlatMonteCarlo,
        Algorithm::MonteCarloTree,
    ];

    /// Whether it always finds the score that minimax finds at the same depth.
    pub const fn is_exact(self) -> bool {
        use Algorithm::{BestFirst, FlatMonteCarlo, MonteCarloTree, MoveChains};
        !matches!(self, MoveChains | BestFirst | FlatMonteCarlo | MonteCarloTree)
    }

    /// A stable name, such as `mtdf`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Algorithm::Minimax => "minimax",
            Algorithm::AlphaBetaFailHard => "alpha-beta-fail-hard",
            Algorithm::AlphaBetaFailSoft => "alpha-beta-fail-soft",
            Algorithm::PrincipalVariation => "principal-variation",
            Algorithm::Mtdf => "mtdf",
            Algorithm::MoveChains => "move-chains",
            Algorithm::BestFirst => "best-first",
            Algorithm::FlatMonteCarlo => "flat-monte-carlo",
            Algorithm::MonteCarloTree => "monte-carlo-tree",
        }
    }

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

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
