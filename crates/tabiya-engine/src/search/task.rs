//! What every thread of one search is told.

use alloc::{sync::Arc, vec::Vec};
use core::cmp::Reverse;

use tabiya_game::Game;
use tabiya_internal::sort_few_by_key;
use tabiya_movegen::Position;

use super::{Depth, Handicap, MAX_DEPTH, RootMove};
use crate::{Request, endgames::Endgames};

/// Past this many reversible plies the game is drawn, so no earlier position can matter.
const REMEMBERED_PLIES: usize = 150;

pub(crate) struct Task {
    pub(crate) position: Position,
    /// The keys of the positions that can still be repeated, ending with `position`.
    pub(super) keys: Vec<u64>,
    /// The moves to choose from, with the most promising first.
    pub(crate) moves: Vec<RootMove>,
    pub(super) lines: usize,
    pub(super) node_limit: u64,
    pub(super) depth_limit: Depth,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) endgames: Option<Arc<Endgames>>,
    /// False once the tables have ranked the root's moves so that any of the best makes progress.
    pub(crate) probes_in_tree: bool,
}

impl Task {
    pub(crate) fn new(game: &Game, request: &Request) -> Task {
        let position = game.position().clone();
        let reversible = (position.halfmove_clock() as usize).min(REMEMBERED_PLIES);
        let past = game.positions();
        let keys = past[past.len().saturating_sub(reversible + 1)..].iter().map(Position::key);

        let mut moves = position.legal_moves().to_vec();
        if moves.iter().any(|mv| request.root_moves.contains(mv)) {
            moves.retain(|mv| request.root_moves.contains(mv));
        }
        sort_few_by_key(&mut moves, |&mv| (Reverse(position.exchange_value(mv)), mv));

        let depth_limit = request.limits.max_depth().unwrap_or(u32::MAX).min(MAX_DEPTH as u32);
        Task {
            position,
            keys: keys.collect(),
            lines: request.lines.min(moves.len()),
            moves: moves.into_iter().map(RootMove::new).collect(),
            node_limit: request.limits.max_nodes().unwrap_or(u64::MAX),
            depth_limit: depth_limit as Depth,
            handicap: None,
            endgames: None,
            probes_in_tree: true,
        }
    }
}
