//! A match between two UCI engines.

pub(crate) mod player;
mod referee;
pub(crate) mod statistics;

use std::{
    collections::BTreeSet,
    fmt,
    fs::{self, File},
    io::Write,
    path::PathBuf,
    sync::Mutex,
    thread,
};

use anyhow::{Context, Result, ensure};
use player::{Limit, Player};
use referee::{FAULTS, Seat};
use statistics::{SPRT_BOUND, Tally};
use tabiya::{
    Color, Game,
    pgn::{GameTree, Reader},
};

use crate::{files, openings, progress};

/// Plays a match between two UCI engines. With --pgn, run it again to go on where it stopped
#[derive(Clone, clap::Args)]
pub(crate) struct Options {
    /// A program, then any of name=, limit= and UCI options, separated by commas:
    /// "./tabiya,name=new,Hash=64". The program `random` plays random moves
    pub(crate) first: Player,
    /// The opponent, in the same form
    pub(crate) second: Player,
    /// Seconds and increment (10+0.1), or nodes:N, depth:N or ms:N for each move
    #[arg(long, default_value = "10+0.1")]
    pub(crate) limit: Limit,
    /// A .pgn or .epd file. Each opening is played from both sides
    #[arg(long)]
    pub(crate) openings: PathBuf,
    #[arg(long, default_value_t = 100)]
    pub(crate) games: usize,
    /// Games at once
    #[arg(long, default_value_t = 2)]
    pub(crate) concurrency: usize,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// Stops once the first engine is shown to be LOW or HIGH Elo ahead, with errors of 5%
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    pub(crate) sprt: Vec<f64>,
    /// The file that the games are added to
    #[arg(long)]
    pub(crate) pgn: Option<PathBuf>,
    /// Plays every game to its end, even when both engines agree on the result
    #[arg(long)]
    pub(crate) play_out: bool,
    /// Plays each opening once, with the first engine to move
    #[arg(long)]
    pub(crate) one_sided: bool,
}

/// A match so far.
pub(crate) struct Standing {
    names: [String; 2],
    pub(crate) tally: Tally,
    /// For each player, its games lost by each of [`FAULTS`].
    faults: [[u32; FAULTS.len()]; 2],
    /// The rounds that have been played or begun.
    taken: BTreeSet<usize>,
    sprt: Option<(f64, f64)>,
    has_failed: bool,
}

impl Standing {
    fn add_round(&mut self, games: &[GameTree]) {
        let mut half_points = Vec::new();
        for tags in games.iter().map(GameTree::tags) {
            let first =
                if tags.get("White") == Some(&self.names[0]) { Color::White } else { Color::Black };
            let winner = tags.result().and_then(|result| result.winner());
            half_points.push(winner.map_or(1, |winner| 2 * usize::from(winner == first)));
            if let Some(fault) =
                FAULTS.iter().position(|&fault| tags.get("Termination") == Some(fault))
            {
                self.faults[usize::from(winner == Some(first))][fault] += 1;
            }
        }
        self.tally.add(&half_points);
    }

    fn log_likelihood_ratio(&self) -> Option<f64> {
        self.sprt.map(|(low, high)| self.tally.log_likelihood_ratio(low, high))
    }

    fn take_round(&mut self, rounds: usize) -> Option<usize> {
        let is_decided = self.log_likelihood_ratio().is_some_and(|ratio| ratio.abs() >= SPRT_BOUND);
        (0..rounds)
            .take_while(|_| !is_decided && !self.has_failed)
            .find(|&round| self.taken.insert(round))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}: {}", self.names[0], self.names[1], self.tally)?;
        for (name, [crashes, illegal, late]) in self.names.iter().zip(self.faults) {
            write!(
                f,
                "\n{name}: {crashes} crashes, {illegal} illegal moves, {late} losses on time"
            )?;
        }
        self.log_likelihood_ratio().map_or(Ok(()), |ratio| {
            let verdict = match ratio {
                SPRT_BOUND.. => "the higher bound is accepted",
                _ if ratio <= -SPRT_BOUND => "the lower bound is accepted",
                _ => "undecided",
            };
            write!(f, "\nSPRT: log-likelihood ratio {ratio:.2} of ±{SPRT_BOUND:.2}; {verdict}")
        })
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    println!("{}", play(options)?);
    Ok(())
}

