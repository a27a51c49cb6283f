//! The terms that the network is trained as, and a step of its training.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};
use rayon::slice::ParallelSlice;

use super::factorizer::Factorizer;
use super::gradient::Activations;
use super::input::NetworkInput;
use super::model::{BIAS, LINE_WEIGHTS, Model, TO_HIDDEN, TO_SUMMARY, add};
use crate::eval::line_features::LINE_FEATURES;
use crate::eval::network::{HIDDEN, SUMMARY, WIDTH};
use crate::eval::{Evaluator, Tables, VectorPath, Weights};
use crate::position::Shape;
use crate::train::adam::{Parameters, StepScale};
use crate::train::samples::Slice;
use crate::train::{Learner, Losses};

/// Adam's largest step for a new network, and for a trained one, which that would shake up.
const NEW_RATE: f32 = 0.004;
const TRAINED_RATE: f32 = 0.0003;

pub(crate) struct NetworkLearner {
    tables: Box<Tables>,
    factorizer: Factorizer,
    own: Parameters,
    shared: Parameters,
    /// The line weights, the channels' bias and the layers.
    head: Parameters,
    /// Added to the line weights: for each shape of the mover's, then for each of the waiter's.
    by_shape: Parameters,
    /// The sum of the terms.
    model: Model,
    /// One for each thread.
    gradients: Vec<Model>,
}

impl NetworkLearner {
    /// Goes on from the network of `weights`, or from a random one if they have none.
    pub(crate) fn new(weights: Weights, seed: u64) -> Self {
        let factorizer = Factorizer::default();
        let mut shared = vec![0.0; factorizer.term_count * WIDTH];
        let (first, rate, parameters): (_, _, fn(_, _, _) -> _) = match weights.network {
            Some(network) => (Model::from_network(&network), TRAINED_RATE, Parameters::trained),
            None => (random_start(&mut shared, seed), NEW_RATE, Parameters::new),
        };
        let mut learner = Self {
            tables: weights.tables,
            factorizer,
            own: parameters(first[..LINE_WEIGHTS].to_vec(), rate / 2.0, 200.0),
            shared: Parameters::new(shared, rate, 10.0),
            head: parameters(first[LINE_WEIGHTS..].to_vec(), rate, 2.0),
            by_shape: Parameters::new(vec![0.0; 2 * SHAPE_CODES * LINE_FEATURES], rate, 2.0),
            model: Model::zero(),
            gradients: (0..rayon::current_num_threads()).map(|_| Model::zero()).collect(),
        };
        learner.sum_terms();
        learner
    }

    #[cfg(test)]
    pub(super) fn parts(&self) -> (&Model, &[bool]) {
        (&self.model, &self.factorizer.has_stone)
    }

