//! A flag that one thread raises and a search watches.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Tells a running search something from outside, usually to stop. Clones share one flag, and once
/// raised it stays raised.
///
/// ```
/// use tabiya_search::{Limits, Signal};
///
/// let stop = Signal::new();
/// let limits = Limits::infinite().with_stop(stop.clone());
/// stop.raise();
/// assert!(limits.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Signal(Arc<AtomicBool>);

impl Signal {
    /// A signal that has not been raised.
    pub fn new() -> Signal {
        Signal::default()
    }

    /// Raises the signal, for every clone.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the signal has been raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Stops other threads however its owner ends.
#[derive(Debug)]
pub struct RaiseOnDrop(pub Signal);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}
