//! Work on a thread of its own, which can be watched.

use std::{
    io, panic,
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

/// A thread that publishes `News` as it goes, and ends with an `Outcome`.
#[derive(Debug)]
pub struct Watched<Outcome, News> {
    thread: JoinHandle<Outcome>,
    latest: Arc<Mutex<Option<News>>>,
}

impl<Outcome, News: Clone> Watched<Outcome, News> {
    /// Starts `work`, and hands it the way to publish.
    ///
    /// # Errors
    ///
    /// If the system cannot start a thread.
    pub fn spawn(
        work: impl FnOnce(&mut dyn FnMut(&News)) -> Outcome + Send + 'static,
    ) -> io::Result<Self>
    where
        Outcome: Send + 'static,
        News: Send + 'static,
    {
        let latest = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&latest);
        let mut publish = move |news: &News| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(news.clone());
        };
        let thread =
            thread::Builder::new().name("tabiya".into()).spawn(move || work(&mut publish))?;
        Ok(Watched { thread, latest })
    }

    /// What was last published.
    pub fn latest(&self) -> Option<News> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the end. If the work panicked, the panic goes on here.
    pub fn join(self) -> Outcome {
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
