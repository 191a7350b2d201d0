//! The network's weights in floating point, and their way from and into the engine's integers.

use anyhow::{Result, ensure};
use tabiya_eval::training::{
    BLOCK, INPUTS, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, OUTPUT_UNIT, RELATED_BLOCKS, RELATIONS,
    UNIT, decode, encode,
};
use tabiya_internal::Random;

use super::lists::Lanes;
use crate::adam::Adam;

pub(super) const BUCKETS: usize = 8;
/// The hidden biases are the weights of one more input, which is always on.
pub(super) const BIAS: usize = INPUTS;
/// The rows that every tile has: one for each input, the hidden biases, and two for each output.
/// The first tiles go on with one for each relation.
pub(super) const ROWS: usize = BIAS + 1 + 2 * BUCKETS;

/// The integer for an output of 1.0.
const WHOLE_OUTPUT: f32 = (UNIT * UNIT * OUTPUT_UNIT) as f32;

/// The parameters, or a gradient of the same shape.
#[derive(Clone)]
pub(super) struct Model {
    /// For each block of hidden units, all its weights.
    pub(super) tiles: Vec<Vec<Lanes>>,
    pub(super) output_biases: [f32; BUCKETS],
}

impl Model {
    pub(super) fn zero(hidden: usize) -> Model {
        let tile =
            |index| vec![[0.0; BLOCK]; ROWS + RELATIONS * usize::from(index < RELATED_BLOCKS)];
        Model { tiles: (0..hidden / BLOCK).map(tile).collect(), output_biases: [0.0; BUCKETS] }
    }

    pub(super) fn random(hidden: usize, random: &mut Random) -> Model {
        let mut model = Model::zero(hidden);
        for tile in &mut model.tiles {
            for (row, weights) in tile[..ROWS].iter_mut().enumerate() {
                let spread = if row < BIAS { 0.08 } else { (1.5 / hidden as f32).sqrt() };
                weights.fill_with(|| spread * (2.0 * random.fraction() as f32 - 1.0));
            }
            tile[BIAS].fill(0.1);
        }
        model
    }

    /// The network in this file. Units that `hidden` adds to it begin with no say in the output.
    pub(super) fn from_network(bytes: &[u8], hidden: usize, random: &mut Random) -> Result<Model> {
        let (found, weights, biases) = decode(bytes)?;
        ensure!(found <= hidden, "it has {found} hidden units, which is more than {hidden}");
        ensure!(biases.len() == BUCKETS, "it has {} outputs, and not {BUCKETS}", biases.len());
        let mut model = Model::random(hidden, random);
        model.tiles.iter_mut().for_each(|tile| tile[output_row(0, 0)..].fill([0.0; BLOCK]));
        for ((tile, row), weights) in file_order(found / BLOCK).zip(weights.as_chunks().0) {
            model.tiles[tile][row] = weights.map(|weight| f32::from(weight) / quantum(row).0);
        }
        for (value, bias) in model.output_biases.iter_mut().zip(biases) {
            *value = bias as f32 / WHOLE_OUTPUT;
        }
        Ok(model)
    }

    /// Every parameter, in runs: the tiles, and then the output biases.
    pub(super) fn parts(&self) -> Vec<&[f32]> {
        self.tiles.iter().map(|tile| tile.as_flattened()).chain([&self.output_biases[..]]).collect()
    }

    pub(super) fn parts_mut(&mut self) -> Vec<&mut [f32]> {
        let tiles = self.tiles.iter_mut().map(|tile| tile.as_flattened_mut());
        tiles.chain([&mut self.output_biases[..]]).collect()
    }

    /// Rounds the output weights as the file will. They have so few steps that this changes the scores, so
    /// the other weights should have time to make up for it.
    pub(super) fn round_outputs(&mut self) {
        for tile in &mut self.tiles {
            for weight in tile[output_row(0, 0)..ROWS].as_flattened_mut() {
                *weight = (*weight * OUTPUT_UNIT as f32).round() / OUTPUT_UNIT as f32;
            }
        }
    }

