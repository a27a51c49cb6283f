//! How wrong an evaluation is.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::eval::{Score, Uncertainty};

/// The uncertainty takes any score beyond this many logits, a proved one too, for just this.
const DECIDED: f32 = 5.0;

pub(super) fn in_logits(score: i32) -> f32 {
    score as f32 / Score::UNITS_PER_LOGIT as f32
}

/// Cross-entropies in nats and the uncertainty's quantile loss, summed over positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Losses {
    score_sum: f64,
    positions: u64,
    move_sum: f64,
    choices: u64,
    uncertainty_sum: f64,
}

impl Losses {
    /// Counts a static evaluation against the expected result. Returns the loss's gradient for
    /// `logit`.
    #[inline(always)]
    pub(super) fn add_score(&mut self, logit: f32, target: f32) -> f32 {
        let logit = logit.clamp(-30.0, 30.0);
        self.score_sum += f64::from(logit.exp().ln_1p() - target * logit);
        self.positions += 1;
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Counts a static evaluation's uncertainty against what a search found, all in logits. Returns
    /// the loss's gradients for `fall` and by `rise`.
    #[inline(always)]
    pub(super) fn add_uncertainty(
        &mut self,
        static_eval: f32,
        [fall, rise]: [f32; 2],
        searched: Option<f32>,
    ) -> [f32; 2] {
        let Some(searched) = searched.filter(|_| static_eval.abs() < DECIDED) else {
            return [0.0; 2];
        };
        let error = searched.clamp(-DECIDED, DECIDED) - static_eval;
        let usual = in_logits(Uncertainty::USUAL_ERROR);
        [-self.add_excess(-error - usual - fall), -self.add_excess(error - usual - rise)]
    }

    /// Counts by how much a search went beyond a bound that it should pass one time in ten. Returns
    /// the loss's gradient for that `excess`.
    #[inline(always)]
    fn add_excess(&mut self, excess: f32) -> f32 {
        let grad = if excess > 0.0 { 0.9 } else { -0.1 };
        self.uncertainty_sum += f64::from(grad * excess);
        grad
    }

    /// Counts the moves' `logits` against the search's choice, and turns each into its gradient.
    #[inline(always)]
    pub(super) fn add_choice(&mut self, logits: &mut [f32], best: usize) {
        let (top, best_logit) = (logits.iter().copied().fold(f32::MIN, f32::max), logits[best]);
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let total: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|odds| *odds /= total);
        logits[best] -= 1.0;
        self.move_sum += f64::from(total.ln() + top - best_logit);
        self.choices += 1;
    }

    #[cfg(test)]
    pub(super) fn sums(&self) -> [f64; 3] {
        [self.score_sum, self.move_sum, self.uncertainty_sum]
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// For each position.
    pub(crate) fn score(&self) -> f64 {
        self.score_sum / self.positions.max(1) as f64
    }

    /// For each choice of a move.
    pub(crate) fn moves(&self) -> f64 {
        self.move_sum / self.choices.max(1) as f64
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.score_sum += other.score_sum;
        self.positions += other.positions;
        self.move_sum += other.move_sum;
        self.choices += other.choices;
        self.uncertainty_sum += other.uncertainty_sum;
    }
}

impl Sum for Losses {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}
