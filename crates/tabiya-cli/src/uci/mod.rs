//! The Universal Chess Interface.
//!
//! This thread reads commands and answers those that cannot wait. A second thread owns the engine
//! and takes all others in their order, so that a search holds up nothing that may interrupt it.

mod genfens;
mod go;
mod info;
mod options;
mod session;

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use go::{Go, Interrupts};
use session::{Job, Session};
use tabiya::Signal;

use crate::output::print;

const COMMANDS: [&str; 15] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "bench",
    "genfens",
    "d",
    "eval",
];

/// Scripts send `quit` right behind `go perft`, `bench` or `genfens`, and expect the answer. So `quit`
/// ends those only once they are this old.
const GRACE: Duration = Duration::from_secs(3);

/// Carries out each argument as a command, to its end. The first that fails ends the program.
pub(crate) fn run_arguments(lines: &[String]) -> Result<()> {
    let mut session = Session::new(Arc::default());
    for line in lines {
        match split_command(line).with_context(|| format!("unknown command: {line:.60}"))? {
            ("quit", _) => break,
            ("go" | "stop" | "ponderhit" | "debug" | "register", _) => {
                anyhow::bail!("{line:.60}: send this on standard input")
            }
            (command, rest) => {
                session.carry_out(Job::Command(command, rest.to_owned(), Signal::new()))?
            }
        }
    }
    Ok(())
}

pub(crate) fn run(lines: impl Iterator<Item = io::Result<String>>) -> Result<()> {
    let (sender, jobs) = mpsc::channel();
    let searches = Arc::new(AtomicUsize::new(0));
    let worker = thread::spawn({
        let searches = searches.clone();
        move || Session::new(searches).run(jobs)
    });

    // The searches that may still be running or waiting, oldest first.
    let mut running: Vec<Interrupts> = Vec::new();
    let stop_all = |running: &mut Vec<Interrupts>| running.drain(..).for_each(|go| go.stop());
    // The signals of the commands that only count, and when the last of them came.
    let (mut counts, mut last_count) = (Vec::<Signal>::new(), Instant::now());
    for line in lines {
        let line = match line {
            Ok(line) => line,
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                info::string(error)?;
                continue;
            }
            Err(_) => break,
        };
        let job = match split_command(&line) {
            None if line.trim().is_empty() => continue,
            None => Job::Complain(format!("unknown command: {line:.60}")),
            Some(("quit", _)) => {
                let wait = GRACE.saturating_sub(last_count.elapsed());
                if !counts.is_empty() {
                    thread::spawn(move || {
                        thread::sleep(wait);
                        counts.iter().for_each(Signal::raise);
                    });
                }
                break;
            }
            Some(("debug" | "register", _)) => continue,
            Some(("stop", _)) => {
                stop_all(&mut running);
                counts.drain(..).for_each(|stop| stop.raise());
                continue;
            }
            Some(("ponderhit", _)) => {
                running.iter().for_each(Interrupts::ponder_hit);
                continue;
            }
            Some(("isready", _)) if searches.load(SeqCst) > 0 && !running.is_empty() => {
                print("readyok")?;
                continue;
            }
            Some(("go", rest)) => {
                let go = Go::parse(rest);
                running.drain(..running.len().saturating_sub(searches.fetch_add(1, SeqCst)));
                // A search with no end of its own would hold up this one for ever.
                running.iter().filter(|earlier| earlier.is_endless()).for_each(Interrupts::stop);
                if go.perft.is_some() {
                    counts.push(go.interrupts().stop);
                    last_count = Instant::now();
                    running.push(Interrupts::default());
                } else {
                    running.push(go.interrupts());
                }
                Job::Go(Box::new(go))
            }
            Some((command, rest)) => {
                let stop = Signal::new();
                if matches!(command, "bench" | "genfens") {
                    counts.push(stop.clone());
                    last_count = Instant::now();
                }
                Job::Command(command, rest.to_owned(), stop)
            }
        };
        if sender.send(job).is_err() {
            break;
        }
    }
    stop_all(&mut running);
    drop(sender);
    worker.join().map_err(|_| anyhow!("the engine's thread failed"))?
}

/// The first word that is a command, and what follows it. The protocol asks that unknown words
/// before it be skipped.
fn split_command(line: &str) -> Option<(&'static str, &str)> {
    let mut rest = line.trim();
    while !rest.is_empty() {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        rest = after.trim_start();
        if let Some(command) = COMMANDS.into_iter().find(|&command| command == word) {
            return Some((command, rest));
        }
    }
    None
}
