//! A request for a mate gets a second search beside the engine's own. The proof-number solver follows checks
//! and forced replies far deeper, and does not care what they cost.

use tabiya_game::Game;
use tabiya_movegen::Position;
use tabiya_search::{Bound, Limits, SearchRequest, Solver, Stepped};

use crate::Line;

/// The solver takes this many nodes for each of the engine's. Its nodes are several times as quick.
const SHARE: u64 = 8;
/// It always works in steps of this size, so that the caller's steps do not change the result.
const STEP: u64 = 512;
const MOST_MIB: usize = 64;

pub(crate) struct MateSearch {
    search: Stepped<Solver<Position>>,
    nodes: u64,
    /// It rests once it has this many.
    allowance: u64,
}

impl MateSearch {
    pub(crate) fn new(game: &Game, moves: u32, hash_mib: usize) -> MateSearch {
        // A mate within the fifty-move rule needs no look at the clock on the way.
        let plies =
            moves.saturating_mul(2).min(100_u32.saturating_sub(game.position().halfmove_clock()));
        let earlier = game.positions().iter().map(Position::key);
        let request = SearchRequest::new(Limits::depth(plies)).with_history(earlier);
        let solver = Solver::new().with_memory_mib(hash_mib.min(MOST_MIB));
        MateSearch { search: solver.start(game.position(), request), nodes: 0, allowance: 0 }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Lets the solver catch up with an engine that has searched so many nodes.
    pub(crate) fn allow(&mut self, engine_nodes: u64) {
        self.allowance = engine_nodes.saturating_mul(SHARE);
    }

    pub(crate) fn is_due(&self) -> bool {
        self.nodes < self.allowance && !self.search.is_finished()
    }

    /// Takes one step, and returns the mate once it is proved.
    pub(crate) fn step(&mut self) -> Option<Line> {
        self.search.step(STEP);
        let report = self.search.report();
        self.nodes = report.nodes();
        let (score, depth) = (report.score(), report.depth());
        let line = || Line {
            moves: report.pv().to_vec(),
            score,
            bound: Bound::Exact,
            depth,
            selective_depth: depth,
        };
        score.is_decisive().then(line)
    }
}
