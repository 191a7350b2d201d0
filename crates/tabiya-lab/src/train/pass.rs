//! A group of positions on its way through the network, forwards and then backwards.
//!
//! The whole group goes through one tile of weights before the next, so the tile stays in the cache. On the way back the
//! views are grouped by input, so each row of the gradient is written once.

use std::iter;

use tabiya::Position;
use tabiya_eval::training::{BLOCK, CENTIPAWNS, RELATIONS, View, relations};
use tabiya_internal::cpu;

use super::{
    lists::{Lanes, Lists, add_rows},
    model::{BIAS, Model, ROWS, output_row},
    samples::Sample,
};
use crate::adam::loss_and_slope;

/// The positions in a group.
pub(super) const GROUP: usize = 512;

#[derive(Default)]
pub(super) struct Pass {
    /// For each view its inputs. The views of position `n` are `2n`, the mover's, and `2n + 1`.
    inputs: Lists,
    /// For each view its relations. Only the mover's has any.
    relations: Lists,
    /// For each input its views, and the same for each relation.
    views: [Lists; 2],
    /// For each view, its row of output weights.
    output_rows: Vec<usize>,
    /// For each tile and view, the hidden units; on the way back, the slopes of their sums.
    units: Vec<Lanes>,
    /// For each position, the terms of its output.
    terms: Vec<Lanes>,
}

impl Pass {
    fn list_inputs(&mut self, group: &[Sample]) {
        self.inputs.clear();
        self.relations.clear();
        self.output_rows.clear();
        for sample in group {
            let position = Position::from_packed(&sample.board).expect("it was made from one");
            cpu::dispatch(
                #[inline(always)]
                || {
                    for side in [position.turn(), !position.turn()] {
                        let view = View::new(side, position.king(side));
                        let inputs = position.board().iter().map(|(at, it)| view.input(it, at));
                        self.inputs.push(inputs.chain([BIAS]).map(|input| input as u16));
                    }
                    self.relations.push(relations(&position).as_slice().iter().copied());
                    self.relations.push(iter::empty());
                },
            );
            self.output_rows.extend([0, 1].map(|half| output_row(sample.bucket.into(), half)));
        }
    }

    /// The scores of a group, in centipawns for the side to move.
    pub(super) fn forward(&mut self, model: &Model, group: &[Sample]) -> Vec<f32> {
        self.list_inputs(group);
        self.units.resize(model.tiles.len() * 2 * group.len(), [0.0; BLOCK]);
        self.terms.clear();
        self.terms.resize(group.len(), [0.0; BLOCK]);

        for (tile, units) in model.tiles.iter().zip(self.units.chunks_mut(2 * group.len())) {
            cpu::dispatch_wide(
                #[inline(always)]
                || {
                    let lists = self.inputs.iter().zip(self.relations.iter());
                    for (view, ((inputs, relations), units)) in lists.zip(units).enumerate() {
                        let relations = if tile.len() > ROWS { relations } else { &[] };
                        let sums = add_rows([0.0; BLOCK], tile, inputs);
                        let sums = add_rows(sums, &tile[ROWS..], relations);
                        let (weights, terms) =
                            (tile[self.output_rows[view]], &mut self.terms[view / 2]);
                        for lane in 0..BLOCK {
                            units[lane] = sums[lane].clamp(0.0, 1.0);
                            terms[lane] += units[lane] * units[lane] * weights[lane];
                        }
                    }
                },
            );
        }
        let score = |(terms, sample): (&Lanes, &Sample)| {
            (terms.iter().sum::<f32>() + model.output_biases[usize::from(sample.bucket)])
                * CENTIPAWNS as f32
        };
        self.terms.iter().zip(group).map(score).collect()
    }

