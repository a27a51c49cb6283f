//! The statistics of matches. The unit is the pair of games on one opening, since an opening that
//! favours one colour makes its two games depend on each other.

mod pairs;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub(super) use pairs::{Estimate, Pairs};
pub(super) use ratings::ratings;
pub(super) use sprt::{Sprt, SprtRun, SprtState, Verdict};

/// The share of the points that a player `elo` ahead expects.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The lead that expects `score`. Nothing or everything has no finite one.
fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// Where `holds` stops holding on the way from `inside` to `outside`. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = f64::midpoint(inside, outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside
}
