//! The terms that the network is trained as, and a step of its training.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};
use rayon::slice::ParallelSlice;

use super::gradient::Scratch;
use super::model::{BIAS, HEARING, Model, TO_HIDDEN, TO_SUMMARY, add};
use super::samples::Sample;
use super::sharing::Sharing;
use crate::eval::network::{HIDDEN, SUMMARY, WIDTH};
use crate::eval::signals::SIGNALS;
use crate::eval::{Evaluator, Tables, VectorPath, Weights};
use crate::position::Shape;
use crate::train::adam::{Stride, Terms};
use crate::train::lessons::Excerpt;
use crate::train::{Learner, Losses};

/// Adam's largest step for a new network, and for a trained one, which that would shake up.
const NEW_RATE: f32 = 0.004;
const TRAINED_RATE: f32 = 0.0003;

pub(crate) struct NetworkLearner {
    tables: Box<Tables>,
    sharing: Sharing,
    own: Terms,
    shared: Terms,
    /// The hearing, the lanes' bias and the layers.
    head: Terms,
    /// Added to the hearing: for each shape of the mover's, then for each of the waiter's.
    by_shape: Terms,
    /// The sum of the terms.
    model: Model,
    /// One for each thread.
    gradients: Vec<Model>,
}

impl NetworkLearner {
    /// Goes on from the network of `weights`, or from a random one if they have none.
    pub(crate) fn new(weights: Weights, seed: u64) -> Self {
        let sharing = Sharing::default();
        let mut shared = vec![0.0; sharing.term_count * WIDTH];
        let (first, rate, terms): (_, _, fn(_, _, _) -> _) = match weights.network {
            Some(network) => (Model::from_network(&network), TRAINED_RATE, Terms::trained),
            None => (random_start(&mut shared, seed), NEW_RATE, Terms::new),
        };
        let mut learner = Self {
            tables: weights.tables,
            sharing,
            own: terms(first[..HEARING].to_vec(), rate / 2.0, 200.0),
            shared: Terms::new(shared, rate, 10.0),
            head: terms(first[HEARING..].to_vec(), rate, 2.0),
            by_shape: Terms::new(vec![0.0; 2 * SHAPE_CODES * SIGNALS], rate, 2.0),
            model: Model::zero(),
            gradients: (0..rayon::current_num_threads()).map(|_| Model::zero()).collect(),
        };
        learner.sum_terms();
        learner
    }

    #[cfg(test)]
    pub(super) fn parts(&self) -> (&Model, &[bool]) {
        (&self.model, &self.sharing.has_stone)
    }

    #[inline(always)]
    fn sum_terms(&mut self) {
        let (rows, head) = self.model.split_at_mut(HEARING);
        for (window, row) in rows.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            if self.sharing.has_stone[window] {
                *row = self.own.values.as_chunks().0[window];
                for term in self.sharing.terms[window] {
                    add(row, &self.shared.values.as_chunks().0[term], 1.0);
                }
            }
        }
        // A cell with no stone in sight must have no lanes.
        self.head.values[BIAS - HEARING..][..WIDTH]
            .iter_mut()
            .for_each(|bias| *bias = bias.min(0.0));
        head.copy_from_slice(&self.head.values);
        for (weights, pair) in head.as_chunks_mut::<SIGNALS>().0.iter_mut().zip(0..Shape::PAIRS) {
            for term in shape_terms(pair) {
                add(weights, &self.by_shape.values.as_chunks().0[term], 1.0);
            }
        }
    }

    /// Turns the threads' slopes by the model into slopes by the terms: `sum_terms`, backwards.
    #[inline(always)]
    fn share_slopes(&mut self) {
        for gradient in &mut self.gradients {
            let (rows, head) = gradient.split_at_mut(HEARING);
            for (sums, slopes) in [(&mut self.own.slopes, rows), (&mut self.head.slopes, head)] {
                sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += std::mem::take(slope));
            }
        }
        for (window, slopes) in self.own.slopes.as_chunks::<WIDTH>().0.iter().enumerate() {
            if self.sharing.has_stone[window] {
                for term in self.sharing.terms[window] {
                    add(&mut self.shared.slopes.as_chunks_mut().0[term], slopes, 1.0);
                }
            }
        }
        for (slopes, pair) in self.head.slopes.as_chunks::<SIGNALS>().0.iter().zip(0..Shape::PAIRS)
        {
            for term in shape_terms(pair) {
                add(&mut self.by_shape.slopes.as_chunks_mut().0[term], slopes, 1.0);
            }
        }
    }

    fn all_terms(&mut self) -> [&mut Terms; 4] {
        [&mut self.own, &mut self.shared, &mut self.head, &mut self.by_shape]
    }

    #[inline(always)]
    fn step(&mut self, stride: Stride) {
        self.share_slopes();
        for terms in self.all_terms() {
            terms.step(stride);
        }
        self.sum_terms();
    }
}