    /// Rounds each block of input weights to a coarser step the less it matters, which makes the file
    /// smaller. How much it matters is the mean square of its slopes, which Adam has kept.
    pub(super) fn coarsen(&mut self, adams: &[Adam], coarseness: f32) {
        let mean = |squares: &[f32]| squares.iter().sum::<f32>() / squares.len() as f32;
        for (tile, adam) in self.tiles.iter_mut().zip(adams) {
            for (row, (weights, squares)) in
                tile.iter_mut().zip(adam.squares.chunks(BLOCK)).enumerate()
            {
                if !(BIAS..ROWS).contains(&row) {
                    let shift = (coarseness / mean(squares).sqrt()).log2().round().clamp(0.0, 6.0);
                    let (step, limit) = (shift.exp2(), f32::from(MAX_INPUT_WEIGHT));
                    let most = (limit / step).floor();
                    let steps =
                        |weight: f32| (weight * UNIT as f32 / step).round().clamp(-most, most);
                    *weights = weights.map(|weight| steps(weight) * step / UNIT as f32);
                }
            }
        }
    }

    /// The file that the engine reads.
    pub(super) fn quantise(&self) -> Vec<u8> {
        let round = |(tile, row): (usize, usize)| {
            self.tiles[tile][row].map(|weight| (weight * quantum(row).0).round() as i16)
        };
        let weights: Vec<_> = file_order(self.tiles.len()).flat_map(round).collect();
        let biases = self.output_biases.map(|bias| (bias * WHOLE_OUTPUT).round() as i32);
        encode(BLOCK * self.tiles.len(), &weights, &biases)
    }
}

/// The tile and the row of each block of weights in a file.
fn file_order(tiles: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..ROWS + RELATIONS).flat_map(move |row| {
        (0..if row < ROWS { tiles } else { RELATED_BLOCKS }).map(move |tile| (tile, row))
    })
}

/// Shrinks a tile's weights by `decay`, and keeps them within what the integers can hold.
#[inline(always)]
pub(super) fn restrain(tile: &mut [Lanes], decay: f32) {
    for (row, weights) in tile.iter_mut().enumerate() {
        let (unit, limit) = quantum(row);
        let limit = f32::from(limit) / unit;
        for weight in weights {
            let shrunk = (*weight * (1.0 - decay)).max(-limit).min(limit);
            *weight = if shrunk.abs() < 1e-12 { 0.0 } else { shrunk };
        }
    }
}

/// The integer for a weight of 1.0 in this row, and the largest that is allowed.
#[inline(always)]
fn quantum(row: usize) -> (f32, i16) {
    if (output_row(0, 0)..ROWS).contains(&row) {
        (OUTPUT_UNIT as f32, MAX_OUTPUT_WEIGHT)
    } else {
        (UNIT as f32, MAX_INPUT_WEIGHT)
    }
}

#[inline(always)]
pub(super) fn output_row(bucket: usize, half: usize) -> usize {
    BIAS + 1 + 2 * bucket + half
}

#[cfg(test)]
mod tests {
    use tabiya::{Position, eval::Nnue};

    use super::*;

    #[test]
    fn a_network_that_is_read_and_widened_scores_as_before() {
        let bytes = Model::random(128, &mut Random::new(1)).quantise();
        let [same, wider] = [128, 160].map(|hidden| {
            Model::from_network(&bytes, hidden, &mut Random::new(2)).unwrap().quantise()
        });
        assert_eq!(same, bytes);
        let position = Position::from_fen("8/5pk1/8/2p5/8/7P/r7/1R4K1 w - -").unwrap();
        let score = |bytes| Nnue::from_bytes(bytes).unwrap().score(&position);
        assert_eq!(score(&wider), score(&bytes));
    }
}
