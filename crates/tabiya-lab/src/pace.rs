//! A clock that counts nodes, so that two searches can be compared at an equal cost.
//!
//! A plain limit is unfair either way. If it lets a depth be finished, it favours the search whose
//! depths are dearer. If it stops the search at once, it wastes work that a real clock would save.

use tabiya::{Limits, Request};

/// What a player has overspent is made up over about this many moves.
const REPAYMENT_MOVES: i64 = 6;

/// Holds a player to an average number of nodes a move.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    nodes: i64,
    overspent: i64,
}

impl Pace {
    pub(crate) fn new(nodes: u32) -> Pace {
        Pace { nodes: nodes.into(), overspent: 0 }
    }

    /// The limits of the next move.
    pub(crate) fn request(&self) -> Request {
        let share = self.nodes - self.overspent / REPAYMENT_MOVES;
        let share = share.clamp(self.nodes / 4, 2 * self.nodes) as u64;
        // Finishing the last depth adds about two thirds.
        Request::new(Limits::nodes(4 * self.nodes as u64)).with_soft_nodes(share * 3 / 5)
    }

    pub(crate) fn spend(&mut self, nodes: u64) {
        self.overspent += nodes as i64 - self.nodes;
    }
}

#[cfg(test)]
mod tests {
    use tabiya::{Engine, Game};

    use super::*;

    #[test]
    fn a_debt_is_made_up() {
        let (mut pace, mut engine, mut game) = (Pace::new(2_000), Engine::new(), Game::new());
        let mut total = 10_000;
        pace.spend(total);
        for _ in 1..40 {
            let report = engine.search(&game, pace.request());
            pace.spend(report.nodes());
            total += report.nodes();
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert!(total.abs_diff(40 * 2_000) < 6_000, "{total}");
    }
}
