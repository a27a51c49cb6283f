//! The terms that the tables are fitted as.
//!
//! Most codes are rare. So each code's weight is a sum: one term for each of its six pairs of
//! shapes, shared with every code that has that pair, and a term of its own that is held towards 0.
//! A rare code then starts from what its pairs are worth.

use rayon::iter::ParallelIterator;
use rayon::slice::ParallelSlice;

use super::input::{NO_FEATURE, TableInput, has_value};
use super::model::LinearModel;
use crate::eval::features::Role;
use crate::eval::{Stance, Weights, features};
use crate::position::{Combo, Shape};
use crate::train::adam::{Parameters, StepScale};
use crate::train::samples::Slice;
use crate::train::{Learner, Losses};

/// Fixed, so that sums are formed in the same order on any number of threads.
const SLICES_PER_TASK: usize = 12;

const PAIRS: usize = Shape::ALL.len() * Shape::ALL.len();

/// The terms of the score's weights, or of the policy's. Both are indexed by feature.
struct Head {
    own: Parameters,
    shared: Parameters,
    features: Vec<usize>,
    /// Each feature, with each shared term that is part of it.
    ties: Vec<(usize, usize)>,
}

impl Head {
    fn new(is_for_score: bool, rate: f32, prior: f32) -> Self {
        let is_fitted =
            |&n: &usize| n != usize::from(NO_FEATURE) && features::is_for_score(n) == is_for_score;
        Self {
            own: Parameters::new(vec![0.0; features::COUNT], rate, prior),
            shared: Parameters::new(vec![0.0; 4 * PAIRS], rate / 2.0, 0.3),
            features: (0..features::COUNT).filter(is_fitted).collect(),
            ties: Vec::new(),
        }
    }

    /// Ties the codes of table number `table` to its shared terms.
    fn tie(&mut self, table: usize, feature_of: impl Fn(usize) -> Option<usize>) {
        for (code, shapes) in Combo::shapes_by_code().iter().enumerate() {
            let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
                table * PAIRS + shapes[a] as usize * Shape::ALL.len() + shapes[b] as usize
            });
            self.ties
                .extend(feature_of(code).into_iter().flat_map(|n| pairs.map(|pair| (n, pair))));
        }
    }

    fn write(&self, LinearModel(model): &mut LinearModel) {
        self.features.iter().for_each(|&n| model[n] = self.own.values[n]);
        self.ties.iter().for_each(|&(n, shared)| model[n] += self.shared.values[shared]);
    }

    fn add_grads(&mut self, LinearModel(gradient): &LinearModel) {
        self.features.iter().for_each(|&n| self.own.grads[n] += gradient[n]);
        self.ties.iter().for_each(|&(n, shared)| self.shared.grads[shared] += gradient[n]);
    }
}

pub(crate) struct TableLearner([Head; 2]);

impl Default for TableLearner {
    fn default() -> Self {
        let (mut scores, mut policies) =
            (Head::new(true, 0.003, 100.0), Head::new(false, 0.02, 5.0));
        for role in Role::BOTH {
            scores.tie(role as usize, |code| has_value(code).then(|| features::value(code, role)));
            for stance in Stance::BOTH {
                let table = 2 * stance as usize + role as usize;
                policies.tie(table, |code| Some(features::policy(code, role, stance)));
            }
        }
        Self([scores, policies])
    }
}

impl TableLearner {
    fn model(&self) -> LinearModel {
        let mut model = LinearModel::zero();
        self.0.iter().for_each(|part| part.write(&mut model));
        model
    }
}

impl Learner for TableLearner {
    fn learn(&mut self, batch: &[Slice], scale: StepScale) -> Losses {
        let model = self.model();
        let task = |slices: &[Slice]| {
            let (mut gradient, mut losses) = (LinearModel::zero(), Losses::default());
            for slice in slices {
                slice.for_each_sample(
                    |_| TableInput::default(),
                    |input, sample| model.learn(input.describe(sample), &mut gradient, &mut losses),
                );
            }
            (gradient, losses)
        };
        let results: Vec<_> = batch.par_chunks(SLICES_PER_TASK).map(task).collect();
        for part in &mut self.0 {
            results.iter().for_each(|(gradient, _)| part.add_grads(gradient));
            part.own.step(scale);
            part.shared.step(scale);
        }
        results.into_iter().map(|(_, losses)| losses).sum()
    }

    fn all_parameters(&mut self) -> Vec<&mut Parameters> {
        let [score, policy] = &mut self.0;
        vec![&mut score.own, &mut score.shared, &mut policy.own, &mut policy.shared]
    }

    fn weights(&self) -> Weights {
        Weights { tables: self.model().to_tables(), network: None }
    }
}
