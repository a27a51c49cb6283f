//! Adam: gradient descent with steps scaled to each number's usual gradient. Layers may take
//! [`muon`]'s steps instead.

use serde::{Deserialize, Serialize};

use super::muon;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.998;
/// The first steps are shorter, since they would all be of full size, however slight the gradient.
const WARM_UP_STEPS: f32 = 50.0;
const MUON_MOMENTUM: f32 = 0.95;
/// Makes an orthogonal step about as long as Adam's usual one.
const MUON_SCALE: f32 = 0.2;

/// Numbers that learn at the same rate, and are held towards their anchors equally firmly.
pub(crate) struct Parameters {
    pub(super) values: Vec<f32>,
    /// To be filled before each step, which clears them.
    pub(super) grads: Vec<f32>,
    /// The largest step.
    rate: f32,
    /// The loss, over all games, of a value that is 1 from its anchor is half of this.
    prior: f32,
    /// The part of the way to its anchor that a value goes in a step, for each unit of the rate.
    decay: f32,
    anchors: Vec<f32>,
    /// Running means of the gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

/// What changes in [`Parameters`] from step to step.
#[derive(Serialize, Deserialize)]
pub(crate) struct AdamState {
    steps: i32,
    /// The values, means and squares.
    numbers: [Vec<f32>; 3],
}

/// Where a step stands in the whole training.
#[derive(Clone, Copy)]
pub(crate) struct StepScale {
    /// From 1 at the first step to 0 at the last.
    pub(super) rate_factor: f32,
    /// The part of all positions that the gradients are from.
    pub(super) share: f32,
}

impl Parameters {
    /// Held towards 0.
    pub(super) fn new(values: Vec<f32>, rate: f32, prior: f32) -> Self {
        let [grads, anchors, means, squares] = [(); 4].map(|()| vec![0.0; values.len()]);
        Self { values, grads, rate, prior, decay: 0.0, anchors, means, squares, steps: 0 }
    }

    /// Held towards `values`, so that what the games say nothing of is not forgotten.
    pub(super) fn trained(values: Vec<f32>, rate: f32, prior: f32) -> Self {
        Self { anchors: values.clone(), ..Self::new(values, rate, prior) }
    }

    /// With decoupled weight decay, which keeps values from wandering where the loss is flat.
    pub(super) fn decaying(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    pub(super) fn save(&self) -> AdamState {
        let numbers = [&self.values, &self.means, &self.squares].map(Vec::clone);
        AdamState { steps: self.steps, numbers }
    }

    /// False where `state` is for another number of parameters.
    pub(super) fn restore(&mut self, AdamState { steps, numbers }: AdamState) -> bool {
        let fits = numbers.iter().all(|numbers| numbers.len() == self.values.len());
        if fits {
            (self.steps, [self.values, self.means, self.squares]) = (steps, numbers);
        }
        fits
    }

    #[inline(always)]
    pub(super) fn step(&mut self, StepScale { rate_factor, share }: StepScale) {
        self.steps += 1;
        let unbias =
            (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let (rate, pull) = (self.warmth() * rate_factor * self.rate * unbias, share * self.prior);
        let decay = rate_factor * self.rate * self.decay;
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (((value, anchor), grad), (mean, square)) in
            self.values.iter_mut().zip(&self.anchors).zip(&mut self.grads).zip(moments)
        {
            // The tiny gradient keeps an unused term from decaying into slow subnormal numbers.
            let grad = std::mem::take(grad) + pull * (*value - anchor) + 1e-12;
            *mean += (1.0 - MEAN_DECAY) * (grad - *mean);
            *square += (1.0 - SQUARE_DECAY) * (grad * grad + 1e-12 - *square);
            *value -= rate * *mean / (square.sqrt() + 1e-3) + decay * (*value - anchor);
        }
    }

    /// For a matrix with rows of `width`. Only the decay holds it to its anchors, not the prior.
    #[inline(always)]
    pub(super) fn muon_step(&mut self, width: usize, StepScale { rate_factor, .. }: StepScale) {
        self.steps += 1;
        let rate = self.warmth() * rate_factor * self.rate;
        let look_ahead = |(grad, mean): (&mut f32, &mut f32)| {
            *mean = MUON_MOMENTUM * *mean + *grad;
            std::mem::take(grad) + MUON_MOMENTUM * *mean
        };
        let mut step = self.grads.iter_mut().zip(&mut self.means).map(look_ahead).collect();
        muon::orthogonalise(&mut step, width);
        let length = MUON_SCALE * ((step.len() / width).max(width) as f32).sqrt();
        for ((value, anchor), step) in self.values.iter_mut().zip(&self.anchors).zip(step) {
            *value -= rate * (length * step + self.decay * (*value - anchor));
        }
    }

    fn warmth(&self) -> f32 {
        (self.steps as f32 / WARM_UP_STEPS).min(1.0)
    }
}
