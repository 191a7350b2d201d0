//! Trains a network on self-play data.

mod checkpoint;
mod model;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use checkpoint::Checkpoint;
use model::{Model, Sample};
use rayon::prelude::*;
use tabiya::{Position, eval::Nnue};
use tabiya_eval::training::BLOCK;
use tabiya_internal::{Random, cpu};

use crate::{
    adam::{Adam, loss_and_slope, rate_at},
    files, progress,
    records::{self, Chunks, Record},
};

const BATCH: usize = 8_192;
/// A batch is split into this many parts whatever the cores, so that runs can be repeated.
const PARTS: usize = 2;

/// Trains a network on self-play data. Run it again to go on from its last whole pass
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Folders of self-play data
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file; its checkpoint is kept beside it
    #[arg(long)]
    out: PathBuf,
    /// A network to go on from, in place of random weights
    #[arg(long)]
    from: Option<PathBuf>,
    /// Hidden units, a multiple of 32
    #[arg(long, default_value_t = 256)]
    hidden: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 20)]
    epochs: usize,
    /// How much of the target is the game's result; the rest is the search's score
    #[arg(long, default_value_t = 0.25)]
    result_share: f32,
    /// The first step size
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Weight decay, for each unit of step size
    #[arg(long, default_value_t = 0.03)]
    decay: f32,
    /// Stop after this many passes, leaving the rest for another run
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    pause_after: usize,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(
        options.hidden > 0 && options.hidden.is_multiple_of(BLOCK),
        "--hidden must be a multiple of {BLOCK}"
    );
    let chunks = Chunks::find(&options.data)?;
    let sample = |record: &Record| {
        let position = record.quiet_position()?;
        Some(Sample { board: position.to_packed(), target: record.target(options.result_share) })
    };
    let mut training = records::load(&chunks.training, sample)?;
    let held_out = records::load(&chunks.held_out, sample)?;
    eprintln!("{} positions, and {} held out", training.len(), held_out.len());

    let random = &mut Random::new(0);
    let model = match &options.from {
        Some(path) => Model::from_network(&files::read(path)?, options.hidden, random)
            .with_context(|| path.display().to_string())?,
        None => Model::random(options.hidden, random),
    };
    let recipe = recipe(options, &model, &training);
    let checkpoint = options.out.with_extension("checkpoint");
    let mut state = if checkpoint.exists() {
        Checkpoint::read(&checkpoint, recipe, options.hidden)?
    } else {
        eprintln!("at the start: held out {:.6}", mean_loss(&model, &held_out));
        Checkpoint { recipe, epoch: 0, adam: Adam::new(model.values.len()), model }
    };
    let last = options.epochs.min(state.epoch.saturating_add(options.pause_after));
    for epoch in 0..last {
        let start = Instant::now();
        // Positions come in whole games, and a batch of near copies would teach one game at a time.
        // Each order grows out of the one before, so the passes already made are shuffled too.
        Random::new(epoch as u64).shuffle(&mut training);
        if epoch < state.epoch {
            continue;
        }
        let loss = run_epoch(&mut state, &training, options);
        state.write(&checkpoint)?;
        let speed = training.len() as f64 / start.elapsed().as_secs_f64() / 1e6;
        let held_out = mean_loss(&state.model, &held_out);
        eprintln!("pass {}: loss {loss:.6}, held out {held_out:.6}, {speed:.2} M/s", state.epoch);
    }
    if state.epoch < options.epochs {
        return Ok(());
    }

    let bytes = state.model.quantise();
    check_quantisation(&state.model, &Nnue::from_bytes(&bytes)?, &held_out)?;
    files::write_whole(&options.out, bytes)
}

/// A checksum of everything that the trained network depends on.
fn recipe(options: &Options, first_weights: &Model, samples: &[Sample]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&(options.epochs as u64).to_le_bytes());
    for number in [options.rate, options.decay].iter().chain(&first_weights.values) {
        hasher.update(&number.to_le_bytes());
    }
    for sample in samples {
        hasher.update(sample.board.as_bytes());
        hasher.update(&sample.target.to_le_bytes());
    }
    hasher.finalize()
}

