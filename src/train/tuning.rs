//! Tunes the search's constants by SPSA. In each pair of games, one side has every constant a step
//! higher or lower at random, and the other the opposite. The constants move towards the winner's.

use std::sync::{Mutex, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::game::{Colour, Outcome};
use crate::search::Params;

/// The part of a step that the constants move for each game won.
const RATE: f64 = 0.005;

pub(crate) struct Tuning {
    values: Mutex<Vec<f64>>,
}

impl Default for Tuning {
    fn default() -> Self {
        let values = { Params::DEFAULT }.values_mut().map(|value| f64::from(*value)).collect();
        Self { values: Mutex::new(values) }
    }
}

/// The steps of Black's constants in game `number`. The games of a pair have opposite ones.
fn steps(number: u32) -> impl Iterator<Item = f64> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::from(number / 2));
    let is_up = move || rng.random::<bool>() == number.is_multiple_of(2);
    let steps = Params::NAMES_AND_STEPS.iter().zip(std::iter::repeat_with(is_up));
    steps.map(|(&(_, step), is_up)| f64::from(if is_up { step } else { -step }))
}

impl Tuning {
    /// Black's constants for game `number`, and White's.
    pub(super) fn sides(&self, number: u32) -> [Params; 2] {
        let values = self.values.lock().unwrap_or_else(PoisonError::into_inner);
        [1.0, -1.0].map(|sign| {
            let mut params = Params::DEFAULT;
            for ((param, value), step) in params.values_mut().zip(values.iter()).zip(steps(number))
            {
                *param = (value + sign * step).round() as i32;
            }
            params
        })
    }

    pub(super) fn record(&self, number: u32, outcome: Outcome) {
        let Outcome::Win(winner) = outcome else { return };
        let rate = if winner == Colour::Black { RATE } else { -RATE };
        let mut values = self.values.lock().unwrap_or_else(PoisonError::into_inner);
        values.iter_mut().zip(steps(number)).for_each(|(value, step)| *value += rate * step);
    }

    /// Each constant's name and its value so far.
    pub(crate) fn values(&self) -> Vec<(&'static str, i32)> {
        let values = self.values.lock().unwrap_or_else(PoisonError::into_inner);
        let names = Params::NAMES_AND_STEPS.iter().map(|&(name, _)| name);
        names.zip(values.iter().map(|value| value.round() as i32)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_moves_to_where_it_wins() {
        let tuning = Tuning::default();
        let (first, step) = (tuning.values()[0].1, Params::NAMES_AND_STEPS[0].1);
        let ideal = first + 5 * step;
        for number in 0..4000 {
            let misses =
                tuning.sides(number).map(|mut side| *side.values_mut().next().unwrap() - ideal);
            let winner =
                if misses[0].abs() < misses[1].abs() { Colour::Black } else { Colour::White };
            tuning.record(number, Outcome::Win(winner));
        }
        assert!((tuning.values()[0].1 - ideal).abs() <= 1, "{:?}", tuning.values());
    }
}
