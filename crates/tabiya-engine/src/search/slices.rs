//! How the search pauses. Its recursion is `async`, with no runtime: to pause is to return
//! `Pending` once, and to go on is to be polled again.

use core::{
    future::poll_fn,
    mem,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    task::Poll,
};

use super::Worker;

/// What a paused worker and its driver tell each other.
#[derive(Default)]
pub(crate) struct Meter {
    pub(super) nodes: AtomicU64,
    pub(super) slice_end: AtomicU64,
    pub(super) stop: AtomicBool,
}

impl Meter {
    /// The nodes visited at the last pause.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

impl Worker {
    /// Whether [`pause`](Self::pause) is due. A pause changes nothing in the search, so where the
    /// slices end cannot change its result.
    #[inline(always)]
    pub(super) fn must_pause(&self) -> bool {
        self.nodes >= self.pause_at
    }

    /// Waits for the next slice, or notes that the search has been stopped.
    pub(super) async fn pause(&mut self) {
        loop {
            self.meter.nodes.store(self.nodes, Relaxed);
            if self.nodes >= self.node_limit || self.meter.stop.load(Relaxed) {
                self.is_stopped = true;
                return;
            }
            self.pause_at = self.meter.slice_end.load(Relaxed).min(self.node_limit);
            if !self.must_pause() {
                return;
            }
            let mut has_waited = false;
            poll_fn(|_| {
                if mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
            })
            .await;
        }
    }
}
