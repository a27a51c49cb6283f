//! One span of the network's numbers, as the terms that it is trained as.

use std::ops::Range;

use super::factorizer::Sharing;
use super::model::{Model, limit, unit};
use crate::eval::threat_net::sizes::Span;
use crate::train::adam::{Parameters, StepScale};

/// Without it the terms wander until sums leave the range of the engine's integers.
const DECAY: f32 = 0.05;

pub(super) struct Part {
    pub(super) numbers: Range<usize>,
    width: usize,
    sharing: Sharing,
    pub(super) own: Parameters,
    pub(super) shared: Parameters,
    is_layer: bool,
}

/// How fast some terms learn, and how firmly they are held: see [`Parameters`].
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) rate: f32,
    pub(super) prior: f32,
}

impl Part {
    /// Its own terms start as the span of `first`, and are held towards that.
    pub(super) fn new<const N: usize>(
        span: Span<N>,
        first: &Model,
        sharing: Sharing,
        [own, shared]: [Pace; 2],
    ) -> Self {
        let terms = sharing.iter().flatten().flatten().max().map_or(0, |last| last + 1);
        Self {
            numbers: span.start..span.end(),
            width: N,
            sharing,
            own: Parameters::trained(first[span.start..span.end()].to_vec(), own.rate, own.prior)
                .decaying(DECAY),
            shared: Parameters::new(vec![0.0; terms * N], shared.rate, shared.prior)
                .decaying(DECAY),
            is_layer: false,
        }
    }

    /// For a fully connected layer, which learns far faster so than by Adam.
    pub(super) fn trained_by_muon(self) -> Self {
        Self { is_layer: true, ..self }
    }

    /// Fills in this part's `numbers`, rounded as the engine will have them.
    #[inline(always)]
    pub(super) fn sum_terms(&self, numbers: &mut [f32]) {
        let rows = numbers.chunks_mut(self.width).zip(self.own.values.chunks(self.width));
        for ((row, own), terms) in rows.zip(&self.sharing) {
            let Some(terms) = terms else { continue };
            row.copy_from_slice(own);
            for term in terms {
                add_slice(row, &self.shared.values[term * self.width..]);
            }
        }
        let (unit, limit) = (unit(self.numbers.start), limit(self.numbers.start));
        for number in numbers {
            *number = (*number * unit).round_ties_even().clamp(-limit, limit) / unit;
        }
    }

    /// Turns the threads' `gradients` into those for the terms. They pass straight through the
    /// rounding.
    #[inline(always)]
    pub(super) fn share_grads(&mut self, gradients: &[Model]) {
        for gradient in gradients {
            add_slice(&mut self.own.grads, &gradient[self.numbers.clone()]);
        }
        for (grads, terms) in self.own.grads.chunks_mut(self.width).zip(&self.sharing) {
            let Some(terms) = terms else {
                grads.fill(0.0);
                continue;
            };
            for term in terms {
                add_slice(&mut self.shared.grads[term * self.width..], grads);
            }
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, scale: StepScale) {
        match self.is_layer {
            true => self.own.muon_step(self.width, scale),
            false => self.own.step(scale),
        }
        self.shared.step(scale);
    }
}

/// As far as the shorter goes.
#[inline(always)]
fn add_slice(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::eval::threat_net::sizes::COMBO_ROWS;
    use crate::train::network::factorizer;

    #[test]
    fn each_term_gets_the_gradient_of_the_numbers_that_it_is_part_of() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let pace = Pace { rate: 0.0, prior: 0.0 };
        let mut part = Part::new(COMBO_ROWS, &Model::zero(), factorizer::combos(), [pace; 2]);
        // The gradient of a loss that is linear in the model, in a share for each thread.
        let mut gradients = [Model::zero(), Model::zero()];
        gradients.iter_mut().for_each(|share| share.fill_with(|| rng.random_range(-1.0..1.0)));
        part.share_grads(&gradients);

        let mut expected = 0.0;
        for terms in [&mut part.own, &mut part.shared] {
            for (value, &grad) in terms.values.iter_mut().zip(&terms.grads) {
                // Whole steps, which rounding leaves alone.
                *value = f32::from(rng.random_range(-20..20_i8)) / unit(COMBO_ROWS.start);
                expected += f64::from(*value * grad);
            }
        }
        let mut model = Model::zero();
        part.sum_terms(&mut model[part.numbers.clone()]);
        let loss = |n: usize| f64::from(model[n] * (gradients[0][n] + gradients[1][n]));
        let loss: f64 = part.numbers.map(loss).sum();
        assert!(expected.abs() > 1.0 && (loss - expected).abs() < 0.01, "{loss}, not {expected}");
    }
}
