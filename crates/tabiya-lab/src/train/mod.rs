//! Trains a network on self-play data.

mod checkpoint;
mod descent;
mod lists;
mod model;
mod pass;
mod samples;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use checkpoint::Checkpoint;
use descent::{BATCH, Descent};
use model::Model;
use pass::{GROUP, Pass};
use rayon::prelude::*;
use samples::{Sample, Sampler};
use tabiya::{Position, eval::Nnue, tablebase::Tablebase};
use tabiya_eval::training::{BLOCK, RELATED_BLOCKS};
use tabiya_internal::Random;

use crate::{
    adam::{loss_and_slope, rate_at},
    files, progress,
    records::Chunks,
};

/// The most chunks that are in memory at once, and shuffled together: about 300 MB.
const WINDOW: usize = 100;
/// The share of a run after which the output weights stay as the file will have them.
const OUTPUTS_SETTLED: f32 = 0.7;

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
    /// A folder of Tabiya's own mate tables, which correct the endings
    #[arg(long)]
    tables: Option<PathBuf>,
    /// Hidden units, a multiple of 32 and at least 128
    #[arg(long, default_value_t = 256)]
    hidden: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 20)]
    epochs: usize,
    /// How much of the target is the game's result; the rest is the search's score
    #[arg(long, default_value_t = 0.25)]
    result_share: f32,
    /// How much of the target is the next position's target
    #[arg(long, default_value_t = 0.0)]
    hindsight: f32,
    /// The first step size
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Weight decay, for each unit of step size
    #[arg(long, default_value_t = 0.03)]
    decay: f32,
    /// How roughly the weights that matter least are stored. More gives a smaller file
    #[arg(long, default_value_t = 0.05)]
    coarseness: f32,
    /// Stop after this many passes, leaving the rest for another run
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    pause_after: usize,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(
        options.hidden >= BLOCK * RELATED_BLOCKS && options.hidden.is_multiple_of(BLOCK),
        "--hidden must be a multiple of {BLOCK}, and at least {}",
        BLOCK * RELATED_BLOCKS
    );
    let chunks = Chunks::find(&options.data)?;
    let Options { result_share, hindsight, .. } = *options;
    let mut sampler = Sampler { tables: Tablebase::new(), result_share, hindsight };
    options.tables.iter().try_for_each(|folder| sampler.tables.add_folder(folder).map(drop))?;
    let held_out = sampler.load(&chunks.held_out)?;

    let random = &mut Random::new(0);
    let model = match &options.from {
        Some(path) => Model::from_network(&files::read(path)?, options.hidden, random)
            .with_context(|| path.display().to_string())?,
        None => Model::random(options.hidden, random),
    };
    let recipe = recipe(options, &model, &chunks.training)?;
    let checkpoint = options.out.with_extension("checkpoint");
    let mut state = if checkpoint.exists() {
        Checkpoint::read(&checkpoint, recipe, options.hidden)?
    } else {
        eprintln!("at the start: held out {:.6}", mean_loss(&model, &held_out));
        Checkpoint::new(recipe, model)
    };
    let last = options.epochs.min(state.epoch.saturating_add(options.pause_after));
    while state.epoch < last {
        let start = Instant::now();
        let (count, loss) = run_epoch(&mut state, &sampler, chunks.training.clone(), options)?;
        state.write(&checkpoint)?;
        let speed = count as f64 / start.elapsed().as_secs_f64() / 1e6;
        let (epoch, held_out) = (state.epoch, mean_loss(&state.model, &held_out));
        eprintln!(
            "pass {epoch} over {count} positions: loss {loss:.6}, held out {held_out:.6}, {speed:.2} M/s"
        );
    }
    if state.epoch < options.epochs {
        return Ok(());
    }

    let mut coarse = state.model.clone();
    coarse.coarsen(&state.adams, options.coarseness);
    let bytes = coarse.quantise();
    eprintln!("the file has {} bytes", bytes.len());
    check_quantisation(&state.model, &Nnue::from_bytes(&bytes)?, &held_out)?;
    files::write_whole(&options.out, bytes)
}

/// A checksum of everything that the trained network depends on.
fn recipe(options: &Options, first_weights: &Model, chunks: &[PathBuf]) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&(options.epochs as u64).to_le_bytes());
    hasher.update(&[options.tables.is_some().into()]);
    for number in [options.rate, options.decay, options.result_share, options.hindsight]
        .iter()
        .chain(first_weights.parts().into_iter().flatten())
    {
        hasher.update(&number.to_le_bytes());
    }
    for path in chunks {
        hasher.update(&files::read(path)?);
    }
    Ok(hasher.finalize())
}

/// Returns the number of positions, and their mean loss.
fn run_epoch(
    state: &mut Checkpoint,
    sampler: &Sampler,
    mut chunks: Vec<PathBuf>,
    options: &Options,
) -> Result<(usize, f64)> {
    let mut descent = Descent::new(options.hidden, options.decay);
    let (mut random, mut count, mut loss) = (Random::new(state.epoch as u64), 0, 0.0);
    random.shuffle(&mut chunks);
    let windows = chunks.chunks(chunks.len().div_ceil(chunks.len().div_ceil(WINDOW)));
    let (window_count, bar) = (windows.len() as f32, progress::bar(windows.len(), "parts"));
    for (window, paths) in bar.wrap_iter(windows.enumerate()) {
        // Positions come in whole games, and a batch of near copies would teach one game at a time.
        let mut samples = sampler.load(paths)?;
        random.shuffle(&mut samples);
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let share =
                (window as f32 + (index * BATCH) as f32 / samples.len() as f32) / window_count;
            let done = (state.epoch as f32 + share) / options.epochs as f32;
            loss += descent.step(
                &mut state.model,
                &mut state.adams,
                batch,
                rate_at(options.rate, done),
            );
            if done > OUTPUTS_SETTLED {
                state.model.round_outputs();
            }
        }
        count += samples.len();
    }
    bar.finish_and_clear();
    state.epoch += 1;
    Ok((count, loss / count as f64))
}

fn scores(model: &Model, samples: &[Sample]) -> Vec<f32> {
    let groups = samples.par_chunks(GROUP);
    groups
        .map_init(Pass::default, |pass, group| pass.forward(model, group))
        .flatten_iter()
        .collect()
}

fn mean_loss(model: &Model, samples: &[Sample]) -> f64 {
    let loss = |(score, sample): (f32, &Sample)| f64::from(loss_and_slope(score, sample.target).0);
    scores(model, samples).into_iter().zip(samples).map(loss).sum::<f64>() / samples.len() as f64
}

/// Runs the held-out positions through the engine's own inference.
fn check_quantisation(model: &Model, nnue: &Nnue, samples: &[Sample]) -> Result<()> {
    let (mut difference, mut loss) = (0.0, 0.0);
    for (sample, float) in samples.iter().zip(scores(model, samples)) {
        let integer = nnue.score(&Position::from_packed(&sample.board)?).to_raw() as f32;
        difference += f64::from((integer - float).abs());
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
        run("selfplay --out ~/games --chunks 4 --games 100 --nodes 20 --seed 1").unwrap();
        let train = |rest: &str| run(&format!("train ~/games --hidden 128 --epochs 3 {rest}"));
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
