//! When a search must end.

use alloc::sync::Arc;
use core::time::Duration;

use tabiya_internal::{Stopwatch, TimeSource};

use crate::Signal;

/// The nodes of a Monte Carlo search that has no limit it can use.
const DEFAULT_SAMPLING_NODES: u64 = 200_000;

/// When a search must end: at a depth, a node count, a time or a signal, whichever comes first.
///
/// A search that is cut short still answers with a legal move. Limits of depth and nodes give the
/// same answer on every machine.
///
/// ```
/// use std::time::Duration;
/// use tabiya_search::Limits;
///
/// let limits = Limits::depth(12).with_time(Duration::from_millis(500));
/// assert_eq!((limits.max_depth(), limits.max_nodes()), (Some(12), None));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    stop: Option<Signal>,
    time_source: Option<TimeSource>,
}

impl Limits {
    /// Where there is no clock, a time limit becomes a budget of this many nodes a second. That is
    /// so without `std` and on `wasm32-unknown-unknown`, unless
    /// [`with_time_source`](Self::with_time_source) supplies one.
    pub const NODES_PER_SECOND: u64 = tabiya_internal::NODES_PER_SECOND;

    /// No limit. The search ends when it has nothing left to find, or is stopped.
    pub const fn infinite() -> Limits {
        Limits { depth: None, nodes: None, time: None, stop: None, time_source: None }
    }

    /// Look this many plies ahead, and at least one.
    pub fn depth(plies: u32) -> Limits {
        Limits::infinite().with_depth(plies)
    }

    /// Visit about this many states.
    pub fn nodes(nodes: u64) -> Limits {
        Limits::infinite().with_nodes(nodes)
    }

    /// Think for this long.
    pub fn time(time: Duration) -> Limits {
        Limits::infinite().with_time(time)
    }

    /// Sets the limit on depth.
    pub fn with_depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies.max(1)), ..self }
    }

    /// Sets the limit on nodes.
    pub fn with_nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Sets the limit on time.
    pub fn with_time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Ends the search when `stop` is raised, within about a thousand nodes.
    pub fn with_stop(self, stop: Signal) -> Limits {
        Limits { stop: Some(stop), ..self }
    }

    /// Reads the time from `now`, which gives the time since any fixed moment, in place of the
    /// platform's clock.
    pub fn with_time_source(self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Limits {
        Limits { time_source: Some(TimeSource(Arc::new(now))), ..self }
    }

    /// The limit on depth.
    pub const fn max_depth(&self) -> Option<u32> {
        self.depth
    }

    /// The limit on nodes.
    pub const fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on time.
    pub const fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the stop signal has been raised.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Signal::is_raised)
    }

    /// The signal that ends the search, if there is one.
    pub const fn stop_signal(&self) -> Option<&Signal> {
        self.stop.as_ref()
    }

    /// The limit on nodes for a search that knows no depth, and never ends by itself.
    pub(crate) fn sampling_nodes(&self) -> Option<u64> {
        // Beside a limit of depth, a stop signal is only a way to cancel.
        let has_other_end = self.time.is_some() || self.stop.is_some() && self.depth.is_none();
        self.nodes.or((!has_other_end).then_some(DEFAULT_SAMPLING_NODES))
    }

    pub(crate) fn is_depth_alone(&self) -> bool {
        self.depth.is_some() && self.nodes.is_none() && self.time.is_none()
    }

    #[doc(hidden)]
    pub fn start_stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.time_source.clone())
    }
}
