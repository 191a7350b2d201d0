//! The thread that reads commands. It answers those that cannot wait, and passes on the rest.

use std::{
    io::{BufRead, ErrorKind},
    mem,
    string::ToString,
    sync::{
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{Receiver, Sender},
    },
    time::{Duration, Instant},
    vec::Vec,
};

use tabiya_internal::text::lines;

use super::{
    interface::{Output, note},
    interrupts::Interrupts,
    session::Job,
};
use crate::{Command, Go, Reply};

/// Scripts send `quit` right behind a command such as `bench`, and expect the answer. So `quit` ends
/// a player's own command only once it is this old.
const GRACE: Duration = Duration::from_secs(3);
/// The time for a search whose limit could not be read.
const STAND_IN_TIME: Duration = Duration::from_secs(1);

pub(super) struct Desk<'a, 'w> {
    extra_commands: &'static [&'static str],
    output: &'a Output<'w>,
    /// How many `go` commands have not been answered.
    searches: &'a AtomicUsize,
    /// The searches that may still be running or waiting, oldest first.
    running: Vec<Interrupts>,
    /// Ends the player's own commands, and when the last of them came.
    extras: (Interrupts, Instant),
}

impl<'a, 'w> Desk<'a, 'w> {
    pub(super) fn new(
        extra_commands: &'static [&'static str],
        output: &'a Output<'w>,
        searches: &'a AtomicUsize,
    ) -> Desk<'a, 'w> {
        let extras = (Interrupts::default(), Instant::now());
        Desk { extra_commands, output, searches, running: Vec::new(), extras }
    }

    /// Reads until `quit`, the end of the input, or the end of the player's thread.
    pub(super) fn read(&mut self, input: impl BufRead, jobs: Sender<Job>) {
        for line in lines(input) {
            let line = match line {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => line,
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    self.output.print(&note(error));
                    continue;
                }
                Err(_) => break,
            };
            let job = match Job::read(&line, self.extra_commands, &self.extras.0) {
                Job::Command(Command::Quit) => return,
                Job::Command(Command::Stop) => {
                    self.stop_searches();
                    mem::take(&mut self.extras.0).stop();
                    continue;
                }
                Job::Command(Command::PonderHit) => {
                    self.running.iter().for_each(Interrupts::ponder_hit);
                    continue;
                }
                Job::Command(Command::IsReady) if self.is_searching() => {
                    self.output.print(&Reply::ReadyOk);
                    continue;
                }
                Job::Command(Command::Go(go)) => self.begin_search(go),
                job => job,
            };
            if matches!(job, Job::Extra(..) | Job::Perft(..)) {
                self.extras.1 = Instant::now();
            }
            if jobs.send(job).is_err() {
                break;
            }
        }
        // With no `quit`, the player's own commands run to their end.
        self.extras.0 = Interrupts::default();
    }

    /// Ends what is running. `working` closes when the player's thread has ended.
    pub(super) fn close(mut self, working: &Receiver<()>) {
        self.stop_searches();
        let _ = working.recv_timeout(GRACE.saturating_sub(self.extras.1.elapsed()));
        self.extras.0.stop();
    }

    fn is_searching(&self) -> bool {
        self.searches.load(SeqCst) > 0 && !self.running.is_empty()
    }

    fn stop_searches(&mut self) {
        self.running.drain(..).for_each(|search| search.stop());
    }

    fn begin_search(&mut self, mut go: Go) -> Job {
        let unanswered = self.searches.fetch_add(1, SeqCst);
        self.running.drain(..self.running.len().saturating_sub(unanswered));
        // A search with no end of its own would hold up this one for ever.
        self.running.iter().filter(|earlier| earlier.is_endless()).for_each(Interrupts::stop);

        if let Some(depth) = go.perft {
            self.running.push(Interrupts::default());
            return Job::Perft(depth.to_string(), self.extras.0.clone());
        }
        if !go.has_limit() && !go.infinite {
            if go.complaints().is_empty() {
                go.infinite = !go.ponder;
            } else {
                // A limit was meant, so the sender will not think of stopping the search.
                go.move_time = Some(STAND_IN_TIME);
            }
        }
        let interrupts = Interrupts::of(&go);
        go.stop.0 = Some(interrupts.stop.clone());
        self.running.push(interrupts.clone());
        Job::Search(go, interrupts)
    }
}
