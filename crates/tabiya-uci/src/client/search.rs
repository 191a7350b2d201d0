//! One search by an outside engine: what it has said, and how long it may take.

use std::{
    string::String,
    time::{Duration, Instant},
};

use tabiya_movegen::Position;
use tabiya_search::Score;

use super::answer::{Answer, InfoLine};
use crate::{Go, Info};

/// A search by depth or nodes may take so many times the patience, and so many times as long as it
/// took to reach its latest depth.
const PATIENCES: u32 = 3;
const GROWTH: u32 = 10;
/// A greater depth is no sign of progress.
const DEEPEST: u32 = 255;
/// A late engine is given this long, and this many lines, to get to its answer.
const LAST_CHANCE: Duration = Duration::from_millis(50);
const BACKLOG: u32 = 2_000;

/// What came of listening to the engine.
#[allow(clippy::large_enum_variant, reason = "it is only returned, and most are lines")]
pub(super) enum Heard {
    Nothing,
    Line(InfoLine),
    Other,
    End,
}

#[derive(Debug)]
pub(super) struct Search {
    position: Position,
    go: Go,
    pub(super) answer: Answer,
    pub(super) is_over: bool,
    /// When the engine's time began to run.
    start: Instant,
    /// The greatest depth so far, and how long it took.
    progress: (u32, Duration),
    stopped_at: Option<Instant>,
    late_since: Option<Instant>,
    late_lines: u32,
}

impl Search {
    /// Some engines crash when they have no move, so such a search is over before it begins.
    pub(super) fn new(position: &Position, go: Go) -> Search {
        let mut search = Search {
            position: position.clone(),
            go,
            answer: Answer::default(),
            is_over: position.legal_moves().is_empty(),
            start: Instant::now(),
            progress: (0, Duration::ZERO),
            stopped_at: None,
            late_since: None,
            late_lines: 0,
        };
        if search.is_over {
            let score = if position.is_check() { Score::loss_in(0) } else { Score::ZERO };
            search.hear(Info { score: Some(score), ..Info::default() });
        }
        search
    }

    pub(super) fn hear(&mut self, info: Info) -> Option<InfoLine> {
        if let Some(depth) = info.depth.filter(|&depth| depth > self.progress.0 && depth <= DEEPEST)
        {
            self.progress = (depth, self.start.elapsed());
        }
        self.answer.nodes = info.nodes.or(self.answer.nodes);
        InfoLine::new(info, &self.position).inspect(|line| self.answer.add(line))
    }

    /// Takes `bestmove`. The error is what the engine did wrong.
    pub(super) fn end(&mut self, best: Option<&str>, ponder: Option<&str>) -> Result<(), String> {
        self.is_over = true;
        let position = &self.position;
        let text = best.ok_or_else(|| std::format!("gave no move in {position}"))?;
        let best = position
            .parse_uci(text)
            .map_err(|_| std::format!("played the illegal move {text:.20} in {position}"))?;
        let mut after = position.clone();
        after.play_unchecked(best);
        self.answer.settle(best, ponder.and_then(|text| after.parse_uci(text).ok()));
        Ok(())
    }

    /// Notes a `stop`, and says whether it must be sent.
    pub(super) fn stop(&mut self) -> bool {
        let is_needed = !self.is_over && self.stopped_at.is_none();
        self.stopped_at.get_or_insert_with(Instant::now);
        is_needed
    }

    /// Notes a `ponderhit`, and says whether it must be sent.
    pub(super) fn ponder_hit(&mut self) -> bool {
        let is_needed = self.go.ponder && !self.is_over && self.stopped_at.is_none();
        if is_needed {
            (self.go.ponder, self.start) = (false, Instant::now());
        }
        is_needed
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.go.stop.0.as_ref().is_some_and(|stop| stop.is_raised())
    }

    /// Whether the engine is right to wait for a word from us.
    pub(super) fn is_endless(&self) -> bool {
        self.stopped_at.is_none() && (self.go.infinite || self.go.ponder || !self.go.has_limit())
    }

    /// The time that the engine was allowed, if it has failed to answer in it. A caller who was away
    /// finds the answer behind a backlog of lines, so an engine that is not quiet gets a last chance.
    pub(super) fn is_late(&mut self, patience: Duration, is_quiet: bool) -> Option<Duration> {
        let allowed = self.overrun(patience).filter(|_| !self.is_endless())?;
        self.late_lines += u32::from(!is_quiet);
        let since = *self.late_since.get_or_insert_with(Instant::now);
        (is_quiet && since.elapsed() > LAST_CHANCE || self.late_lines > BACKLOG).then_some(allowed)
    }

    /// The time that the search was allowed, if that has passed.
    pub(super) fn overrun(&self, patience: Duration) -> Option<Duration> {
        let own_time = self.go.move_time.or(self.go.time_left(self.position.turn()));
        let (start, allowed) = match (self.stopped_at, own_time.filter(|_| !self.is_endless())) {
            (Some(stopped_at), _) => (stopped_at, patience),
            (None, Some(time)) => (self.start, time.saturating_add(patience)),
            (None, None) => (
                self.start,
                patience.saturating_mul(PATIENCES).saturating_add(self.progress.1 * GROWTH),
            ),
        };
        (start.elapsed() > allowed).then_some(allowed)
    }
}
