//! Gradient descent with Adam, and the loss that both evaluators are fitted by.

use tabiya_eval::training::LOGISTIC_SCALE;

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

/// Running averages of each parameter's gradient and of its square.
#[derive(Clone)]
pub(crate) struct Adam {
    pub(crate) means: Vec<f32>,
    pub(crate) squares: Vec<f32>,
    pub(crate) steps: u32,
}

impl Adam {
    pub(crate) fn new(len: usize) -> Adam {
        Adam { means: vec![0.0; len], squares: vec![0.0; len], steps: 0 }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let warm = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let rate = rate * warm(SMOOTHING).sqrt() / warm(MOMENTUM);
        let state = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, &slope), (mean, square)) in parameters.iter_mut().zip(gradient).zip(state)
        {
            // The tiny terms keep unused parameters from decaying into slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-25;
            *square = SMOOTHING * *square + (1.0 - SMOOTHING) * slope * slope + 1e-25;
            *parameter -= rate * *mean / (square.sqrt() + 1e-10);
        }
    }
}

/// The learning rate after this share of a run: half a cosine, from `peak` to a fiftieth of it.
pub(crate) fn rate_at(peak: f32, share: f32) -> f32 {
    peak * (0.02 + 0.49 * (1.0 + (std::f32::consts::PI * share).cos()))
}

/// The share of the points that a score promises.
#[inline]
pub(crate) fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / LOGISTIC_SCALE).exp())
}

/// The squared error of a score against a target expectation, and its slope by the score.
#[inline]
pub(crate) fn loss_and_slope(centipawns: f32, target: f32) -> (f32, f32) {
    let expected = expectation(centipawns);
    let error = expected - target;
    (error * error, 2.0 * error * expected * (1.0 - expected) / LOGISTIC_SCALE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descent_finds_the_score_of_a_known_expectation() {
        let (mut score, mut adam) = ([0.0], Adam::new(1));
        for step in 0..2_000 {
            let (_, slope) = loss_and_slope(score[0], 0.75);
            adam.step(&mut score, &[slope], rate_at(2.0, step as f32 / 2_000.0));
        }
        assert!((score[0] - LOGISTIC_SCALE * 3_f32.ln()).abs() < 1.0, "{score:?}");
    }
}
