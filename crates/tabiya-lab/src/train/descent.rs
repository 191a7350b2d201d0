//! One step of gradient descent over a batch, on all cores.

use rayon::prelude::*;
use tabiya_internal::cpu;

use super::{
    model::{Model, restrain},
    pass::{GROUP, Pass},
    samples::Sample,
};
use crate::adam::Adam;

pub(super) const BATCH: usize = 16_384;

pub(super) struct Descent {
    /// A batch is split in two whatever the cores, so that runs can be repeated. Each half has a
    /// gradient, which is zero between steps.
    halves: [(Pass, Model); 2],
    /// For each unit of step size.
    decay: f32,
}

impl Descent {
    pub(super) fn new(hidden: usize, decay: f32) -> Descent {
        Descent { halves: std::array::from_fn(|_| (Pass::default(), Model::zero(hidden))), decay }
    }

    /// Returns the batch's loss. Each of the model's parts has its own [`Adam`].
    pub(super) fn step(
        &mut self,
        model: &mut Model,
        adams: &mut [Adam],
        batch: &[Sample],
        rate: f32,
    ) -> f64 {
        let learn = |((pass, gradient), half): (&mut (Pass, Model), &[Sample])| {
            // Among positions with about as many pieces, the lengths of the loops are easier to predict.
            let mut half = half.to_vec();
            half.sort_by_key(|sample| sample.pieces);
            half.chunks(GROUP).map(|group| pass.learn(model, group, gradient)).sum::<f64>()
        };
        let loss = self.halves.par_iter_mut().zip(batch.par_chunks(BATCH / 2)).map(learn).sum();

        let rate = rate * (adams[0].steps as f32 / 100.0 + 0.01).min(1.0);
        let [first, second] = self.halves.each_mut().map(|(_, gradient)| gradient.parts_mut());
        let parts = (model.parts_mut(), adams, first, second).into_par_iter();
        parts.for_each(|(weights, adam, sums, others)| {
            cpu::dispatch_wide(
                #[inline(always)]
                || {
                    for (sum, slope) in sums.iter_mut().zip(others) {
                        *sum += std::mem::take(slope);
                    }
                    adam.step(weights, sums, rate);
                    sums.fill(0.0);
                    restrain(weights.as_chunks_mut().0, rate * self.decay);
                },
            );
        });
        loss
    }
}
