//! The running sum behind the estimate of a position.

use super::features::{self, Role};
use super::{Score, Weights};
use crate::game::Colour;
use crate::position::{Combo, Position};

/// Follows one [`Position`], catching up with its moves only when an estimate is wanted: most
/// nodes are settled by threats and never ask.
pub(crate) struct Tally<'a> {
    weights: &'a Weights,
    /// For each ply so far: the score if Black were to move, and if White were.
    sums: Vec<[i32; 2]>,
}

impl<'a> Tally<'a> {
    /// No move may have been made on `position`.
    pub(crate) fn new(position: &Position, weights: &'a Weights) -> Self {
        let mut sum = [0, 0];
        for cell in position.empty_cells().iter() {
            let [black, white] = worth(weights, Colour::BOTH.map(|c| position.combo(cell, c)));
            sum = [sum[0] + black, sum[1] + white];
        }
        let mut sums = Vec::with_capacity(256);
        sums.push(sum);
        Self { weights, sums }
    }

    /// To be called after each undo.
    #[inline]
    pub(crate) fn follow_undo(&mut self, position: &Position) {
        self.sums.truncate(position.ply() + 1);
    }

    pub(crate) fn estimate(&mut self, position: &Position) -> Score {
        let mut sum = self.sums[self.sums.len() - 1];
        for ply in self.sums.len()..=position.ply() {
            for change in position.changes(ply) {
                let (before, after) = change.combos();
                let (before, after) = (worth(self.weights, before), worth(self.weights, after));
                sum = [sum[0] + after[0] - before[0], sum[1] + after[1] - before[1]];
            }
            self.sums.push(sum);
        }
        let initiative = self.weights[features::initiative(position)];
        Score::estimate(sum[position.to_move() as usize] + i32::from(initiative))
    }
}

/// What one cell adds if Black is to move, and if White is.
#[inline]
fn worth(weights: &Weights, [black, white]: [Combo; 2]) -> [i32; 2] {
    let value = |combo: Combo, role| i32::from(weights[features::value(combo.code(), role)]);
    [
        value(black, Role::Mover) - value(white, Role::Waiter),
        value(white, Role::Mover) - value(black, Role::Waiter),
    ]
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::game::testing::{game, rng};
    use crate::game::{Rule, Symmetry, oracle};
    use crate::position::Neighbourhood;

    #[test]
    fn a_lazy_tally_matches_a_fresh_one_under_any_symmetry() {
        let mut rng = rng(1);
        let weights = Weights::shipped();
        for rule in Rule::ALL {
            let mut situation = game(rule, "3,2").situation().clone();
            let mut position = Position::new(&situation, Neighbourhood::WITHIN_TWO);
            let mut tally = Tally::new(&position, weights);
            for _ in 0..300 {
                if let Some(last) = position.earlier_move(1).filter(|_| rng.random_ratio(2, 5)) {
                    position.undo();
                    tally.follow_undo(&position);
                    situation.lift(last.point());
                } else {
                    let cell = position.candidates().iter().choose(&mut rng).unwrap();
                    position.make(cell);
                    situation.place(cell.point());
                }
                if rng.random_ratio(1, 3) {
                    let symmetry = Symmetry::all().choose(&mut rng).unwrap();
                    let turned = oracle::turned(&situation, symmetry);
                    let fresh = Position::new(&turned, Neighbourhood::WITHIN_TWO);
                    let expected = Tally::new(&fresh, weights).estimate(&fresh);
                    assert_eq!(tally.estimate(&position), expected);
                }
            }
        }
    }
}
