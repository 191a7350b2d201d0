//! The threads of a generation, and its line to the caller.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use crate::{Ending, TablebaseError, error::Cause};

/// How far a [`Generator`](crate::Generator) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) ending: Ending,
    pub(super) plies: u32,
    pub(super) endings_done: usize,
    pub(super) endings_total: usize,
}

impl Progress {
    /// The ending that is being solved.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The distance to mate that it has reached.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The endings that are finished.
    pub fn endings_done(&self) -> usize {
        self.endings_done
    }

    /// The endings to solve in all, with the smaller ones that those asked for need.
    pub fn endings_total(&self) -> usize {
        self.endings_total
    }
}

pub(super) type Listener<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

pub(super) struct Crew<'a> {
    threads: usize,
    listener: Listener<'a>,
    pub(super) progress: Progress,
}

impl<'a> Crew<'a> {
    pub(super) fn new(threads: usize, endings_total: usize, listener: Listener<'a>) -> Crew<'a> {
        let progress =
            Progress { ending: Ending::BARE_KINGS, plies: 0, endings_done: 0, endings_total };
        Crew { threads, listener, progress }
    }

    /// Shares the jobs among the threads. This thread is one of them, and between its jobs it tells
    /// the listener, who may cancel the rest.
    pub(super) fn share<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) + Sync,
    ) -> Result<(), TablebaseError> {
        let (count, queue) = (jobs.size_hint().0, Mutex::new(jobs));
        let next_job = || queue.lock().ok()?.next();
        self.repeat(self.threads.min(count), &|| next_job().map(&work).is_some())
    }

    /// Calls `do_job` on so many threads, until it says that none was left. This is not generic, so that it is compiled once.
    fn repeat(
        &mut self,
        threads: usize,
        do_job: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), TablebaseError> {
        let is_cancelled = AtomicBool::new(false);
        let may_go_on = || !is_cancelled.load(Relaxed);
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no more threads to give, the others do the work.
                let help = || while may_go_on() && do_job() {};
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            while (self.listener)(self.progress).is_continue() {
                if !do_job() {
                    return Ok(());
                }
            }
            is_cancelled.store(true, Relaxed);
            Err(Cause::Cancelled(self.progress.ending).into())
        })
    }
}