pub(crate) fn play(options: &Options) -> Result<Standing> {
    let names = [&options.first, &options.second].map(|player| player.name.clone());
    ensure!(names[0] != names[1], "both engines are called {}; give one a name=", names[0]);
    let per_round = if options.one_sided { 1 } else { 2 };
    let rounds = options.games.div_ceil(per_round);
    let openings = openings::read(&options.openings, rounds, options.seed)?;
    let mut standing = Standing {
        names,
        tally: Tally::default(),
        faults: Default::default(),
        taken: BTreeSet::new(),
        sprt: options.sprt.first().copied().zip(options.sprt.get(1).copied()),
        has_failed: false,
    };
    let record =
        options.pgn.as_ref().map(|path| resume(path, per_round, &mut standing)).transpose()?;

    let bar = progress::bar(rounds, "rounds").with_position(standing.taken.len() as u64);
    let shared = Mutex::new((standing, record));
    let lock = || shared.lock().expect("a board panicked");
    let board = || -> Result<()> {
        let mut seats = [&options.first, &options.second].map(|player| Seat {
            player,
            limit: player.limit.unwrap_or(options.limit),
            process: None,
        });
        while let Some(round) = { lock().0.take_round(rounds) } {
            let games = play_round(&mut seats, &openings[round % openings.len()], round, options);
            let (standing, record) = &mut *lock();
            standing.has_failed |= games.is_err();
            let games = games?;
            record.as_mut().map_or(Ok(()), |file| file.write_all(to_pgn(&games).as_bytes()))?;
            standing.add_round(&games);
            bar.set_message(standing.tally.to_string());
            bar.inc(1);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let boards: Vec<_> = (0..options.concurrency).map(|_| scope.spawn(board)).collect();
        boards.into_iter().try_for_each(|board| board.join().expect("a board panicked"))
    })?;
    bar.finish_and_clear();
    Ok(shared.into_inner().expect("a board panicked").0)
}

fn play_round(
    seats: &mut [Seat<'_>; 2],
    opening: &Game,
    round: usize,
    options: &Options,
) -> Result<Vec<GameTree>> {
    let first_colors = [opening.turn(), !opening.turn()];
    let play_one = |(index, &color): (usize, &Color)| {
        let [first, second] = &mut *seats;
        let seats = if color == Color::White { [first, second] } else { [second, first] };
        let mut tree =
            referee::play(seats, opening, !options.play_out, (2 * round + index) as u64)?;
        tree.tags_mut().set("Round", &(round + 1).to_string())?;
        Ok(tree)
    };
    first_colors
        .iter()
        .take(if options.one_sided { 1 } else { 2 })
        .enumerate()
        .map(play_one)
        .collect()
}

fn to_pgn(games: &[GameTree]) -> String {
    games.iter().map(|game| format!("{game}\n")).collect()
}

/// Counts the whole rounds in the file, drops any that was cut off, and opens it for more.
fn resume(path: &PathBuf, per_round: usize, standing: &mut Standing) -> Result<File> {
    let bytes = if path.exists() { files::read(path)? } else { Vec::new() };
    let mut games: Vec<_> = Reader::new(&bytes[..]).into_trees().collect();
    games.pop_if(|last| last.is_err());
    let games: Vec<_> =
        games.into_iter().collect::<Result<_, _>>().with_context(|| path.display().to_string())?;
    let is_ours = |game: &GameTree| {
        let players = ["White", "Black"].map(|side| game.tags().get(side));
        standing.names.iter().all(|name| players.contains(&Some(name)))
    };
    ensure!(
        bytes.is_empty() || !games.is_empty() && games.iter().all(is_ours),
        "{} holds something other than this match",
        path.display()
    );
    let mut kept = String::new();
    for round in games.chunks_exact(per_round) {
        let number = round[0].tags().get("Round").and_then(|round| round.parse::<usize>().ok());
        standing.taken.insert(number.context("a game has no round")?.saturating_sub(1));
        standing.add_round(round);
        kept += &to_pgn(round);
    }
    files::write_whole(path, kept)?;
    Ok(fs::OpenOptions::new().append(true).open(path)?)
}
