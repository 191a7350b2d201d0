//! Endgame tables in the search: they end lines in the tree.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::OnceLock;

use tabiya_movegen::Position;
use tabiya_search::Score;
use tabiya_tablebase::{Dtm, Outlook, Probe, Tablebase, TablebaseError, TablebaseErrorKind, Wdl};

use crate::search::Window;

/// Endgame tables, and how an [`Engine`](crate::Engine) is to use them.
///
/// ```
/// use tabiya_engine::{Engine, Probing};
/// use tabiya_game::Game;
/// use tabiya_search::Limits;
/// use tabiya_tablebase::Tablebase;
///
/// let mut engine = Engine::new();
/// engine.set_tablebase(Probing::new(Tablebase::new()).with_max_pieces(5));
/// let game = Game::from_position("4k3/8/4K3/4P3/8/8/8/8 b - -".parse()?);
/// assert_eq!(engine.search(&game, Limits::depth(1)).score().mate_in_moves(), Some(-12));
/// # Ok::<(), tabiya_movegen::PositionError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Probing {
    tablebase: Arc<Tablebase>,
    max_pieces: usize,
    keeps_fifty_move_rule: bool,
}

impl Probing {
    /// Probes wherever the tables reach, under the fifty-move rule. It first solves the endings of three
    /// pieces, which takes some tens of milliseconds, so that no search waits for them.
    pub fn new(tablebase: Tablebase) -> Probing {
        tablebase.prepare();
        let max_pieces = tablebase.max_pieces();
        Probing { tablebase: Arc::new(tablebase), max_pieces, keeps_fifty_move_rule: true }
    }

    /// Probes no position with more pieces, as when the largest tables are on a slow disk.
    pub fn with_max_pieces(self, pieces: usize) -> Probing {
        Probing { max_pieces: pieces.min(self.tablebase.max_pieces()), ..self }
    }

    /// Counts a win as a win even if it takes too long for the fifty-move rule.
    pub fn without_fifty_move_rule(self) -> Probing {
        Probing { keeps_fifty_move_rule: false, ..self }
    }
}

impl From<Tablebase> for Probing {
    fn from(tablebase: Tablebase) -> Probing {
        Probing::new(tablebase)
    }
}

/// The tables during one search, which its threads share.
pub(crate) struct Endgames {
    probing: Probing,
    pub(crate) hits: AtomicU64,
    fault: OnceLock<TablebaseError>,
}

/// What a report says about the tables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Probes {
    pub(crate) hits: u64,
    pub(crate) fault: Option<TablebaseError>,
}

impl Endgames {
    pub(crate) fn new(probing: Probing) -> Endgames {
        Endgames { probing, hits: AtomicU64::new(0), fault: OnceLock::new() }
    }

    pub(crate) fn probes(&self) -> Probes {
        Probes { hits: self.hits.load(Relaxed), fault: self.fault.get().cloned() }
    }

    /// The least and the most that a position can score, if its fifty-move count is zero.
    #[inline]
    pub(crate) fn probe(&self, position: &Position, ply: usize) -> Option<Window> {
        let wdl = self.ask(position, |tablebase| tablebase.wdl(position))?;
        self.hits.fetch_add(1, Relaxed);
        let win = Window { alpha: Score::tablebase_win_in(ply as u32).to_raw(), ..Window::FULL };
        let least_win = if self.probing.keeps_fifty_move_rule { Wdl::Win } else { Wdl::CursedWin };
        Some(match wdl {
            _ if wdl >= least_win => win,
            _ if wdl <= -least_win => win.flip(),
            // A cursed win is a centipawn better than a draw.
            _ => Window { alpha: wdl.to_i32(), beta: wdl.to_i32() },
        })
    }

    /// Asks about a position that the tables may have. A broken table is noted, and has no answer.
    #[inline]
    pub(crate) fn ask<T>(
        &self,
        position: &Position,
        question: impl FnOnce(&Tablebase) -> Result<T, TablebaseError>,
    ) -> Option<T> {
        let Probing { tablebase, max_pieces, .. } = &self.probing;
        if position.board().occupied().len() > *max_pieces || !position.castling_rooks().is_empty()
        {
            return None;
        }
        let note = |error: TablebaseError| {
            if error.kind() != TablebaseErrorKind::MissingTable {
                let _ = self.fault.set(error);
            }
        };
        question(tablebase).map_err(note).ok()
    }

    pub(crate) fn score(&self, probe: &Probe, position: &Position) -> Score {
        let keeps_rule = self.probing.keeps_fifty_move_rule;
        let is_in_time = !keeps_rule || probe.mates_in_time(position.halfmove_clock());
        match (probe.outlook(), probe.dtm()) {
            (Outlook::Draw, _) => Score::ZERO,
            (_, Some(Dtm::Win { plies })) if is_in_time => Score::win_in(plies),
            (_, Some(Dtm::Loss { plies })) if is_in_time => Score::loss_in(plies),
            (Outlook::CursedWin | Outlook::BlessedLoss, _) if keeps_rule => {
                Score::centipawns(probe.sign())
            }
            (outlook, _) if outlook > Outlook::Draw => Score::tablebase_win_in(0),
            _ => -Score::tablebase_win_in(0),
        }
    }
}