    #[inline(always)]
    fn sum_terms(&mut self) {
        let (rows, head) = self.model.split_at_mut(LINE_WEIGHTS);
        for (window, row) in rows.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            if self.factorizer.has_stone[window] {
                *row = self.own.values.as_chunks().0[window];
                for term in self.factorizer.terms[window] {
                    add(row, &self.shared.values.as_chunks().0[term], 1.0);
                }
            }
        }
        // A cell with no stone in its windows must have no channels.
        self.head.values[BIAS - LINE_WEIGHTS..][..WIDTH]
            .iter_mut()
            .for_each(|bias| *bias = bias.min(0.0));
        head.copy_from_slice(&self.head.values);
        for (weights, pair) in
            head.as_chunks_mut::<LINE_FEATURES>().0.iter_mut().zip(0..Shape::PAIRS)
        {
            for term in shape_terms(pair) {
                add(weights, &self.by_shape.values.as_chunks().0[term], 1.0);
            }
        }
    }

    /// Turns the threads' gradients for the model into those for the terms: `sum_terms`, backwards.
    #[inline(always)]
    fn share_grads(&mut self) {
        for gradient in &mut self.gradients {
            let (rows, head) = gradient.split_at_mut(LINE_WEIGHTS);
            for (sums, grads) in [(&mut self.own.grads, rows), (&mut self.head.grads, head)] {
                sums.iter_mut().zip(grads).for_each(|(sum, grad)| *sum += std::mem::take(grad));
            }
        }
        for (window, grads) in self.own.grads.as_chunks::<WIDTH>().0.iter().enumerate() {
            if self.factorizer.has_stone[window] {
                for term in self.factorizer.terms[window] {
                    add(&mut self.shared.grads.as_chunks_mut().0[term], grads, 1.0);
                }
            }
        }
        for (grads, pair) in
            self.head.grads.as_chunks::<LINE_FEATURES>().0.iter().zip(0..Shape::PAIRS)
        {
            for term in shape_terms(pair) {
                add(&mut self.by_shape.grads.as_chunks_mut().0[term], grads, 1.0);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, scale: StepScale) {
        self.share_grads();
        for parameters in self.all_parameters() {
            parameters.step(scale);
        }
        self.sum_terms();
    }
}

const SHAPE_CODES: usize = Shape::PAIRS.isqrt();

fn shape_terms(pair: usize) -> [usize; 2] {
    [pair / SHAPE_CODES, SHAPE_CODES + pair % SHAPE_CODES]
}

/// The last layers start at 0, so that training starts from the tables' opinion. So do the global
/// features' weights, so that a rule with no games has no effect.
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
    fn learn(&mut self, batch: &[Slice], scale: StepScale) -> Losses {
        let Self { tables, factorizer, model, gradients, .. } = self;
        let path = VectorPath::fastest();
        let task = |(slices, gradient): (&[Slice], &mut Model)| {
            let (mut input, mut activations, mut losses) =
                <(NetworkInput, Activations, Losses)>::default();
            let mut shift = scale.rate_factor.to_bits() as usize;
            for slice in slices {
                slice.for_each_sample(
                    |position| Evaluator::new(position, tables, None, path),
                    |by_tables, sample| {
                        path.run(
                            #[inline(always)]
                            |_| {
                                shift += 1;
                                input.describe(sample, by_tables, &factorizer.has_stone, shift);
                                activations.learn(model, &input, gradient, &mut losses);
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
            |_| self.step(scale),
        );
        losses.into_iter().sum()
    }

    fn all_parameters(&mut self) -> [&mut Parameters; 4] {
        [&mut self.own, &mut self.shared, &mut self.head, &mut self.by_shape]
    }

    fn refresh(&mut self) {
        self.sum_terms();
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
    fn each_term_gets_the_gradient_of_the_numbers_that_it_is_part_of() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut learner = NetworkLearner::new(prior_weights(), 0);
        let is_free = |n: usize| n >= LINE_WEIGHTS || learner.factorizer.has_stone[n / WIDTH];
        // The gradient of a loss that is linear in the model, in a part for each thread.
        let mut whole = Model::zero();
        for n in (0..whole.len()).filter(|&n| is_free(n)) {
            for gradient in &mut learner.gradients {
                gradient[n] = rng.random_range(-1.0..1.0);
                whole[n] += gradient[n];
            }
        }
        let loss = |model: &Model| -> f64 {
            model.iter().zip(whole.iter()).map(|(&x, &grad)| f64::from(x) * f64::from(grad)).sum()
        };

        learner.share_grads();
        for kind in 0..4 {
            let (parameters, mut expected) = (&mut learner.all_parameters()[kind], 0.0);
            for (value, &grad) in parameters.values.iter_mut().zip(&parameters.grads) {
                // Downwards, since the bias cannot rise above 0.
                let nudge = rng.random_range(-1.0..0.0);
                *value += nudge;
                expected += f64::from(nudge * grad);
            }
            let before = loss(&learner.model);
            learner.sum_terms();
            let change = loss(&learner.model) - before;
            assert!(
                (change - expected).abs() < 0.01,
                "parameters {kind}: {change}, not {expected}"
            );
        }
    }
}
