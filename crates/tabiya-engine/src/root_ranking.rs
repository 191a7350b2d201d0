//! Endgame tables at the root: they rank its moves, and the search chooses among the best.

use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::Ordering::Relaxed;

use tabiya_game::Game;
use tabiya_movegen::Position;
use tabiya_search::Score;
use tabiya_tablebase::{Outlook, Probe};

use crate::{
    Probing,
    endgames::Endgames,
    search::{RootMove, Task},
};

impl Probing {
    /// Gives a search the tables, and ranks its first moves if they have the position.
    pub(crate) fn inform(&self, task: &mut Task, game: &Game) {
        let endgames = Endgames::new(self.clone());
        endgames.rank(task, game);
        task.endgames = Some(Arc::new(endgames));
    }
}

impl Endgames {
    /// Sorts the root's moves into tiers of moves that are equally good by the tables.
    fn rank(&self, task: &mut Task, game: &Game) {
        let (position, history) = (game.position(), game.positions());
        let Some(mut ranked) = self.ask(position, |tables| tables.rank_moves(position, history))
        else {
            return;
        };
        self.hits.fetch_add(ranked.len() as u64, Relaxed);
        ranked.retain(|(mv, _)| task.moves.iter().any(|root| root.mv == *mv));

        // The tables know nothing of repetition, so after one only the straightest way is safe.
        let reversible = history.iter().rev().take(position.halfmove_clock().min(150) as usize + 1);
        let keys: Vec<_> = reversible.map(Position::key).collect();
        let has_repeated = (0..keys.len()).any(|at| keys[..at].contains(&keys[at]));
        let has_distances = ranked.iter().all(|it| it.1.dtz().is_some() || it.1.dtm().is_some());
        let class = |probe: &Probe| {
            let score = self.score(probe, position);
            let is_certain =
                matches!(probe.outlook(), Outlook::Win | Outlook::Loss) && !has_repeated;
            let is_free = !has_distances || is_certain || score.mate_in_moves().is_some();
            let distances =
                (probe.outlook(), probe.dtz().map(|dtz| dtz.ignoring_rounding()), probe.dtm());
            (score, (!is_free && score != Score::ZERO).then_some(distances))
        };

        let tiers = ranked.chunk_by(|a, b| class(&a.1) == class(&b.1)).enumerate();
        let root_moves = tiers.flat_map(|(tier, moves)| {
            moves.iter().map(move |(mv, probe)| RootMove::ranked(*mv, tier, class(probe).0))
        });
        task.moves = root_moves.collect();
        // With no distances, only the search can find the captures that bring the win nearer.
        task.probes_in_tree = !has_distances;
    }
}
