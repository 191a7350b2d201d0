//! One search from start to end. It watches the limits between slices.

use core::time::Duration;

use tabiya_internal::{Pace, Stopwatch};

use super::{Progress, Report, SearchRequest, Strategy};
use crate::{Limits, Signal};

/// The most nodes between two looks at the clock and the stop signal.
pub(super) const SLICE: u64 = 1_024;

type Listener<'a, S> = &'a mut dyn FnMut(&Report<S>);

pub(crate) struct Run {
    limits: Limits,
    soft_time: Option<Duration>,
    /// A second stop signal, which a background search keeps for itself.
    pub(super) cancel: Option<Signal>,
    stopwatch: Stopwatch,
    pace: Pace,
    next_look: u64,
    node_limit: u64,
    pub(super) is_finished: bool,
}

impl Run {
    pub(crate) fn new<S: Strategy>(
        player: &mut S,
        state: &S::State,
        request: &mut SearchRequest,
    ) -> Run {
        let stopwatch = request.limits.start_stopwatch();
        player.begin(state, request);
        if stopwatch.elapsed().is_none() {
            let nodes =
                |time: Duration| (time.as_secs_f64() * Limits::NODES_PER_SECOND as f64) as u64;
            request.cap_nodes(request.limits.max_time().map(nodes));
        }
        Run {
            limits: request.limits.clone(),
            soft_time: request.soft_time,
            cancel: None,
            stopwatch,
            pace: Pace::new(SLICE),
            next_look: 0,
            node_limit: request.limits.max_nodes().unwrap_or(u64::MAX),
            is_finished: false,
        }
    }

    /// Searches about `nodes` more nodes, and calls `on_news` after each depth.
    pub(super) fn step<S: Strategy>(
        &mut self,
        player: &mut S,
        nodes: u64,
        on_news: &mut dyn FnMut(&Run, &S),
    ) {
        let until = player.nodes().saturating_add(nodes);
        while !self.is_finished && player.nodes() < until {
            match player.advance(until.min(self.next_look).min(self.node_limit)) {
                Progress::Paused => {}
                Progress::Improved => {
                    on_news(self, player);
                    self.is_finished = self
                        .soft_time
                        .is_some_and(|time| self.stopwatch.spent(player.nodes()) >= time);
                }
                Progress::Ended => self.is_finished = true,
            }
            self.is_finished |= self.is_past_a_limit(player.nodes());
        }
    }

    fn is_past_a_limit(&mut self, nodes: u64) -> bool {
        let is_stopped =
            self.limits.is_stopped() || self.cancel.as_ref().is_some_and(Signal::is_raised);
        if nodes >= self.next_look {
            let elapsed = self.stopwatch.elapsed();
            self.next_look = nodes + self.pace.next(elapsed);
            if elapsed.zip(self.limits.max_time()).is_some_and(|(now, limit)| now >= limit) {
                return true;
            }
        }
        is_stopped || nodes >= self.node_limit
    }

    /// Searches until a limit is reached, on all the player's threads.
    pub(crate) fn complete<S: Strategy>(
        mut self,
        player: &mut S,
        state: &S::State,
        request: &SearchRequest,
        mut on_news: Option<Listener<'_, S>>,
    ) -> Report<S> {
        let mut tell = |run: &Run, player: &S| {
            if let Some(on_news) = &mut on_news {
                on_news(&run.report(player));
            }
        };
        let mut report = player
            .with_helpers(state, request, &mut |player| self.step(player, u64::MAX, &mut tell));
        report.elapsed = self.stopwatch.elapsed();
        report
    }

    pub(super) fn report<S: Strategy>(&self, player: &S) -> Report<S> {
        let mut report = player.report();
        report.elapsed = self.stopwatch.elapsed();
        report
    }
}
