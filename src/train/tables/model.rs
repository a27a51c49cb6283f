//! The tables as real numbers, in logits, with their gradient.

use super::input::{Feature, TableInput};
use crate::eval::{Score, Tables, features};
use crate::train::Losses;

/// One number for each feature.
pub(super) struct LinearModel(pub(super) Vec<f32>);

impl LinearModel {
    pub(super) fn zero() -> Self {
        Self(vec![0.0; features::COUNT])
    }

    pub(super) fn to_tables(&self) -> Box<Tables> {
        let units_per_logit = |feature| match features::is_for_score(feature) {
            true => Score::UNITS_PER_LOGIT as f32 * features::VALUE_PER_SCORE as f32,
            false => features::POLICY_PER_LOGIT,
        };
        Tables::new(|feature| (self.0[feature] * units_per_logit(feature)).round() as i16)
    }

    fn sum(&self, features: &[Feature]) -> f32 {
        features.iter().map(|&feature| self.0[usize::from(feature)]).sum()
    }

    fn add_to_each(&mut self, features: &[Feature], amount: f32) {
        features.iter().for_each(|&feature| self.0[usize::from(feature)] += amount);
    }

    /// Adds the sample's losses to `losses`, and their gradient for each weight to `gradient`.
    pub(super) fn learn(&self, input: &TableInput, gradient: &mut Self, losses: &mut Losses) {
        let logit = self.sum(&input.adding) - self.sum(&input.subtracting);
        let grad = losses.add_score(logit, input.target);
        gradient.add_to_each(&input.adding, grad);
        gradient.add_to_each(&input.subtracting, -grad);

        if let Some(best) = input.best {
            let mut logits: Vec<_> =
                input.moves.iter().map(|features| self.sum(features)).collect();
            losses.add_choice(&mut logits, best);
            for (features, grad) in input.moves.iter().zip(logits) {
                gradient.add_to_each(features, grad);
            }
        }
    }
}
