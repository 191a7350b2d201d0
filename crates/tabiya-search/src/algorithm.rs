//! The names of the textbook algorithms.

use core::{fmt, str::FromStr};

use crate::TextError;

/// A way of searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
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
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Reads the name that [`as_str`](Algorithm::as_str) gives, in either case.
impl FromStr for Algorithm {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Algorithm, TextError> {
        let found = Algorithm::ALL.iter().find(|it| it.as_str().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| TextError::new(text, "an algorithm such as minimax or mtdf"))
    }
}
