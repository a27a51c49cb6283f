//! What a sample of game pairs says about the true score.

use super::{boundary, elo_of};

/// Half the 95th percentile of chi-squared with one degree of freedom.
const INTERVAL_DROP: f64 = 3.841_458_820_694_124 / 2.0;

/// How many pairs gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pairs(pub(super) [f64; 5]);

/// A figure in Elo and its 95% interval. `None` is unbounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: Option<f64>,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
}

impl Pairs {
    pub(crate) fn add_pair(&mut self, half_points: usize) {
        self.0[half_points] += 1.0;
    }

    /// A game without its twin is half a pair whose games ended alike: that keeps the score, and
    /// errs towards a wider interval.
    pub(crate) fn add_lone_game(&mut self, half_points: usize) {
        self.0[2 * half_points] += 0.5;
    }

    /// The same games from the opponent's side.
    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }

    pub(super) fn count(self) -> f64 {
        self.0.iter().sum()
    }

    /// The share of the points, unless there are no games.
    pub(crate) fn score(self) -> Option<f64> {
        let total: f64 = self.outcomes().map(|(score, count)| score * count).sum();
        (self.count() > 0.0).then(|| total / self.count())
    }

    pub(crate) fn elo(self) -> Estimate {
        let (low, high) = self.score_interval();
        Estimate { value: self.score().and_then(elo_of), low: elo_of(low), high: elo_of(high) }
    }

    /// The true scores that a likelihood-ratio test does not reject. On large samples this is the
    /// usual normal interval; unlike that one, it keeps a width when every pair ended alike.
    pub(super) fn score_interval(self) -> (f64, f64) {
        let Some(score) = self.score() else { return (0.0, 1.0) };
        let edge = |towards| boundary(score, towards, |edge| self.misfit(edge) < INTERVAL_DROP);
        (if score > 0.0 { edge(0.0) } else { 0.0 }, if score < 1.0 { edge(1.0) } else { 1.0 })
    }

    /// How much log-likelihood is lost by insisting that the true score is `mean`.
    ///
    /// The likeliest distribution with that mean divides each observed frequency by
    /// `1 + tilt * (score - mean)`. At either end of the tilt's range, what is left over goes to a
    /// double win or double loss that was never seen.
    pub(super) fn misfit(self, mean: f64) -> f64 {
        let gaps = || self.outcomes().map(|(score, count)| (score - mean, count));
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| {
            gaps().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0
        });
        gaps().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
    }

    /// Each pair score that occurred, from 0 to 1, and how often.
    fn outcomes(self) -> impl Iterator<Item = (f64, f64)> {
        [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.0).filter(|&(_, count)| count > 0.0)
    }
}
