//! The network in floating point: forwards, backwards, and into the engine's integers.

use anyhow::{Result, ensure};
use tabiya::{Color, PackedBoard, Square};
use tabiya_eval::training::{
    BLOCK, CENTIPAWNS, INPUTS, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, OUTPUT_UNIT, UNIT, View,
    bucket, decode, encode,
};
use tabiya_internal::{Random, cpu};

use crate::adam::loss_and_slope;

const BUCKETS: usize = 8;
/// The rows of weights: one for each input, the hidden biases, and two for each output.
const ROWS: usize = INPUTS + 1 + 2 * BUCKETS;

/// The integer for an output of 1.0.
const WHOLE_OUTPUT: f32 = (UNIT * UNIT * OUTPUT_UNIT) as f32;

/// Units are summed this many at a time, which fits the registers.
type Lanes = [f32; BLOCK];

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) board: PackedBoard,
    /// The expectation to fit, for the side to move.
    pub(super) target: f32,
}

/// The parameters, or a gradient of the same shape: the rows, and then the output biases.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) hidden: usize,
    pub(super) values: Vec<f32>,
}

/// One position on its way through the network.
pub(super) struct Pass {
    /// Where the rows of the bias and the active inputs start, for the mover and the opponent.
    inputs: [Vec<usize>; 2],
    units: [Vec<Lanes>; 2],
    scratch: Vec<Lanes>,
    bucket: usize,
}

impl Model {
    pub(super) fn zero(hidden: usize) -> Model {
        Model { hidden, values: vec![0.0; ROWS * hidden + BLOCK] }
    }

    pub(super) fn random(hidden: usize, random: &mut Random) -> Model {
        let mut model = Model::zero(hidden);
        for (row, weights) in model.values.chunks_exact_mut(hidden).take(ROWS).enumerate() {
            let spread = if row <= INPUTS { 0.08 } else { (1.5 / hidden as f32).sqrt() };
            weights.fill_with(|| spread * (2.0 * random.fraction() as f32 - 1.0));
        }
        model.values[INPUTS * hidden..][..hidden].fill(0.1);
        model
    }

    /// The network in this file. Units that `hidden` adds to it begin with no say in the output.
    pub(super) fn from_network(bytes: &[u8], hidden: usize, random: &mut Random) -> Result<Model> {
        let (found, rows, biases) = decode(bytes)?;
        ensure!(found <= hidden, "it has {found} hidden units, which is more than {hidden}");
        ensure!(biases.len() == BUCKETS, "it has {} outputs, and not {BUCKETS}", biases.len());
        let mut model = Model::random(hidden, random);
        model.values[output_row(0, 0) * hidden..].fill(0.0);
        for (row, weights) in rows.chunks(found).enumerate() {
            for (value, &weight) in model.values[row * hidden..].iter_mut().zip(weights) {
                *value = f32::from(weight) / quantum(row).0;
            }
        }
        for (value, bias) in model.values[ROWS * hidden..].iter_mut().zip(biases) {
            *value = bias as f32 / WHOLE_OUTPUT;
        }
        Ok(model)
    }

    pub(super) fn pass(&self) -> Pass {
        let units = vec![[0.0; BLOCK]; self.hidden / BLOCK];
        Pass {
            inputs: Default::default(),
            units: [units.clone(), units.clone()],
            scratch: units,
            bucket: 0,
        }
    }

    /// The score in centipawns for the side to move.
    #[inline(always)]
    pub(super) fn forward(&self, board: &PackedBoard, pass: &mut Pass) -> f32 {
        let setup = board.to_setup();
        let (blocks, width) = (self.values.as_chunks::<BLOCK>().0, self.hidden / BLOCK);
        pass.bucket = bucket(&setup.board, BUCKETS);
        let mut output = [0.0; 8];
        for (half, side) in [setup.turn, !setup.turn].into_iter().enumerate() {
            let view = View::new(side, king(&setup.board, side));
            pass.inputs[half].clear();
            pass.inputs[half].push(INPUTS * width);
            for (square, piece) in setup.board.iter() {
                pass.inputs[half].push(view.input(piece, square) * width);
            }
            gather(blocks, &pass.inputs[half], &mut pass.units[half]);
            let units = pass.units[half].as_flattened_mut();
            let weights = &self.values[output_row(pass.bucket, half) * self.hidden..];
            for ((unit, weight), term) in
                units.iter_mut().zip(weights).zip(pass.scratch.as_flattened_mut())
            {
                *unit = unit.clamp(0.0, 1.0);
                *term = *unit * *unit * weight;
            }
            for terms in pass.scratch.as_flattened().as_chunks::<8>().0 {
                output = std::array::from_fn(|lane| output[lane] + terms[lane]);
            }
        }
        (output.iter().sum::<f32>() + self.values[ROWS * self.hidden + pass.bucket])
            * CENTIPAWNS as f32
    }

    /// Adds the slope of one sample's loss to `gradient`, and returns the loss.
    #[inline(always)]
    pub(super) fn learn(&self, sample: &Sample, pass: &mut Pass, gradient: &mut Model) -> f32 {
        let (loss, slope) = loss_and_slope(self.forward(&sample.board, pass), sample.target);
        let slope = slope * CENTIPAWNS as f32;
        gradient.values[ROWS * self.hidden + pass.bucket] += slope;

        for half in 0..2 {
            let start = output_row(pass.bucket, half) * self.hidden;
            let units = pass.units[half].as_flattened();
            for (by_weight, unit) in gradient.values[start..].iter_mut().zip(units) {
                *by_weight += slope * unit * unit;
            }
            let by_sums = pass.scratch.as_flattened_mut().iter_mut();
            for ((by_sum, &unit), weight) in by_sums.zip(units).zip(&self.values[start..]) {
                *by_sum = 2.0 * slope * weight * if unit < 1.0 { unit } else { 0.0 };
            }
            scatter(gradient.values.as_chunks_mut().0, &pass.inputs[half], &pass.scratch);
        }
        loss
    }

