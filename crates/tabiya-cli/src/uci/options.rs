//! The options: one table that both `uci` and `setoption` read.

use std::{fmt, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use tabiya::{
    CastlingNotation, Engine, Level, TimeLeft,
    book::{Book, Choice},
    eval::{Linear, Nnue},
    tablebase::{Ending, Probing, Tablebase},
};
use tabiya_internal::Random;

use super::info::{self, Format};
use crate::{commands::eval::Evaluators, input, tables};

/// The engine, and the options that it does not keep itself.
pub(super) struct Settings {
    pub(super) engine: Engine,
    pub(super) lines: usize,
    pub(super) overhead: Duration,
    pub(super) format: Format,
    pub(super) evaluators: Evaluators,
    /// `None` stands for the built-in book.
    book: Option<Book>,
    uses_book: bool,
    tablebase: Option<Tablebase>,
    probe_limit: usize,
    keeps_fifty_move_rule: bool,
    skill: Level,
    by_elo: Level,
    limits_strength: bool,
}

pub(super) struct UciOption(&'static str, Kind);

enum Kind {
    /// The default, the least and the greatest value.
    Spin(usize, usize, usize, fn(&mut Settings, usize) -> Result<()>),
    Check(bool, fn(&mut Settings, bool) -> Result<()>),
    /// Empty by default.
    Text(fn(&mut Settings, &str) -> Result<()>),
    Button(fn(&mut Settings)),
}

const DEFAULT_OVERHEAD: usize = TimeLeft::DEFAULT_OVERHEAD.as_millis() as usize;

const DEFAULT_ELO: usize = 1_500;
const LOWEST_ELO: usize = Level::WEAKEST.elo() as usize;
const HIGHEST_ELO: usize = Level::STRONGEST.elo() as usize;

#[rustfmt::skip]
pub(super) const OPTIONS: &[UciOption] = &[
    UciOption("Hash", Kind::Spin(Engine::DEFAULT_HASH_MIB, 1, 1 << 20, |settings, mib| {
        Ok(settings.engine.set_hash_mib(mib)?)
    })),
    UciOption("Clear Hash", Kind::Button(|settings| settings.engine.new_game())),
    UciOption("Threads", Kind::Spin(1, 1, Engine::MAX_THREADS, |settings, threads| {
        Ok(settings.engine.set_threads(threads)?)
    })),
    UciOption("MultiPV", Kind::Spin(1, 1, 256, |settings, lines| {
        settings.lines = lines;
        Ok(())
    })),
    // It only tells the interface that `go ponder` is understood.
    UciOption("Ponder", Kind::Check(false, |_, _| Ok(()))),
    UciOption("Move Overhead", Kind::Spin(DEFAULT_OVERHEAD, 0, 10_000, |settings, millis| {
        settings.overhead = Duration::from_millis(millis as u64);
        Ok(())
    })),
    UciOption("Use NNUE", Kind::Check(true, |settings, on| {
        settings.evaluators.uses_network = on;
        settings.choose_evaluator();
        Ok(())
    })),
    UciOption("EvalFile", Kind::Text(|settings, path| {
        ensure!(path != "-", "EvalFile cannot be standard input");
        settings.evaluators.network = if path.is_empty() { Nnue::new() } else { input::network(path.as_ref())? };
        settings.choose_evaluator();
        Ok(())
    })),
    UciOption("OwnBook", Kind::Check(false, |settings, on| {
        settings.uses_book = on;
        settings.choose_book();
        Ok(())
    })),
    UciOption("BookFile", Kind::Text(|settings, path| {
        let open = || Book::open(path).context("BookFile");
        settings.book = (!path.is_empty()).then(open).transpose()?;
        settings.choose_book();
        Ok(())
    })),
    UciOption("SyzygyPath", Kind::Text(Settings::find_tables)),
    UciOption("SyzygyProbeLimit", Kind::Spin(Ending::MAX_PIECES, 0, Ending::MAX_PIECES, |settings, pieces| {
        settings.probe_limit = pieces;
        settings.choose_tables();
        Ok(())
    })),
    UciOption("Syzygy50MoveRule", Kind::Check(true, |settings, on| {
        settings.keeps_fifty_move_rule = on;
        settings.choose_tables();
        Ok(())
    })),
    // Stockfish has a level 0, so clients send it. It plays as level 1.
    UciOption("Skill Level", Kind::Spin(20, 0, 20, |settings, number| {
        settings.skill = Level::new(number as u32);
        Ok(())
    })),
    UciOption("UCI_LimitStrength", Kind::Check(false, |settings, on| {
        settings.limits_strength = on;
        Ok(())
    })),
    UciOption("UCI_Elo", Kind::Spin(DEFAULT_ELO, LOWEST_ELO, HIGHEST_ELO, |settings, elo| {
        settings.by_elo = Level::from_elo(elo as u32);
        Ok(())
    })),
    // 0 leaves the seed to chance.
    UciOption("Seed", Kind::Spin(0, 0, i32::MAX as usize, |settings, seed| {
        settings.engine.set_seed(if seed == 0 { Random::by_chance().bits() } else { seed as u64 });
        Ok(())
    })),
    UciOption("UCI_ShowWDL", Kind::Check(false, |settings, on| {
        settings.format.shows_chances = on;
        Ok(())
    })),
    UciOption("UCI_Chess960", Kind::Check(false, |settings, on| {
        settings.format.castling =
            if on { CastlingNotation::Chess960 } else { CastlingNotation::Standard };
        Ok(())
    })),
];

impl Settings {
    pub(super) fn new() -> Settings {
        Settings {
            engine: Engine::new(),
            lines: 1,
            overhead: TimeLeft::DEFAULT_OVERHEAD,
            format: Format::default(),
            evaluators: Evaluators {
                linear: Linear::new(),
                network: Nnue::new(),
                uses_network: true,
            },
            book: None,
            uses_book: false,
            tablebase: None,
            probe_limit: Ending::MAX_PIECES,
            keeps_fifty_move_rule: true,
            skill: Level::STRONGEST,
            by_elo: Level::from_elo(DEFAULT_ELO as u32),
            limits_strength: false,
        }
    }

    pub(super) fn level(&self) -> Level {
        if self.limits_strength { self.by_elo } else { self.skill }
    }

    fn choose_book(&mut self) {
        if self.uses_book {
            self.engine
                .set_book(self.book.clone().unwrap_or_else(Book::built_in), Choice::Weighted);
        } else {
            self.engine.clear_book();
        }
    }

    /// A folder that cannot be read is reported, and the others are still used.
    fn find_tables(&mut self, folders: &str) -> Result<()> {
        let (mut tablebase, mut files) = (Tablebase::new(), 0);
        for folder in tables::split_folders(folders.as_ref()) {
            match tablebase.add_folder(folder) {
                Ok(found) => files += found,
                Err(error) => info::string(error)?,
            }
        }
        self.tablebase = (files > 0).then_some(tablebase);
        self.choose_tables();
        if folders.is_empty() {
            Ok(())
        } else {
            info::string(format_args!("found {files} endgame table files"))
        }
    }

    fn choose_tables(&mut self) {
        let Some(tablebase) = self.tablebase.clone() else { return self.engine.clear_tablebase() };
        let probing = Probing::new(tablebase).with_max_pieces(self.probe_limit);
        self.engine.set_tablebase(if self.keeps_fifty_move_rule {
            probing
        } else {
            probing.without_fifty_move_rule()
        });
    }

    fn choose_evaluator(&mut self) {
        if self.evaluators.uses_network {
            self.engine.set_evaluator(self.evaluators.network.clone());
        } else {
            self.engine.set_evaluator(self.evaluators.linear.clone());
        }
    }

    /// Takes what follows `setoption`.
    pub(super) fn set(&mut self, text: &str) -> Result<()> {
        let text = text.strip_prefix("name").context("expected setoption name NAME value VALUE")?;
        let spaced = text.replace('\t', " ") + " ";
        let (name, value) = spaced.split_once(" value ").unwrap_or((&spaced, ""));
        let (name, value) = (name.split_whitespace().collect::<Vec<_>>().join(" "), value.trim());
        let Some(UciOption(name, kind)) =
            OPTIONS.iter().find(|option| option.0.eq_ignore_ascii_case(&name))
        else {
            bail!("there is no option {name:.60}");
        };
        match *kind {
            Kind::Spin(_, least, most, set) => {
                let number = value.parse().ok().filter(|number| (least..=most).contains(number));
                set(
                    self,
                    number
                        .with_context(|| format!("{name} takes a number from {least} to {most}"))?,
                )
            }
            Kind::Check(_, set) => {
                let is_on = value.to_lowercase().parse().ok();
                set(self, is_on.with_context(|| format!("{name} takes true or false"))?)
            }
            Kind::Text(set) => set(self, if value == "<empty>" { "" } else { value }),
            Kind::Button(press) => {
                press(self);
                Ok(())
            }
        }
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.0)?;
        match self.1 {
            Kind::Spin(default, least, most, _) => {
                write!(f, "spin default {default} min {least} max {most}")
            }
            Kind::Check(default, _) => write!(f, "check default {default}"),
            Kind::Text(_) => f.write_str("string default <empty>"),
            Kind::Button(_) => f.write_str("button"),
        }
    }
}
