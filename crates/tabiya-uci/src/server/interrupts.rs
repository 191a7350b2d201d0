//! How `stop` and `ponderhit` reach a search.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use tabiya_search::Signal;

use crate::Go;

/// Shared by a search and the thread that reads commands.
#[derive(Clone, Default)]
pub(super) struct Interrupts {
    pub(super) stop: Signal,
    pub(super) ponder_hit: Signal,
    is_infinite: bool,
    is_pondering: bool,
    bell: Arc<(Mutex<()>, Condvar)>,
}

impl Interrupts {
    pub(super) fn of(go: &Go) -> Interrupts {
        Interrupts { is_infinite: go.infinite, is_pondering: go.ponder, ..Interrupts::default() }
    }

    pub(super) fn stop(&self) {
        self.raise(&self.stop);
    }

    pub(super) fn ponder_hit(&self) {
        self.raise(&self.ponder_hit);
    }

    fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// Whether `bestmove` must wait for a word from the interface.
    pub(super) fn is_endless(&self) -> bool {
        !self.is_stopped()
            && (self.is_infinite || self.is_pondering && !self.ponder_hit.is_raised())
    }

    pub(super) fn wait_until_released(&self) {
        let (lock, bell) = &*self.bell;
        let guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(bell.wait_while(guard, |()| self.is_endless()));
    }

    fn raise(&self, signal: &Signal) {
        let (lock, bell) = &*self.bell;
        let _guard = lock.lock();
        signal.raise();
        bell.notify_all();
    }
}
