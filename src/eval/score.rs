//! Scores: evaluations, and distances to a forced win.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use crate::game::Rule;

/// How good a position is for the side to move. As text it is `35`, or `+M5` and `-M4` for a game
/// that ends by force in that many plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(crate) i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// Above every score, yet within 15 bits with its sign.
    pub(crate) const INFINITE: Self = Self(16_001);
    /// The scale of the weights: to them, an evaluation of this size multiplies the odds by e.
    pub(crate) const UNITS_PER_LOGIT: f64 = 200.0;
    /// The same for a search's score against real results, by `scripts/calibrate-win-rate`.
    pub(crate) const UNITS_PER_SHOWN_LOGIT: f64 = 250.0;
    /// In Caro, a lead ends in a draw far more often.
    const UNITS_PER_SHOWN_CARO_LOGIT: f64 = 440.0;

    const WON: i32 = 16_000;
    /// No game is longer than the board is large.
    const SLOWEST_WIN: i32 = Self::WON - 1024;
    const LARGEST_EVAL: i32 = 6000;

    pub(crate) fn from_eval(value: i32) -> Self {
        Self(value.clamp(-Self::LARGEST_EVAL, Self::LARGEST_EVAL))
    }

    pub(crate) fn win_in(plies: usize) -> Self {
        Self(Self::WON - plies as i32)
    }

    pub(crate) fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    pub(crate) fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    pub(crate) fn is_loss(self) -> bool {
        (-self).is_win()
    }

    pub(crate) fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// Whether this is a loss, proved or [`unproved`](Self::unproved).
    pub(crate) fn is_hopeless(self) -> bool {
        self.0 < -Self::LARGEST_EVAL - 4000
    }

    /// Whether neither side is hopeless.
    pub(crate) fn is_open(self) -> bool {
        !self.is_hopeless() && !(-self).is_hopeless()
    }

    /// How many plies remain through the five, where the result is forced.
    pub(crate) fn plies_to_end(self) -> Option<usize> {
        self.is_decisive().then(|| (Self::WON - self.0.abs()).max(0) as usize)
    }

    /// A win or a loss as seen from `plies` later in its line; evaluations stay as they are.
    pub(crate) fn seen_later(self, plies: i32) -> Self {
        if self.is_open() { self } else { self + self.0.signum() * plies }
    }

    /// A loss that some moves were not tried against. It stays below every evaluation.
    pub(crate) fn unproved(self) -> Self {
        if self.is_loss() { self + 4000 } else { self }
    }

    /// An evaluation moved by `amount`, at most a few thousand; wins and losses stay as they are.
    pub(crate) fn nudged(self, amount: i32) -> Self {
        if self.is_open() { self + amount } else { self }
    }

    /// The expected result that users are shown, from 0 for a loss to 1 for a win.
    pub(crate) fn win_rate(self, rule: Rule) -> f64 {
        self.logistic(match rule.is_caro() {
            true => Self::UNITS_PER_SHOWN_CARO_LOGIT,
            false => Self::UNITS_PER_SHOWN_LOGIT,
        })
    }

    /// The expected result on the scale of the weights.
    #[cfg(feature = "tools")]
    pub(crate) fn training_target(self) -> f32 {
        self.logistic(Self::UNITS_PER_LOGIT) as f32
    }

    fn logistic(self, units_per_logit: f64) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / units_per_logit).exp())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, amount: i32) -> Self {
        Self(self.0 + amount)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, amount: i32) -> Self {
        Self(self.0 - amount)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_end() {
            Some(plies) => format!("{}M{plies}", if self.is_win() { '+' } else { '-' }),
            None => self.0.to_string(),
        })
    }
}
