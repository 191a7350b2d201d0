//! Iterative deepening, as a machine that is advanced a slice at a time.

use alloc::{boxed::Box, sync::Arc};
use core::{
    mem,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use tabiya_internal::Meter;

use super::{Depth, Worker};

/// Why [`Deepening::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// The slice is used up.
    Paused,
    /// One more depth is complete.
    Deepened,
    /// The search has reached its limit of nodes or depth, or was stopped.
    Ended,
}

/// The search of one depth owns the worker, and hands it back when it is done.
enum State {
    Idle(Box<Worker>),
    Busy(Pin<Box<dyn Future<Output = Box<Worker>> + Send + Sync>>),
    /// An evaluator panicked.
    Lost,
}

pub(crate) struct Deepening {
    state: State,
    meter: Arc<Meter>,
    depth: Depth,
}

impl Deepening {
    pub(crate) fn new(worker: Box<Worker>) -> Deepening {
        Deepening { meter: worker.meter.clone(), state: State::Idle(worker), depth: 0 }
    }

    /// Searches until `until` nodes have been visited in all, or a depth is complete.
    pub(crate) fn advance(&mut self, until: u64) -> Progress {
        self.meter.allow(until);
        let mut iteration = match mem::replace(&mut self.state, State::Lost) {
            State::Busy(iteration) => iteration,
            State::Idle(mut worker) if !worker.is_stopped && self.depth < worker.depth_limit => {
                self.depth += 1;
                let depth = self.depth;
                Box::pin(async move {
                    worker.search_root(depth).await;
                    worker
                })
            }
            ended => {
                self.state = ended;
                return Progress::Ended;
            }
        };
        match iteration.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => {
                self.state = State::Busy(iteration);
                Progress::Paused
            }
            Poll::Ready(worker) => {
                self.meter.set_nodes(worker.nodes);
                let progress = if worker.is_stopped { Progress::Ended } else { Progress::Deepened };
                self.state = State::Idle(worker);
                progress
            }
        }
    }

    /// Unwinds the depth that is under way.
    pub(crate) fn stop(&mut self) {
        self.meter.stop();
        if matches!(self.state, State::Busy(_)) {
            self.advance(0);
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    #[allow(dead_code, reason = "some platforms have no threads")]
    pub(crate) fn meter(&self) -> Arc<Meter> {
        self.meter.clone()
    }

    /// The worker, between two depths.
    pub(crate) fn worker(&self) -> Option<&Worker> {
        if let State::Idle(worker) = &self.state { Some(worker) } else { None }
    }

    pub(crate) fn into_worker(self) -> Option<Box<Worker>> {
        if let State::Idle(worker) = self.state { Some(worker) } else { None }
    }
}
