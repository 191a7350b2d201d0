//! The engine plays itself from random openings, and every position is kept with its score.

use std::{
    fs,
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use anyhow::{Context, Result};
use tabiya::{Engine, Game, GameResult, Limits, Request};
use tabiya_internal::Random;

use crate::{
    adjudication::adjudicate,
    files, openings, progress,
    records::{self, Record},
    slips::Slips,
};

/// One game in this many is played on when it is won, so that the data also has the positions in
/// which a won game is finished.
const PLAYED_OUT: usize = 4;
/// From this score on a position teaches little, so it gets a third of the nodes.
const DECIDED: i32 = 500;
/// A middlegame is over when it has fewer pieces than this, or a side leads by as many centipawns.
const MIDDLEGAME_PIECES: usize = 19;
const MIDDLEGAME_LEAD: i32 = 350;

/// Plays the engine against itself. Run it again to go on where it stopped
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder for the chunks
    #[arg(long)]
    out: PathBuf,
    /// How many chunks the folder should have in the end
    #[arg(long)]
    chunks: usize,
    /// Games in a chunk
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// No new depth is begun after this many nodes
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
    /// The percentage of moves that are chosen hastily or at random. Results then mean little
    #[arg(long, default_value_t = 0)]
    slips: usize,
    /// Stop each game when its middlegame is over. Results then mean nothing
    #[arg(long)]
    middlegames: bool,
    /// Each seed gives other games
    #[arg(long)]
    seed: u32,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// A network (.nnue) or a weights file to play with, in place of the built-in evaluator
    #[arg(long)]
    evaluator: Option<PathBuf>,
    /// A PGN or EPD file of openings, from which some of the games start
    #[arg(long)]
    openings: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;
    let (next, bar) = (AtomicUsize::new(0), progress::bar(options.chunks, "chunks"));
    let builder = files::engine_with(options.evaluator.as_deref())?;
    let book = match &options.openings {
        Some(path) => openings::read(path, usize::MAX, 0)?,
        None => Vec::new(),
    };
    let work = || -> Result<()> {
        let mut engine = builder.clone().with_hash_mib(2).build()?;
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= options.chunks {
                return Ok(());
            }
            let path =
                options.out.join(format!("{}-{index:05}.{}", options.seed, records::EXTENSION));
            // A chunk that is there may still be cut off, by a full disk or a copy.
            if records::read_chunk(&path).is_err() {
                let mut random = Random::new(u64::from(options.seed) << 32 | index as u64);
                let mut random = Random::new(random.bits());
                let mut slips = Slips::new(options.slips, builder.clone())?;
                let mut records = Vec::new();
                for _ in 0..options.games {
                    let opening = openings::random(&book, &mut engine, &mut random);
                    records.extend(play(opening, &mut engine, options, &mut slips, &mut random));
                }
                records::write_chunk(&path, &records)?;
            }
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
    })
}

fn play(
    mut game: Game,
    engine: &mut Engine,
    options: &Options,
    slips: &mut Slips,
    random: &mut Random,
) -> Vec<Record> {
    let is_played_out = random.below(PLAYED_OUT) == 0;
    let (mut records, mut white_scores) = (Vec::new(), Vec::new());

    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner();
        }
        if game.claimable_draw().is_some() {
            break None;
        }
        if let Some(result) = adjudicate(&white_scores)
            && (result == GameResult::Draw || !is_played_out)
        {
            break result.winner();
        }
        let lead = white_scores.last().map_or(0, |score: &i32| score.abs());
        let pieces = game.position().board().occupied().len();
        if options.middlegames && (pieces < MIDDLEGAME_PIECES || lead >= MIDDLEGAME_LEAD) {
            break None;
        }
        let nodes = if lead >= DECIDED { options.nodes.div_ceil(3) } else { options.nodes };
        let report =
            engine.search(&game, Request::new(Limits::nodes(20 * nodes)).with_soft_nodes(nodes));
        let best_move = report.best_move().expect("the game is not over");
        white_scores.push(report.white_score().to_raw());
        records.push(Record {
            board: game.position().to_packed(),
            score: report.score().to_raw() as i16,
            best_move,
            ply: game.moves().len() as u16,
            halfmove_clock: game.position().halfmove_clock() as u8,
            result: 1,
        });
        let slip = slips.instead(&game, report.score(), random);
        game.play(slip.unwrap_or(best_move)).expect("the move is legal");
    };
    for record in &mut records {
        record.result = winner.map_or(1, |winner| 2 * u8::from(winner == record.board.turn()));
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(out: PathBuf) -> Options {
        Options {
            out,
            chunks: 3,
            games: 2,
            nodes: 100,
            slips: 0,
            middlegames: false,
            seed: 7,
            threads: 2,
            evaluator: None,
            openings: None,
        }
    }

    fn one_game(options: &Options) -> Vec<Record> {
        let mut slips = Slips::new(options.slips, Engine::builder()).unwrap();
        play(Game::new(), &mut Engine::new(), options, &mut slips, &mut Random::new(1))
    }

    #[test]
    fn a_slip_ends_a_line_of_best_moves() {
        let lines = |slips| {
            let records = one_game(&Options { slips, ..options(PathBuf::new()) });
            records.chunk_by(Record::is_followed_by).count()
        };
        assert_eq!(lines(0), 1);
        assert!(lines(100) > 1);
    }

    #[test]
    fn a_middlegame_is_the_start_of_the_whole_game() {
        let [whole, middle] = [false, true]
            .map(|middlegames| one_game(&Options { middlegames, ..options(PathBuf::new()) }));
        assert!((1..whole.len()).contains(&middle.len()));
        for (early, same) in middle.iter().zip(&whole) {
            assert_eq!((early.board, early.score), (same.board, same.score));
            assert!(early.board.to_setup().board.occupied().len() >= MIDDLEGAME_PIECES);
        }
    }

    #[test]
    fn a_second_run_makes_only_the_missing_and_cut_off_chunks_and_makes_them_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let options = options(folder.path().to_owned());
        run(&options).unwrap();
        let [kept, lost, cut] = [0, 1, 2].map(|n| folder.path().join(format!("7-0000{n}.games")));
        let read = |path: &PathBuf| records::read_chunk(path).unwrap();
        let (were_lost, were_cut) = (read(&lost), read(&cut));
        assert!(were_lost.iter().all(|it| it.position().unwrap().is_legal(it.best_move)));

        records::write_chunk(&kept, &were_lost[..1]).unwrap();
        fs::remove_file(&lost).unwrap();
        fs::write(&cut, &fs::read(&cut).unwrap()[..92]).unwrap();
        run(&options).unwrap();
        assert_eq!(read(&kept), were_lost[..1]);
        assert_eq!((read(&lost), read(&cut)), (were_lost, were_cut));
    }
}