    /// Shrinks the weights by `decay`, and keeps them within what the integers can hold.
    #[inline(always)]
    pub(super) fn restrain(&mut self, decay: f32) {
        for (row, weights) in self.values.chunks_exact_mut(self.hidden).take(ROWS).enumerate() {
            let (unit, limit) = quantum(row);
            let limit = f32::from(limit) / unit;
            for weight in weights {
                let shrunk = (*weight * (1.0 - decay)).clamp(-limit, limit);
                *weight = if shrunk.abs() < 1e-12 { 0.0 } else { shrunk };
            }
        }
    }

    /// The file that the engine reads.
    pub(super) fn quantise(&self) -> Vec<u8> {
        let (rows, biases) = self.values.split_at(ROWS * self.hidden);
        let round = |(index, weight): (usize, &f32)| {
            (weight * quantum(index / self.hidden).0).round() as i16
        };
        let rows: Vec<_> = rows.iter().enumerate().map(round).collect();
        let biases: Vec<_> =
            biases[..BUCKETS].iter().map(|bias| (bias * WHOLE_OUTPUT).round() as i32).collect();
        encode(self.hidden, &rows, &biases)
    }
}

/// The integer for a weight of 1.0 in this row, and the largest that is allowed.
#[inline(always)]
fn quantum(row: usize) -> (f32, i16) {
    if row <= INPUTS {
        (UNIT as f32, MAX_INPUT_WEIGHT)
    } else {
        (OUTPUT_UNIT as f32, MAX_OUTPUT_WEIGHT)
    }
}

#[inline(always)]
fn output_row(bucket: usize, half: usize) -> usize {
    INPUTS + 1 + 2 * bucket + half
}

#[inline(always)]
fn king(board: &tabiya::Board, side: Color) -> Square {
    board.king(side).unwrap_or(Square::E1)
}

/// Sums the rows that start at `rows`. Compiled by itself, it keeps each block in registers.
#[inline(never)]
fn gather(blocks: &[Lanes], rows: &[usize], sums: &mut [Lanes]) {
    cpu::dispatch_wide(
        #[inline(always)]
        || {
            for (block, sums) in sums.iter_mut().enumerate() {
                let mut total = [0.0; BLOCK];
                for row in rows {
                    total = plus(total, blocks[row + block]);
                }
                *sums = total;
            }
        },
    );
}

/// Adds `terms` to each of the rows that start at `rows`.
#[inline(never)]
fn scatter(blocks: &mut [Lanes], rows: &[usize], terms: &[Lanes]) {
    cpu::dispatch_wide(
        #[inline(always)]
        || {
            for &row in rows {
                for (sums, &terms) in blocks[row..].iter_mut().zip(terms) {
                    *sums = plus(*sums, terms);
                }
            }
        },
    );
}

#[inline(always)]
fn plus(a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane] + b[lane])
}

#[cfg(test)]
mod tests {
    use tabiya::{Position, eval::Nnue};

    use super::*;

    fn position() -> Position {
        "2kr3r/pp1q1pp1/2n1pn1p/2p5/3P1B2/2P2N1P/PP2QPP1/R4RK1 b - -".parse().unwrap()
    }

    #[test]
    fn the_gradient_equals_finite_differences() {
        let model = Model::random(32, &mut Random::new(1));
        let sample = Sample { board: position().to_packed(), target: 0.9 };
        let loss = |model: &Model| model.learn(&sample, &mut model.pass(), &mut Model::zero(32));
        let mut gradient = Model::zero(32);
        model.learn(&sample, &mut model.pass(), &mut gradient);

        let steep = gradient.values.iter().enumerate().filter(|(_, slope)| slope.abs() > 0.01);
        assert!(steep.clone().count() > 100);
        for (index, slope) in steep {
            let [below, above] = [-1e-3, 1e-3].map(|step| {
                let mut moved = model.clone();
                moved.values[index] += step;
                loss(&moved)
            });
            assert!(((above - below) / 2e-3 / slope - 1.0).abs() < 0.05, "parameter {index}");
        }
    }

    #[test]
    fn a_network_that_is_read_and_widened_scores_as_before() {
        let bytes = Model::random(32, &mut Random::new(1)).quantise();
        let [same, wider] = [32, 96].map(|hidden| {
            Model::from_network(&bytes, hidden, &mut Random::new(2)).unwrap().quantise()
        });
        assert_eq!(same, bytes);
        let score = |bytes| Nnue::from_bytes(bytes).unwrap().score(&position());
        assert_eq!(score(&wider), score(&bytes));
    }

    #[test]
    fn the_integers_score_as_the_floats_do() {
        for seed in 0..10 {
            let model = Model::random(64, &mut Random::new(seed));
            let float = model.forward(&position().to_packed(), &mut model.pass());
            let integer = Nnue::from_bytes(&model.quantise()).unwrap().score(&position()).to_raw();
            assert!((float - integer as f32).abs() < 6.0, "{float} against {integer}");
        }
    }
}