fn run_epoch(state: &mut Checkpoint, samples: &[Sample], options: &Options) -> f64 {
    let Checkpoint { epoch, model, adam, .. } = state;
    let mut gradients = vec![Model::zero(model.hidden); PARTS];
    let (batches, mut loss) = (samples.len().div_ceil(BATCH), 0.0);
    let bar = progress::bar(batches, "batches");
    for (index, batch) in bar.wrap_iter(samples.chunks(BATCH).enumerate()) {
        let parts = gradients.par_iter_mut().zip(batch.par_chunks(BATCH / PARTS));
        loss += parts.map(|(gradient, part)| learn(model, part, gradient)).sum::<f64>();

        let share = (*epoch as f32 + index as f32 / batches as f32) / options.epochs as f32;
        let rate = rate_at(options.rate, share) * (adam.steps as f32 / 200.0 + 0.01).min(1.0);
        cpu::dispatch_wide(
            #[inline(always)]
            || {
                let (total, others) = gradients.split_at_mut(1);
                for other in others {
                    for (sum, slope) in total[0].values.iter_mut().zip(&mut other.values) {
                        *sum += std::mem::take(slope);
                    }
                }
                adam.step(&mut model.values, &total[0].values, rate);
                total[0].values.fill(0.0);
                model.restrain(rate * options.decay);
            },
        );
    }
    bar.finish_and_clear();
    *epoch += 1;
    loss / samples.len() as f64
}

fn learn(model: &Model, samples: &[Sample], gradient: &mut Model) -> f64 {
    cpu::dispatch_wide(
        #[inline(always)]
        || {
            let (mut pass, mut loss) = (model.pass(), 0.0);
            for sample in samples {
                loss += f64::from(model.learn(sample, &mut pass, gradient));
            }
            loss
        },
    )
}

fn mean_loss(model: &Model, samples: &[Sample]) -> f64 {
    let loss = |pass: &mut _, sample: &Sample| {
        f64::from(loss_and_slope(model.forward(&sample.board, pass), sample.target).0)
    };
    samples.par_iter().map_init(|| model.pass(), loss).sum::<f64>() / samples.len() as f64
}

/// Runs the held-out positions through the engine's own inference.
fn check_quantisation(model: &Model, nnue: &Nnue, samples: &[Sample]) -> Result<()> {
    let (mut pass, mut difference, mut loss) = (model.pass(), 0.0, 0.0);
    for sample in samples {
        let integer = nnue.score(&Position::from_packed(&sample.board)?).to_raw() as f32;
        difference += f64::from((integer - model.forward(&sample.board, &mut pass)).abs());
        loss += f64::from(loss_and_slope(integer, sample.target).0);
    }
    let [difference, loss] = [difference, loss].map(|sum| sum / samples.len() as f64);
    eprintln!("quantised: held out {loss:.6}, {difference:.1} centipawns from the float network");
    ensure!(difference < 15.0, "the quantised network differs too much from the float one");
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use clap::Parser;

    use crate::Command;

    fn lab(folder: &Path, line: &str) -> anyhow::Result<()> {
        let words = line.split(' ').map(|word| word.replace('~', folder.to_str().unwrap()));
        Command::parse_from(["lab".to_owned()].into_iter().chain(words)).run()
    }

    #[test]
    fn a_resumed_run_equals_an_unbroken_one_and_refuses_other_data_or_settings() {
        let folder = tempfile::tempdir().unwrap();
        let run = |line: &str| lab(folder.path(), line);
        // More than a batch of positions, so that their order counts.
        run("selfplay --out ~/games --chunks 4 --games 60 --nodes 20 --seed 1").unwrap();
        let train = |rest: &str| run(&format!("train ~/games --hidden 32 --epochs 3 {rest}"));
        train("--out ~/whole.nnue").unwrap();
        train("--out ~/parts.nnue --pause-after 1").unwrap();
        assert!(!folder.path().join("parts.nnue").exists());
        train("--out ~/parts.nnue").unwrap();
        let read = |name| fs::read(folder.path().join(name)).unwrap();
        assert!(read("parts.nnue") == read("whole.nnue"));

        let is_refused = |rest| train(rest).unwrap_err().to_string().contains("other data or");
        assert!(is_refused("--out ~/whole.nnue --rate 0.001"));
        assert!(is_refused("--out ~/whole.nnue --from ~/parts.nnue"));
        run("selfplay --out ~/games --chunks 1 --games 1 --nodes 20 --seed 2").unwrap();
        assert!(is_refused("--out ~/whole.nnue"));
    }
}
