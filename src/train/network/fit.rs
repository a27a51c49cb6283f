//! How each part of the network starts and learns, and a step of the training.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::iter::{
    IndexedParallelIterator, IntoParallelIterator, IntoParallelRefMutIterator, ParallelIterator,
};
use rayon::slice::ParallelSlice;

use super::factorizer;
use super::gradient::Activations;
use super::input::{Describer, NetworkInput};
use super::model::Model;
use super::part::{Pace, Part};
use crate::eval::inputs::GLOBAL_FEATURES;
use crate::eval::layer::{HIDDEN, SUMMARY};
use crate::eval::threat_net::sizes::*;
use crate::eval::{Network, Tables, VectorPath, Weights};
use crate::train::adam::{Parameters, StepScale};
use crate::train::samples::Slice;
use crate::train::{Learner, Losses};

/// The largest step for a new network, and for a trained one, which that would shake up.
const NEW_RATE: f32 = 0.005;
const TRAINED_RATE: f32 = 0.001;

pub(crate) struct NetworkLearner {
    tables: Box<Tables>,
    /// In the order of the numbers.
    parts: Vec<Part>,
    /// The sum of the terms.
    model: Model,
    /// The same with each matrix transposed, for the way back.
    transposed: Model,
    /// One for each thread.
    gradients: Vec<Model>,
}

impl NetworkLearner {
    /// Goes on from the network of `weights`, or from a random one if they have none of this kind.
    pub(crate) fn new(weights: Weights, seed: u64) -> Self {
        let parts = match &weights.network {
            Some(Network::Threats(network)) => parts(&Model::from_network(network), TRAINED_RATE),
            _ => random_start(parts(&Model::zero(), NEW_RATE), seed),
        };
        let mut learner = Self {
            tables: weights.tables,
            parts,
            model: Model::zero(),
            transposed: Model::zero(),
            gradients: (0..rayon::current_num_threads()).map(|_| Model::zero()).collect(),
        };
        learner.refresh();
        learner
    }

    /// Takes a step if there is one, and sums the terms.
    fn update(&mut self, step: Option<StepScale>) {
        let mut rest = &mut self.model[..];
        let mut split = |part: &Part| rest.split_off_mut(..part.numbers.len()).expect("a part");
        let parts: Vec<_> = self.parts.iter_mut().map(|part| (split(part), part)).collect();
        parts.into_par_iter().with_max_len(1).for_each(|(numbers, part)| {
            VectorPath::fastest().run(
                #[inline(always)]
                |_| {
                    if let Some(scale) = step {
                        part.share_grads(&self.gradients);
                        part.step(scale);
                    }
                    part.sum_terms(numbers);
                },
            );
        });
        self.model.transpose_into(&mut self.transposed);
    }
}

fn parts(first: &Model, rate: f32) -> Vec<Part> {
    let pace = |factor: f32, prior| Pace { rate: factor * rate, prior };
    let plain = [pace(1.0, 2.0); 2];
    let matrices = [pace(0.5, 50.0), pace(1.0, 2.0)];
    let layer = Part::trained_by_muon;
    vec![
        Part::new(WINDOW_ROWS, first, factorizer::windows(), [pace(0.5, 200.0), pace(1.0, 10.0)]),
        Part::new(COMBO_ROWS, first, factorizer::combos(), [pace(0.5, 200.0), pace(0.5, 10.0)]),
        Part::new(STONE, first, factorizer::none(1), plain),
        Part::new(THREAT_MATRICES, first, factorizer::matrices(), matrices),
        Part::new(MOVE_MATRICES, first, factorizer::matrices(), matrices),
        Part::new(THREAT_BIASES, first, factorizer::views(), matrices),
        layer(Part::new(TO_SUMMARY, first, factorizer::none(TO_SUMMARY.rows), plain)),
        layer(Part::new(TO_QUERY, first, factorizer::none(TO_QUERY.rows), plain)),
        layer(Part::new(TO_HIDDEN, first, factorizer::none(TO_HIDDEN.rows), plain)),
        Part::new(TO_VALUES, first, factorizer::none(TO_VALUES.rows), plain),
    ]
}

/// The last layer starts at 0, so that training starts from the tables' score. So do the global
/// features' weights, so that a rule with no games has no effect.
fn random_start(mut parts: Vec<Part>, seed: u64) -> Vec<Part> {
    let [windows, _, stone, for_threats, for_moves, _, to_summary, to_query, to_hidden, _] =
        &mut parts[..]
    else {
        unreachable!("there is a part for each span")
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut scatter =
        |values: &mut [f32], reach: f32| values.fill_with(|| rng.random_range(-reach..reach));
    scatter(&mut windows.shared.values, 0.03);
    scatter(&mut for_threats.shared.values, 0.1);
    scatter(&mut for_moves.shared.values, 0.1);
    scatter(&mut to_summary.own.values[..(INPUTS - GLOBAL_FEATURES) * SUMMARY], 0.1);
    scatter(&mut to_hidden.own.values[..SUMMARY * HIDDEN], 0.3);
    // Most signals start as stopped by an opposing stone, and the others by the side's own.
    for n in 0..HALF {
        stone.own.values[if n % 4 == 0 { n } else { HALF + n }] = -0.5;
    }
    // Half of a move's outputs start as speaking for it, and half against.
    for n in 0..MOVE_OUTPUTS {
        to_query.own.values[SUMMARY * QUERY + WIDTH + n] = if n % 2 == 0 { 0.5 } else { -0.5 };
    }
    parts
}

impl Learner for NetworkLearner {
    fn learn(&mut self, batch: &[Slice], scale: StepScale) -> Losses {
        let Self { tables, model, transposed, gradients, .. } = self;
        gradients.par_iter_mut().for_each(|gradient| gradient.fill(0.0));
        let path = VectorPath::fastest();
        let task = |(slices, gradient): (&[Slice], &mut Model)| {
            let (mut input, mut activations, mut losses) =
                <(NetworkInput, Activations, Losses)>::default();
            let mut draw = scale.rate_factor.to_bits() as usize;
            for slice in slices {
                slice.for_each_sample(
                    |position| Describer::new(position, tables),
                    |describer, sample| {
                        path.run(
                            #[inline(always)]
                            |_| {
                                draw += 1;
                                describer.describe(sample, Some(draw), &mut input);
                                activations.learn(
                                    [model, transposed],
                                    &input,
                                    gradient,
                                    &mut losses,
                                );
                            },
                        );
                    },
                );
            }
            losses
        };
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
        let losses: Vec<_> = shares.zip(gradients.par_iter_mut()).map(task).collect();
        self.update(Some(scale));
        losses.into_iter().sum()
    }

    fn all_parameters(&mut self) -> Vec<&mut Parameters> {
        self.parts.iter_mut().flat_map(|part| [&mut part.own, &mut part.shared]).collect()
    }

    fn refresh(&mut self) {
        self.update(None);
    }

    fn weights(&self) -> Weights {
        Weights { tables: self.tables.clone(), network: Some(self.model.to_network()) }
    }
}
