//! One search from start to end on its main thread: it watches the limits between slices, and
//! keeps the report.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::time::Duration;

use tabiya_game::Game;
use tabiya_internal::{Meter, Pace, Stopwatch};
use tabiya_search::{Score, Signal};

use crate::{
    Engine, Report, Request,
    endgames::Probes,
    mate::MateSearch,
    search::{Deepening, Progress, Task, Value},
    time::{Allowance, Confidence},
};

/// The most nodes between two looks at the clock and the stop signal: about half a millisecond.
pub(crate) const SLICE: u64 = 1_024;

pub(crate) struct Run {
    deepening: Deepening,
    mate_search: Option<Box<MateSearch>>,
    task: Task,
    request: Request,
    stopwatch: Stopwatch,
    pace: Pace,
    allowance: Option<Allowance>,
    /// When our own clock began to run; `None` while pondering.
    clock_start: Option<Duration>,
    stability: usize,
    average_value: Option<Value>,
    helpers: Vec<Arc<Meter>>,
    report: Report,
    is_finished: bool,
}

impl Run {
    pub(crate) fn new(engine: &mut Engine, game: &Game, mut request: Request) -> Run {
        let stopwatch = request.limits.start_stopwatch();
        let (task, is_from_book) = engine.prepare(game, &mut request);
        let worker = engine.hire(&task);
        let report = Report {
            position: task.position.clone(),
            history: Report::history_of(game),
            is_from_book,
            lines: worker.lines(),
            nodes: 0,
            elapsed: stopwatch.elapsed(),
            hash_permille: 0,
            probes: Probes::default(),
        };
        let is_plain =
            request.lines == 1 && request.root_moves.is_empty() && task.handicap.is_none();
        let mate_in = request.mate_in.filter(|&moves| moves > 0 && is_plain);
        Run {
            mate_search: mate_in
                .map(|moves| Box::new(MateSearch::new(game, moves, engine.hash_mib()))),
            is_finished: is_from_book || report.best_move().is_none(),
            task,
            deepening: Deepening::new(worker),
            stopwatch,
            pace: Pace::new(SLICE),
            allowance: request.time_left.map(Allowance::of),
            clock_start: request.ponder_hit.is_none().then_some(Duration::ZERO),
            request,
            stability: 0,
            average_value: None,
            helpers: Vec::new(),
            report,
        }
    }

