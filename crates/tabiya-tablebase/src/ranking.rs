//! From results to moves: their order, the best one, and the line that follows.

use std::cmp::Reverse;

use tabiya_internal::sort_few_by_key;
use tabiya_movegen::{Move, Position};

use crate::{
    Dtm, Dtz, Outlook, Probe, Tablebase, TablebaseError, Wdl, kind::Kind, syzygy::FIFTY_MOVES,
    tablebase::admit,
};

type Result<T> = std::result::Result<T, TablebaseError>;

impl Tablebase {
    /// Every legal move with what the tables say about it, best first.
    ///
    /// The order is by [`Outlook`], so it keeps the fifty-move rule. Among wins comes first the
    /// quickest mate, if it is known and in time, and else the quickest zeroing move; among losses,
    /// the slowest. `history` is the game's positions so far, and may be empty: a move that brings
    /// one of them about for the third time is a draw.
    ///
    /// # Errors
    ///
    /// As [`probe`](Self::probe), for the position after any of the moves.
    pub fn rank_moves(
        &self,
        position: &Position,
        history: &[Position],
    ) -> Result<Vec<(Move, Probe)>> {
        admit(position, Kind::Wdl)?;
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            let next = position.after_unchecked(mv);
            let mut probe = self.probe_move_to(&next)?;
            let repeats = history.iter().filter(|&earlier| *earlier == next).count() >= 2;
            if repeats || next.halfmove_clock() >= FIFTY_MOVES && !next.is_checkmate() {
                probe.outlook = Outlook::Draw;
            }
            // The count that this move's own ply is added to.
            let clock = next.halfmove_clock().saturating_sub(1);
            moves.push((merit(&probe, clock), mv, probe));
        }
        sort_few_by_key(&mut moves, |&(merit, mv, _)| (Reverse(merit), mv));
        Ok(moves.into_iter().map(|(_, mv, probe)| (mv, probe)).collect())
    }

    /// The first of [`rank_moves`](Self::rank_moves), unless the game is over. Playing it every
    /// time wins every position that can be won.
    ///
    /// # Errors
    ///
    /// As `rank_moves`; or if the position is won and no table has a distance, since a move that
    /// only keeps the win need not bring it nearer.
    pub fn best_move(&self, position: &Position, history: &[Position]) -> Result<Option<Move>> {
        let Some(&(mv, probe)) = self.rank_moves(position, history)?.first() else {
            return Ok(None);
        };
        if probe.outlook > Outlook::Draw && probe.dtz.is_none() && probe.dtm.is_none() {
            self.dtz(&position.after_unchecked(mv))?;
        }
        Ok(Some(mv))
    }

    /// Best play by both sides until mate, or until the fifty-move rule draws. In a drawn position
    /// it is empty.
    ///
    /// # Errors
    ///
    /// As [`best_move`](Self::best_move), anywhere on the line.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        while self.probe(&position)?.outlook != Outlook::Draw
            && position.halfmove_clock() < FIFTY_MOVES
            && let Some(mv) = self.best_move(&position, &[])?
        {
            position.play_unchecked(mv);
            line.push(mv);
        }
        Ok(line)
    }

    /// What the move that led to `next` is worth to the side that made it.
    fn probe_move_to(&self, next: &Position) -> Result<Probe> {
        if next.is_checkmate() {
            let (dtz, dtm) = (Some(Dtz::Exact(1)), Some(Dtm::Win { plies: 1 }));
            return Ok(Probe { outlook: Outlook::Win, wdl: Some(Wdl::Win), dtz, dtm });
        }
        let is_zeroing = next.halfmove_clock() == 0;
        let reply = if is_zeroing { self.probe_without_dtz(next)? } else { self.probe(next)? };
        let wdl = reply.wdl.map(|wdl| -wdl);
        Ok(Probe {
            outlook: -reply.outlook,
            wdl,
            dtz: if is_zeroing { wdl.map(Dtz::at_once) } else { reply.dtz.map(Dtz::before_move) },
            dtm: reply.dtm.map(Dtm::before_move),
        })
    }
}

/// Greater is better. A distance that is unknown counts as very long.
fn merit(probe: &Probe, clock: u32) -> (Outlook, i32, [i64; 3]) {
    let mate = probe.dtm.map(|dtm| dtm.signed_plies().unsigned_abs());
    let zeroing = probe.dtz.map(|dtz| dtz.ignoring_rounding().unsigned_abs().saturating_add(clock));
    let distances = [mate.filter(|_| probe.mates_in_time(clock)), zeroing, mate];
    let haste =
        |plies: Option<u32>| -i64::from(probe.sign()) * i64::from(plies.unwrap_or(u32::MAX));
    (probe.outlook, probe.sign(), distances.map(haste))
}