const SHAPE_CODES: usize = Shape::PAIRS.isqrt();

fn shape_terms(pair: usize) -> [usize; 2] {
    [pair / SHAPE_CODES, SHAPE_CODES + pair % SHAPE_CODES]
}

/// The last layers start at 0, so that training starts from the tables' opinion. So do the facts'
/// weights, so that a rule with no games has no effect.
fn random_start(shared: &mut [f32], seed: u64) -> Model {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut model = Model::zero();
    let mut scatter =
        |values: &mut [f32], reach: f32| values.fill_with(|| rng.random_range(-reach..reach));
    scatter(shared, 0.03);
    scatter(&mut model[TO_SUMMARY.start..][..2 * WIDTH * SUMMARY], 0.15);
    scatter(&mut model[TO_HIDDEN.start..][..SUMMARY * HIDDEN], 0.3);
    model
}

impl Learner for NetworkLearner {
    fn learn(&mut self, batch: &[Excerpt], stride: Stride) -> Losses {
        let Self { tables, sharing, model, gradients, .. } = self;
        let path = VectorPath::fastest();
        let task = |(excerpts, gradient): (&[Excerpt], &mut Model)| {
            let (mut sample, mut scratch, mut losses) = <(Sample, Scratch, Losses)>::default();
            let mut shift = stride.pace.to_bits() as usize;
            for excerpt in excerpts {
                excerpt.for_each_lesson(
                    |position| Evaluator::new(position, tables, None, path),
                    |by_tables, lesson| {
                        path.run(
                            #[inline(always)]
                            |_| {
                                shift += 1;
                                sample.describe(lesson, by_tables, &sharing.has_stone, shift);
                                scratch.learn(model, &sample, gradient, &mut losses);
                            },
                        );
                    },
                );
            }
            losses
        };
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
        let losses: Vec<_> = shares.zip(gradients.par_iter_mut()).map(task).collect();
        path.run(
            #[inline(always)]
            |_| self.step(stride),
        );
        losses.into_iter().sum()
    }

    fn weights(&self) -> Weights {
        Weights { tables: self.tables.clone(), network: Some(self.model.to_network()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::prior_weights;

    #[test]
    fn each_term_gets_the_slope_of_the_numbers_that_it_is_part_of() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut learner = NetworkLearner::new(prior_weights(), 0);
        let is_free = |n: usize| n >= HEARING || learner.sharing.has_stone[n / WIDTH];
        // The gradient of a loss that is linear in the model, in a part for each thread.
        let mut whole = Model::zero();
        for n in (0..whole.len()).filter(|&n| is_free(n)) {
            for gradient in &mut learner.gradients {
                gradient[n] = rng.random_range(-1.0..1.0);
                whole[n] += gradient[n];
            }
        }
        let loss = |model: &Model| -> f64 {
            model.iter().zip(whole.iter()).map(|(&x, &slope)| f64::from(x) * f64::from(slope)).sum()
        };

        learner.share_slopes();
        for kind in 0..4 {
            let (terms, mut expected) = (&mut learner.all_terms()[kind], 0.0);
            for (value, &slope) in terms.values.iter_mut().zip(&terms.slopes) {
                // Downwards, since the bias cannot rise above 0.
                let nudge = rng.random_range(-1.0..0.0);
                *value += nudge;
                expected += f64::from(nudge * slope);
            }
            let before = loss(&learner.model);
            learner.sum_terms();
            let change = loss(&learner.model) - before;
            assert!((change - expected).abs() < 0.01, "terms {kind}: {change}, not {expected}");
        }
    }
}