    pub(crate) fn report(&self) -> &Report {
        &self.report
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Searches about `nodes` more nodes.
    pub(crate) fn step(&mut self, nodes: u64) {
        let until = self.nodes().saturating_add(nodes);
        while !self.is_finished && self.nodes() < until {
            let look = self.next_look();
            self.advance(until.min(look));
        }
    }

    /// Searches until a limit is reached.
    pub(crate) fn complete(&mut self, on_depth: &mut dyn FnMut(&Report)) {
        while !self.is_finished {
            let look = self.next_look();
            if self.advance(look) {
                on_depth(&self.report);
            }
        }
    }

    /// This thread's nodes.
    fn nodes(&self) -> u64 {
        self.deepening.nodes() + self.mate_search.as_ref().map_or(0, |it| it.nodes())
    }

    /// The node count at which to look at the limits again. It comes sooner if the evaluator is slow.
    fn next_look(&mut self) -> u64 {
        let is_timed = self.allowance.is_some() || self.request.limits.max_time().is_some();
        self.nodes() + self.pace.next(self.report.elapsed.filter(|_| is_timed))
    }

    #[allow(dead_code, reason = "some platforms have no threads")]
    pub(crate) fn task(&self) -> &Task {
        &self.task
    }

    /// Counts another thread's nodes in the report and against the limit.
    #[allow(dead_code, reason = "some platforms have no threads")]
    pub(crate) fn count_helper(&mut self, meter: Arc<Meter>) {
        self.helpers.push(meter);
    }

    /// Searches until this thread has visited `until` nodes, a depth is complete, or the search is
    /// over. Returns whether a depth was completed.
    fn advance(&mut self, until: u64) -> bool {
        let (progress, mate) = match self.mate_search.as_mut().filter(|it| it.is_due()) {
            Some(mate_search) => (Progress::Paused, mate_search.step()),
            None => {
                let solved = self.nodes() - self.deepening.nodes();
                let left = self.request.limits.max_nodes().map_or(until, |most| until.min(most));
                (self.deepening.advance(left.saturating_sub(solved)), None)
            }
        };
        self.report.nodes =
            self.nodes() + self.helpers.iter().map(|meter| meter.nodes()).sum::<u64>();
        self.report.elapsed = self.stopwatch.elapsed();
        let spent = self.stopwatch.spent(self.report.nodes);
        if self.request.ponder_hit.as_ref().is_some_and(|hit| hit.is_raised()) {
            self.clock_start.get_or_insert(spent);
        }

        self.is_finished = match progress {
            Progress::Paused => false,
            Progress::Deepened => self.record_depth(spent),
            Progress::Ended => true,
        } || mate.is_some()
            || self.is_past_a_limit(spent);
        if self.is_finished {
            self.stop();
        }
        if let Some(line) = mate {
            self.report.lines = alloc::vec![line];
        }
        progress == Progress::Deepened
    }

    /// Ends the search now, keeping what the unfinished depth has proved.
    fn stop(&mut self) {
        self.is_finished = true;
        self.deepening.stop();
        let complete = self.report.lines.clone();
        self.read_worker();
        // A loss is not proved until every move has been tried.
        if self.report.score() < Score::centipawns(i32::MIN) {
            self.report.lines = complete;
        }
    }

    pub(crate) fn finish(mut self, engine: &mut Engine) -> Report {
        if !self.is_finished {
            self.stop();
        }
        engine.release(self.deepening.into_worker());
        self.report
    }

    fn read_worker(&mut self) {
        if let Some(worker) = self.deepening.worker() {
            self.report.lines = worker.lines();
            self.report.hash_permille = worker.hash_permille();
        }
        if let Some(endgames) = &self.task.endgames {
            self.report.probes = endgames.probes();
        }
    }

    fn is_past_a_limit(&self, spent: Duration) -> bool {
        let limits = &self.request.limits;
        let deadlines = [limits.max_time(), self.allowance.map(|allowance| allowance.hard)];
        let is_late = self.clock_start.is_some_and(|start| {
            deadlines.into_iter().flatten().any(|deadline| spent.saturating_sub(start) >= deadline)
        });
        is_late
            || limits.is_stopped()
            || self.request.cancel.as_ref().is_some_and(Signal::is_raised)
            || limits.max_nodes().is_some_and(|nodes| self.report.nodes >= nodes)
    }

    /// Takes the result of a complete depth, and returns whether it is good enough to end on.
    fn record_depth(&mut self, spent: Duration) -> bool {
        if let Some(mate_search) = &mut self.mate_search {
            mate_search.allow(self.deepening.nodes());
        }
        let previous_move = self.report.best_move();
        self.read_worker();
        let Some(worker) = self.deepening.worker() else { return true };

        let (score, depth) = (self.report.score(), self.report.depth());
        let average = self.average_value.unwrap_or(score.to_raw());
        self.average_value = Some((2 * average + score.to_raw()) / 3);
        self.stability =
            if self.report.best_move() == previous_move { self.stability + 1 } else { 0 };
        let confidence = Confidence {
            stability: self.stability,
            effort: worker.best_move_effort(),
            score_drop: average - score.to_raw(),
        };

        let mate = score.mate_in_moves().map(i32::unsigned_abs);
        let is_obvious = worker.has_one_move() || mate.is_some_and(|moves| depth > 4 * moves + 8);
        let is_time_up = self.clock_start.is_some()
            && self.allowance.is_some_and(|time| is_obvious || time.is_enough(spent, &confidence));
        is_time_up
            || depth >= self.request.limits.max_depth().unwrap_or(u32::MAX).min(Engine::MAX_DEPTH)
            || self.request.soft_nodes.is_some_and(|nodes| self.report.nodes >= nodes)
            || mate.zip(self.request.mate_in).is_some_and(|(found, wanted)| found <= wanted)
    }
}
