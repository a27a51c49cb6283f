//! The terms that the tables are fitted as.
//!
//! Most codes are rare. So each code's weight is a sum: one term for each of its six pairs of
//! shapes, shared with every code that has that pair, and a term of its own that is held towards 0.
//! A rare code then starts from what its pairs are worth.

use rayon::iter::ParallelIterator;
use rayon::slice::ParallelSlice;

use super::model::Model;
use super::samples::{NO_FEATURE, Sample, has_value};
use crate::eval::{Role, Stance, Weights, features};
use crate::position::{Combo, Shape};
use crate::train::adam::{Stride, Terms};
use crate::train::lessons::Excerpt;
use crate::train::{Learner, Losses};

/// Fixed, so that sums are formed in the same order on any number of threads.
const EXCERPTS_PER_TASK: usize = 12;

const PAIRS: usize = Shape::ALL.len() * Shape::ALL.len();

/// The terms of the score's weights, or of the appeals'. Both are indexed by feature.
struct Part {
    own: Terms,
    shared: Terms,
    features: Vec<usize>,
    /// Each feature, with each shared term that is part of it.
    ties: Vec<(usize, usize)>,
}

impl Part {
    fn new(is_for_score: bool, rate: f32, prior: f32) -> Self {
        let is_fitted =
            |&n: &usize| n != usize::from(NO_FEATURE) && features::is_for_score(n) == is_for_score;
        Self {
            own: Terms::new(vec![0.0; features::COUNT], rate, prior),
            shared: Terms::new(vec![0.0; 4 * PAIRS], rate / 2.0, 0.3),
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

    fn write(&self, Model(model): &mut Model) {
        self.features.iter().for_each(|&n| model[n] = self.own.values[n]);
        self.ties.iter().for_each(|&(n, shared)| model[n] += self.shared.values[shared]);
    }

    fn add_slopes(&mut self, Model(gradient): &Model) {
        self.features.iter().for_each(|&n| self.own.slopes[n] += gradient[n]);
        self.ties.iter().for_each(|&(n, shared)| self.shared.slopes[shared] += gradient[n]);
    }
}

pub(crate) struct TableLearner([Part; 2]);

impl Default for TableLearner {
    fn default() -> Self {
        let (mut scores, mut appeals) =
            (Part::new(true, 0.003, 100.0), Part::new(false, 0.02, 5.0));
        for role in Role::BOTH {
            scores.tie(role as usize, |code| has_value(code).then(|| features::value(code, role)));
            for stance in Stance::BOTH {
                let table = 2 * stance as usize + role as usize;
                appeals.tie(table, |code| Some(features::appeal(code, role, stance)));
            }
        }
        Self([scores, appeals])
    }
}

impl TableLearner {
    fn model(&self) -> Model {
        let mut model = Model::zero();
        self.0.iter().for_each(|part| part.write(&mut model));
        model
    }
}

impl Learner for TableLearner {
    fn learn(&mut self, batch: &[Excerpt], stride: Stride) -> Losses {
        let model = self.model();
        let task = |excerpts: &[Excerpt]| {
            let (mut gradient, mut losses) = (Model::zero(), Losses::default());
            for excerpt in excerpts {
                excerpt.for_each_lesson(
                    |_| Sample::default(),
                    |sample, lesson| {
                        model.learn(sample.describe(lesson), &mut gradient, &mut losses)
                    },
                );
            }
            (gradient, losses)
        };
        let results: Vec<_> = batch.par_chunks(EXCERPTS_PER_TASK).map(task).collect();
        for part in &mut self.0 {
            results.iter().for_each(|(gradient, _)| part.add_slopes(gradient));
            part.own.step(stride);
            part.shared.step(stride);
        }
        results.into_iter().map(|(_, losses)| losses).sum()
    }

    fn weights(&self) -> Weights {
        Weights { tables: self.model().to_tables(), network: None }
    }
}
