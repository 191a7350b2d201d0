//! Fits the model that turns a score into chances of a win, a draw and a loss.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tabiya::{Score, eval::Chances};

use crate::records::{self, Chunks, Record};

/// Fits the win/draw/loss model to self-play data, and prints its four numbers
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Folders of self-play data
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let sample = |record: &Record| {
        let is_wanted =
            record.ply.is_multiple_of(7) && i32::from(record.score).abs() <= Score::MAX_CENTIPAWNS;
        let position = record.position().filter(|_| is_wanted)?;
        Some((f32::from(record.score), Chances::fullness(&position), record.result))
    };
    let chunks = Chunks::find(&options.data)?;
    let samples = records::load(&chunks.training[..chunks.training.len().min(100)], sample)?;
    let surprise = |model| {
        let of_one = |&(score, fullness, result): &(f32, f32, u8)| {
            let chances = Chances::by_model(model, score, fullness);
            -f64::from(
                [chances.loss(), chances.draw(), chances.win()][usize::from(result)].max(1e-6),
            )
            .ln()
        };
        samples.par_iter().map(of_one).sum::<f64>() / samples.len() as f64
    };

    // With four parameters, trying a step in each direction is enough.
    let mut model = [[100.0; 2]; 2];
    let mut least = surprise(model);
    for step in [32.0, 8.0, 2.0, 1.0] {
        let neighbours = |model: [[f32; 2]; 2]| {
            (0..8).map(move |index| {
                let mut next = model;
                next.as_flattened_mut()[index / 2] += if index % 2 == 0 { step } else { -step };
                next
            })
        };
        while let Some(better) =
            neighbours(model).map(|next| (next, surprise(next))).find(|next| next.1 < least)
        {
            (model, least) = better;
        }
    }
    eprintln!("{} positions, {least:.4} nats each", samples.len());
    println!("const MODEL: [[f32; 2]; 2] = {model:?};");
    Ok(())
}