    /// Adds the slope of a group's loss to `gradient`, and returns the loss.
    pub(super) fn learn(&mut self, model: &Model, group: &[Sample], gradient: &mut Model) -> f64 {
        let (mut slopes, mut total) = (self.forward(model, group), 0.0);
        for (slope, sample) in slopes.iter_mut().zip(group) {
            let (loss, by_score) = loss_and_slope(*slope, sample.target);
            *slope = by_score * CENTIPAWNS as f32;
            total += f64::from(loss);
            gradient.output_biases[usize::from(sample.bucket)] += *slope;
        }
        self.views[0].invert(&self.inputs, ROWS);
        self.views[1].invert(&self.relations, RELATIONS);

        let tiles = model.tiles.iter().zip(&mut gradient.tiles);
        for ((tile, gradient), units) in tiles.zip(self.units.chunks_mut(2 * group.len())) {
            cpu::dispatch_wide(
                #[inline(always)]
                || {
                    for (view, (units, &row)) in units.iter_mut().zip(&self.output_rows).enumerate()
                    {
                        let (slope, weights, hidden) = (slopes[view / 2], tile[row], *units);
                        let by_weights = &mut gradient[row];
                        for lane in 0..BLOCK {
                            by_weights[lane] += slope * hidden[lane] * hidden[lane];
                        }
                        for lane in 0..BLOCK {
                            let unclipped = if hidden[lane] < 1.0 { hidden[lane] } else { 0.0 };
                            units[lane] = 2.0 * slope * weights[lane] * unclipped;
                        }
                    }
                    let (inputs, relations) = gradient.split_at_mut(ROWS);
                    for (rows, views) in [inputs, relations].into_iter().zip(&self.views) {
                        for (row, views) in rows.iter_mut().zip(views.iter()) {
                            if !views.is_empty() {
                                *row = add_rows(*row, units, views);
                            }
                        }
                    }
                },
            );
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use tabiya::eval::Nnue;
    use tabiya_internal::Random;

    use super::*;
    use crate::adam::expectation;

    fn positions() -> [Position; 2] {
        [
            "2kr3r/pp1q1pp1/2n1pn1p/2p5/3P1B2/2P2N1P/PP2QPP1/R4RK1 b - -",
            "8/5pk1/8/2p5/8/7P/r7/1R4K1 w - -",
        ]
        .map(|fen| fen.parse().unwrap())
    }

    #[test]
    fn the_gradient_equals_finite_differences() {
        let model = Model::random(160, &mut Random::new(1));
        let scores = Pass::default().forward(&model, &positions().map(|it| Sample::new(&it, 0.0)));
        let group = [0, 1].map(|n| Sample::new(&positions()[n], expectation(scores[n]) + 0.09));
        let loss =
            |model: &Model| Pass::default().learn(model, &group, &mut Model::zero(160)) as f32;
        let mut gradient = Model::zero(160);
        Pass::default().learn(&model, &group, &mut gradient);

        let mut relations_tried = 0;
        for (part, slopes) in gradient.parts().into_iter().enumerate() {
            let steep = slopes.iter().enumerate().filter(|(_, slope)| slope.abs() > 0.002);
            for (index, slope) in steep.step_by(19) {
                let [below, above] = [-1e-3, 1e-3].map(|step| {
                    let mut moved = model.clone();
                    moved.parts_mut()[part][index] += step;
                    loss(&moved)
                });
                assert!(((above - below) / 2e-3 / slope - 1.0).abs() < 0.05, "{part}, {index}");
                relations_tried += usize::from(index >= ROWS * BLOCK);
            }
        }
        assert!(relations_tried > 10);
    }

    #[test]
    fn the_integers_score_as_the_floats_do() {
        for seed in 0..10 {
            let mut model = Model::random(128, &mut Random::new(seed));
            for tile in &mut model.tiles {
                (ROWS..tile.len()).for_each(|row| tile[row] = tile[row % BIAS]);
            }
            model.round_outputs();
            let floats =
                Pass::default().forward(&model, &positions().map(|it| Sample::new(&it, 0.0)));
            for (position, float) in positions().iter().zip(floats) {
                let integer = Nnue::from_bytes(&model.quantise()).unwrap().score(position).to_raw();
                assert!((float - integer as f32).abs() < 6.0, "{float} against {integer}");
            }
        }
    }
}
