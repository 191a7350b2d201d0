//! Trains the Chessmaps network to pick the engine's move from the others of its class.

use std::path::PathBuf;

use anyhow::Result;
use tabiya::{Bitboard, Square};
use tabiya_eval::training::chessmaps::{Class, HIDDEN, INPUTS, Influence, UNIT, inputs};
use tabiya_internal::Random;

use crate::{
    adam::{Adam, rate_at},
    files,
    records::{self, Chunks, Record},
};

const BATCH: usize = 512;
const OUTPUTS: usize = INPUTS + 1;
const ROWS: usize = OUTPUTS + Square::COUNT;
const UNIT_LIMIT: f32 = 4.0;

/// Trains the network of the Chessmaps move ordering on self-play data
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Folders of self-play data
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The weights file
    #[arg(long)]
    out: PathBuf,
    /// The chunks to learn from
    #[arg(long, default_value_t = 40)]
    chunks: usize,
    /// Passes over them
    #[arg(long, default_value_t = 6)]
    epochs: usize,
}

struct Sample {
    /// With the row of the biases.
    inputs: Vec<u16>,
    /// The engine's move, and then the others of its class.
    moves: Vec<Influence>,
}

type Row = [f32; HIDDEN];

pub(crate) fn run(options: &Options) -> Result<()> {
    let chunks = Chunks::find(&options.data)?;
    let count = chunks.training.len().min(options.chunks);
    let mut training = records::load(&chunks.training[..count], sample)?;
    let held_out = records::load(&chunks.held_out[..1], sample)?;
    let by_chance = held_out.iter().map(|it| 1.0 / it.moves.len() as f32).sum::<f32>();
    let percent = |hits: f32| 100.0 * hits / held_out.len() as f32;
    eprintln!(
        "{} positions; by chance {:.1}% of the held-out moves",
        training.len(),
        percent(by_chance)
    );

    let (mut random, mut adam) = (Random::new(0), Adam::new(ROWS * HIDDEN));
    let mut rows = vec![[0.0; HIDDEN]; ROWS];
    rows.as_flattened_mut().fill_with(|| 0.2 * (random.fraction() as f32 - 0.5));
    let steps = options.epochs * training.len().div_ceil(BATCH);
    for epoch in 1..=options.epochs {
        random.shuffle(&mut training);
        for batch in training.chunks(BATCH) {
            let mut gradient = vec![[0.0; HIDDEN]; ROWS];
            batch.iter().for_each(|sample| _ = learn(&rows, sample, &mut gradient));
            let rate = rate_at(0.004, adam.steps as f32 / steps as f32);
            adam.step(rows.as_flattened_mut(), gradient.as_flattened(), rate);
            let limit = f32::from(i8::MAX) / UNIT as f32;
            rows.as_flattened_mut().iter_mut().for_each(|it| *it = it.clamp(-limit, limit));
        }
        let unused = &mut vec![[0.0; HIDDEN]; ROWS];
        let hits = held_out.iter().filter(|sample| learn(&rows, sample, unused)).count();
        eprintln!("pass {epoch}: it picks {:.1}% of the held-out moves", percent(hits as f32));
    }
    let bytes = rows.as_flattened().iter().map(|weight| (weight * UNIT as f32).round() as i8 as u8);
    files::write_whole(&options.out, bytes.collect::<Vec<_>>())
}

fn sample(record: &Record) -> Option<Sample> {
    let position = record.position()?;
    let classify = Class::classifier(&position);
    let (best, class) = (record.best_move, classify(record.best_move));
    let rivals =
        position.legal_moves().into_iter().filter(|&mv| mv != best && classify(mv) == class);
    let moves: Vec<_> =
        [best].into_iter().chain(rivals).map(|mv| Influence::of(&position, mv)).collect();
    let inputs = inputs(&position).chain([INPUTS]).map(|input| input as u16).collect();
    (moves.len() > 1).then_some(Sample { inputs, moves })
}

/// Adds the slope of the softmax loss to `gradient`, and says whether the engine's move came first.
fn learn(rows: &[Row], sample: &Sample, gradient: &mut [Row]) -> bool {
    let add = |sums: &mut Row, factor: f32, row: &Row| {
        sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
    };
    let mut units = [0.0; HIDDEN];
    sample.inputs.iter().for_each(|&input| add(&mut units, 1.0, &rows[usize::from(input)]));
    let units = units.map(|sum| sum.clamp(0.0, UNIT_LIMIT));
    let worth: [f32; Square::COUNT] = std::array::from_fn(|square| {
        units.iter().zip(rows[OUTPUTS + square]).map(|(unit, weight)| unit * weight).sum()
    });

    let total = |squares: Bitboard| squares.iter().map(|square| worth[square.index()]).sum::<f32>();
    let scores: Vec<_> = sample.moves.iter().map(|mv| total(mv.gained) - total(mv.lost)).collect();
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<_> = scores.iter().map(|score| (score - highest).exp()).collect();
    let (all_odds, mut by_worth) = (odds.iter().sum::<f32>(), [0.0; Square::COUNT]);
    for (index, (mv, odds)) in sample.moves.iter().zip(odds).enumerate() {
        let slope = odds / all_odds - if index == 0 { 1.0 } else { 0.0 };
        mv.gained.iter().for_each(|square| by_worth[square.index()] += slope);
        mv.lost.iter().for_each(|square| by_worth[square.index()] -= slope);
    }

    let mut by_sum = [0.0; HIDDEN];
    for (square, slope) in by_worth.into_iter().enumerate() {
        add(&mut gradient[OUTPUTS + square], slope, &units);
        add(&mut by_sum, slope, &rows[OUTPUTS + square]);
    }
    for (slope, unit) in by_sum.iter_mut().zip(units) {
        *slope = if 0.0 < unit && unit < UNIT_LIMIT { *slope } else { 0.0 };
    }
    sample.inputs.iter().for_each(|&input| add(&mut gradient[usize::from(input)], 1.0, &by_sum));
    scores[1..].iter().all(|&score| score < scores[0])
}
