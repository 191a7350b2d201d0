//! `tabiya match`

mod player;
mod record;
mod referee;
mod standing;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use player::{Limit, Player};
use record::Record;
use referee::Seat;
use serde_json::json;
use standing::Standing;
use tabiya::{Color, Game, pgn::GameTree};
use tabiya_internal::Random;

use crate::{
    files, openings,
    output::{Style, print},
};

/// Plays a match between two UCI engines. With --pgn, run it again to go on where it stopped
#[derive(clap::Args)]
pub(crate) struct Options {
    /// A program, then any of name=, limit= and UCI options, separated by commas:
    /// "./mine,name=new,Hash=64". The program `random` plays random moves
    #[arg(value_name = "A")]
    first: Player,
    /// The opponent, in the same form
    #[arg(value_name = "B")]
    second: Player,
    /// Seconds and increment (10+0.1), or nodes:N, depth:N or ms:N for each move
    #[arg(long, default_value = "10+0.1")]
    limit: Limit,
    /// A .pgn or .epd file, in place of the built-in book. Each opening is played from both sides
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// How many games to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Games at once. With clocks, keep it to the number of idle cores
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stops once A is shown to be LOW or HIGH Elo ahead, with errors of 5%
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Vec<f64>,
    /// The file that the games are added to
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Plays every game to its end, even when both engines agree on the result
    #[arg(long)]
    play_out: bool,
    /// Plays each opening once, with A to move
    #[arg(long)]
    one_sided: bool,
}

pub(crate) fn run(options: &Options, style: Style) -> Result<()> {
    let mut players = [options.first.clone(), options.second.clone()];
    if players[0].name == players[1].name {
        players[0].name += " A";
        players[1].name += " B";
    }
    let sprt = options.sprt.first().copied().zip(options.sprt.get(1).copied());
    ensure!(
        sprt.is_none_or(|(low, high)| low < high && (high - low).is_finite()),
        "--sprt needs two numbers, the lower one first"
    );
    let (games, openings) = (options.games as usize, options.choose_openings()?);
    let mut standing = Standing::new(players.clone().map(|it| it.name), options.per_round(), sprt);
    let record =
        options.pgn.as_ref().map(|path| Record::open(path, &options.event(), &mut standing));
    let record = record.transpose()?;

    let bar = ProgressBar::new(games as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left {msg}")?)
        .with_position(standing.games() as u64)
        .with_finish(ProgressFinish::AndClear);
    let shared = Mutex::new((standing, record));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let play_games = || -> Result<()> {
        let mut seats = players.each_ref().map(|player| Seat::new(player, options.limit));
        while let Some(number) = { lock().0.take_game(games) } {
            let game = options.play_game(&mut seats, &openings, number)?;
            let (standing, record) = &mut *lock();
            record.as_mut().map_or(Ok(()), |record| record.add(&game))?;
            standing.add(number, &game);
            bar.set_message(standing.tally().to_string());
            bar.inc(1);
            if style.json {
                let [white, black, result, termination] =
                    ["White", "Black", "Result", "Termination"].map(|tag| game.tags().get(tag));
                let row = json!({ "game": number + 1, "white": white, "black": black, "result": result, "termination": termination });
                bar.suspend(|| print(row))?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let board = || play_games().inspect_err(|_| lock().0.has_failed = true);
        let boards: Vec<_> = (0..options.concurrency)
            .map(|_| thread::Builder::new().spawn_scoped(scope, board))
            .collect();
        boards
            .into_iter()
            .try_for_each(|board| board?.join().map_err(|_| anyhow!("a game's thread failed"))?)
    })?;
    bar.finish_and_clear();
    let standing = &lock().0;
    if style.json { print(standing.to_json()) } else { print(standing) }
}

impl Options {
    fn per_round(&self) -> usize {
        if self.one_sided { 1 } else { 2 }
    }

    /// The `Event` tag. It names the settings, so that a file is never continued with others.
    fn event(&self) -> String {
        let [first, second] = [&self.first, &self.second].map(|it| it.limit.unwrap_or(self.limit));
        let limits =
            if first == second { first.to_string() } else { format!("{first} against {second}") };
        let file =
            self.openings.as_deref().and_then(Path::file_name).unwrap_or("the book".as_ref());
        let openings =
            file.to_string_lossy().replace(|it: char| !it.is_alphanumeric() && it != '.', " ");
        let sides = if self.one_sided { ", one-sided" } else { "" };
        format!("Match at {limits}, openings from {openings}, seed {}{sides}", self.seed)
    }

    /// The first ones do not depend on the number of games, so a match can be made longer.
    fn choose_openings(&self) -> Result<Vec<Game>> {
        let mut random = Random::new(self.seed);
        let Some(path) = &self.openings else {
            return Ok(openings::from_book(
                (self.games as usize).div_ceil(self.per_round()),
                &mut random,
            ));
        };
        self.pgn.iter().try_for_each(|pgn| files::protect(path, pgn))?;
        let mut games = openings::read(path)?;
        random.shuffle(&mut games);
        Ok(games)
    }

    fn play_game(
        &self,
        seats: &mut [Seat<'_>; 2],
        openings: &[Game],
        number: usize,
    ) -> Result<GameTree> {
        let opening = &openings[number / self.per_round() % openings.len()];
        let first_color =
            if number.is_multiple_of(self.per_round()) { opening.turn() } else { !opening.turn() };
        let [first, second] = seats;
        let seats = if first_color == Color::White { [first, second] } else { [second, first] };
        let mut game = referee::play(seats, opening, !self.play_out, number as u64)?;
        game.tags_mut().set("Event", &self.event())?;
        game.tags_mut().set("Round", &(number + 1).to_string())?;
        Ok(game)
    }
}
