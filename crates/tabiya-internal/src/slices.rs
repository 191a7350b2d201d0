//! How a recursive search pauses. Its recursion is `async`, with no runtime: to pause is to return
//! `Pending` once, and to go on is to be polled again.

use core::{
    future::poll_fn,
    mem,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    task::Poll,
};

/// What a paused search and its driver tell each other.
#[derive(Debug, Default)]
pub struct Meter {
    nodes: AtomicU64,
    slice_end: AtomicU64,
    stop: AtomicBool,
}

impl Meter {
    /// The nodes visited at the last pause.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Notes how many nodes have been visited.
    pub fn set_nodes(&self, nodes: u64) {
        self.nodes.store(nodes, Relaxed);
    }

    /// Lets the search go on until it has visited so many nodes in all.
    pub fn allow(&self, nodes: u64) {
        self.slice_end.store(nodes, Relaxed);
    }

    /// Makes the search unwind when it is next polled.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Waits for the next slice, and returns the node count at which to wait again. `None` means that
    /// the search must unwind: it was stopped, or has reached `node_limit`.
    pub async fn wait(&self, nodes: u64, node_limit: u64) -> Option<u64> {
        self.set_nodes(nodes);
        while nodes < node_limit && !self.stop.load(Relaxed) {
            let slice_end = self.slice_end.load(Relaxed);
            if nodes < slice_end {
                return Some(slice_end.min(node_limit));
            }
            let mut has_waited = false;
            poll_fn(|_| {
                if mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
            })
            .await;
        }
        None
    }
}
