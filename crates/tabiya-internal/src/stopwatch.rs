//! Elapsed time, from the caller's source or the platform's.

use alloc::sync::Arc;
use core::{fmt, time::Duration};

/// Where there is no clock, this many nodes count as a second.
pub const NODES_PER_SECOND: u64 = 500_000;

/// Gives the time since any fixed moment.
#[derive(Clone)]
pub struct TimeSource(pub Arc<dyn Fn() -> Duration + Send + Sync>);

impl TimeSource {
    /// The platform's clock, where there is one.
    fn system() -> Option<TimeSource> {
        #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
        {
            let origin = std::time::Instant::now();
            Some(TimeSource(Arc::new(move || origin.elapsed())))
        }
        #[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
        None
    }
}

impl fmt::Debug for TimeSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TimeSource")
    }
}

/// Measures how long a search has run.
#[derive(Clone, Debug)]
pub struct Stopwatch(Option<(TimeSource, Duration)>);

impl Stopwatch {
    /// Starts now, on `source` or else on the platform's clock.
    pub fn start(source: Option<TimeSource>) -> Stopwatch {
        Stopwatch(source.or_else(TimeSource::system).map(|source| {
            let start = source.0();
            (source, start)
        }))
    }

    /// The time since the start, if there is a clock.
    pub fn elapsed(&self) -> Option<Duration> {
        self.0.as_ref().map(|(source, start)| source.0().saturating_sub(*start))
    }

    /// The time to hold against a limit: with no clock, what `nodes` stand for.
    pub fn spent(&self, nodes: u64) -> Duration {
        let per_millisecond = NODES_PER_SECOND / 1_000;
        self.elapsed()
            .unwrap_or_else(|| Duration::from_micros(nodes.saturating_mul(1_000) / per_millisecond))
    }
}

/// Decides how many nodes may pass before the clock is read again. Reading it at every node would slow
/// a quick game, and reading it seldom would make a slow evaluator late.
#[derive(Clone, Debug)]
pub struct Pace {
    nodes: u64,
    most: u64,
    last_look: Duration,
}

impl Pace {
    /// The longest wait that is aimed at.
    const GAP: Duration = Duration::from_micros(200);

    /// A pace that never lets more than `most` nodes pass.
    pub const fn new(most: u64) -> Pace {
        Pace { nodes: 1, most, last_look: Duration::ZERO }
    }

    /// The nodes until the next look, given what [`Stopwatch::elapsed`] says at this one.
    pub fn next(&mut self, elapsed: Option<Duration>) -> u64 {
        let Some(now) = elapsed else { return self.most };
        let gap = now.saturating_sub(core::mem::replace(&mut self.last_look, now));
        let speedup = Pace::GAP.div_duration_f64(gap).min(2.0);
        self.nodes = ((self.nodes as f64 * speedup) as u64).min(self.most).max(1);
        self.nodes
    }
}
