//! The thread that owns the engine and carries out commands in their order.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use anyhow::{Context, Result, ensure};
use tabiya::{CastlingNotation, Game, Report, Signal};

use super::{
    genfens,
    go::Go,
    info,
    options::{OPTIONS, Settings},
};
use crate::{
    commands::{bench, perft},
    output::{self, print},
    position::{self, Castling},
};

pub(super) enum Job {
    /// A command, its arguments, and the signal that ends it if it takes long.
    Command(&'static str, String, Signal),
    Go(Box<Go>),
    Complain(String),
}

pub(super) struct Session {
    settings: Settings,
    /// `None` after a bad `position`: a move for the position before it would be a wrong answer.
    game: Option<Game>,
    /// How many `go` commands have not been answered.
    searches: Arc<AtomicUsize>,
}

impl Session {
    pub(super) fn new(searches: Arc<AtomicUsize>) -> Session {
        Session { settings: Settings::new(), game: Some(Game::new()), searches }
    }

    pub(super) fn run(mut self, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        for job in jobs {
            match self.carry_out(job) {
                Err(error) if !output::is_closed_pipe(&error) => {
                    info::string(format_args!("{error:#}"))?
                }
                other => other?,
            }
        }
        Ok(())
    }

    pub(super) fn carry_out(&mut self, job: Job) -> Result<()> {
        match job {
            Job::Command(command, rest, stop) => self.obey(command, &rest, &stop).context(command),
            Job::Go(go) => self.go(*go),
            Job::Complain(complaint) => info::string(complaint),
        }
    }

    fn obey(&mut self, command: &str, rest: &str, stop: &Signal) -> Result<()> {
        match command {
            "uci" => {
                print(concat!("id name Tabiya ", env!("CARGO_PKG_VERSION")))?;
                print("id author the Tabiya contributors")?;
                OPTIONS.iter().try_for_each(print)?;
                print("uciok")
            }
            "isready" => print("readyok"),
            "setoption" => self.settings.set(rest),
            "ucinewgame" => {
                self.settings.engine.new_game();
                self.game = Some(Game::new());
                Ok(())
            }
            "position" => {
                self.game = None;
                let is_standard = self.settings.format.castling == CastlingNotation::Standard;
                let castling = if is_standard { Castling::Standard } else { Castling::Any };
                let (game, warning) = position::parse(rest, castling)?;
                if is_standard && game.start_position().has_chess960_castling() {
                    info::string(
                        "the castling rights are those of Chess960, but UCI_Chess960 is off",
                    )?;
                }
                self.game = Some(game);
                warning.map_or(Ok(()), info::string)
            }
            "bench" => {
                let depth = rest.parse().unwrap_or(bench::DEFAULT_DEPTH);
                let (nodes, speed) = bench::measure(&mut self.settings.engine, depth, stop)?;
                print(bench::summary(nodes, speed))
            }
            "genfens" => genfens::run(&mut self.settings.engine, rest, stop),
            "eval" => print(self.settings.evaluators.describe(self.game()?.position())),
            _ => print(format_args!(
                "{}\n\nFen: {}",
                self.game()?.diagram(),
                self.game()?.position()
            )),
        }
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().context("the last position command failed, so there is no position")
    }

    fn go(&mut self, mut go: Go) -> Result<()> {
        let last_line = match go.perft {
            Some(depth) => self.perft(depth, &go.interrupts().stop),
            None => self.search(&mut go),
        };
        // From here on `isready` is queued again, so that it is answered after this line.
        self.searches.fetch_sub(1, SeqCst);
        print(last_line?)
    }

    fn perft(&self, depth: u64, stop: &Signal) -> Result<String> {
        ensure!(
            depth <= perft::MAX_DEPTH.into(),
            "perft goes {} plies deep at most",
            perft::MAX_DEPTH
        );
        let (nodes, parts) =
            perft::Counter::until(stop.clone()).divide(self.game()?.position(), depth as u32);
        ensure!(!stop.is_raised(), "perft: stopped before the end");
        for (mv, nodes) in parts {
            print(format_args!("{}: {nodes}", mv.uci(self.settings.format.castling)))?;
        }
        Ok(format!("\nNodes searched: {nodes}"))
    }

    fn search(&mut self, go: &mut Go) -> Result<String> {
        let interrupts = go.interrupts();
        let game = match self.game() {
            Ok(game) => game.clone(),
            Err(error) => {
                info::string(error)?;
                interrupts.wait_until_released();
                return Ok("info depth 0 score cp 0\nbestmove 0000".to_owned());
            }
        };
        let request = go.request(&game, self.settings.overhead).with_lines(self.settings.lines);
        go.complaints.iter().try_for_each(info::string)?;

        let (format, level) = (self.settings.format, self.settings.level());
        self.settings.engine.set_level(level);
        let mut shown: Option<Report> = None;
        let report = self.settings.engine.search_with(&game, request, |report| {
            if info::report(report, format).is_err() {
                interrupts.stop();
            }
            shown = Some(report.clone());
        });
        report.tablebase_error().map_or(Ok(()), info::string)?;
        interrupts.wait_until_released();
        if shown.as_ref() != Some(&report) {
            info::report(&report, format)?;
        }

        let spell = |mv: tabiya::Move| mv.uci(format.castling);
        Ok(match (report.best_move(), report.ponder_move()) {
            (Some(best), Some(reply)) => {
                format!("bestmove {} ponder {}", spell(best), spell(reply))
            }
            (Some(best), None) => format!("bestmove {}", spell(best)),
            (None, _) => "bestmove 0000".to_owned(),
        })
    }
}
