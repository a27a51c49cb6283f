//! The sequential probability ratio test, in its generalised form on game pairs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Pairs, expected_score};

/// Is the first player `elo0` ahead (H0), or `elo1` (H1)?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    #[serde(default = "usual_risk")]
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    #[serde(default = "usual_risk")]
    pub(crate) beta: f64,
}

fn usual_risk() -> f64 {
    0.05
}

impl Sprt {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            Err("elo0 must be below elo1, and both within 1000 of zero")
        } else if ![self.alpha, self.beta].iter().all(|&risk| risk > 0.0 && risk < 0.5) {
            Err("alpha and beta must lie between 0 and 0.5")
        } else {
            Ok(())
        }
    }

    pub(super) fn llr(&self, pairs: Pairs) -> f64 {
        pairs.misfit(expected_score(self.elo0)) - pairs.misfit(expected_score(self.elo1))
    }

    /// Wald's bounds on the log-likelihood ratio.
    fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }
}

/// The hypothesis that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    pub(crate) test: Sprt,
    pub(crate) llr: f64,
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    pub(crate) verdict: Option<Verdict>,
}

/// A test under way. It takes pairs in the order of the schedule, whatever order they finish in,
/// so concurrency, resuming and shards all stop at the same pair.
pub(crate) struct SprtRun {
    test: Sprt,
    pub(super) taken: Pairs,
    next_pair: u32,
    waiting: BTreeMap<u32, Option<usize>>,
    verdict: Option<Verdict>,
}

impl SprtRun {
    pub(crate) fn new(test: Sprt) -> Self {
        let (taken, waiting) = Default::default();
        Self { test, taken, next_pair: 0, waiting, verdict: None }
    }

    /// Adds a finished pair. `None` is one that is left out of the score.
    pub(crate) fn add(&mut self, pair: u32, half_points: Option<usize>) {
        self.waiting.insert(pair, half_points);
        let (lower, upper) = self.test.bounds();
        while self.verdict.is_none()
            && let Some(half_points) = self.waiting.remove(&self.next_pair)
        {
            self.next_pair += 1;
            half_points.inspect(|&half_points| self.taken.add_pair(half_points));
            let llr = self.test.llr(self.taken);
            self.verdict =
                (llr <= lower).then_some(Verdict::H0).or((llr >= upper).then_some(Verdict::H1));
        }
    }

    /// How many pairs the verdict took, once there is one.
    pub(crate) fn decided_after(&self) -> Option<u32> {
        self.verdict.map(|_| self.next_pair)
    }

    pub(crate) fn state(&self) -> SprtState {
        let mut pairs = self.taken;
        if self.verdict.is_none() {
            self.waiting.values().flatten().for_each(|&half_points| pairs.add_pair(half_points));
        }
        let (lower, upper) = self.test.bounds();
        let llr = self.test.llr(pairs);
        SprtState { test: self.test, llr, lower, upper, verdict: self.verdict }
    }
}
