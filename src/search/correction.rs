//! Correction history: learns where the evaluation errs. A fight is played out again and again in
//! slightly different positions, in one search and in the next, and the static evaluation tends to
//! miss the same way after the same moves.
//!
//! Every feature involves one of the last two moves. One that a whole subtree shared would feed on
//! its own corrections, and drift.

use super::Params;
use super::bounds::Depth;
use super::history::{GravitySum, HashedSums, move_number};
use crate::position::Position;

/// A long line has many features. Together they must not make an evaluation look hopeless.
const LIMIT: i32 = 3000;

#[derive(Clone, Default)]
pub(super) struct CorrectionHistory(HashedSums);

impl CorrectionHistory {
    /// What to add to the static evaluation.
    pub(super) fn amount(&self, position: &Position, params: &Params) -> i32 {
        let mut sum = 0;
        visit_features(position, params, |slot, _| sum += self.0[slot].get());
        (sum * params.largest_correction / GravitySum::LIMIT).clamp(-LIMIT, LIMIT)
    }

    /// A search of `depth` scored `position` this much above its corrected static evaluation.
    pub(super) fn learn(&mut self, position: &Position, error: i32, depth: Depth, params: &Params) {
        let largest = params.correction_error.max(0);
        let weight = 32 + depth.min(Depth::plies(10)).times(params.correction_per_ply);
        let amount = error.clamp(-largest, largest) * weight;
        visit_features(position, params, |slot, rate| self.0[slot].add(amount * rate / 1024));
    }

    /// Leaves so many 64ths of what it has learned.
    pub(super) fn fade(&mut self, kept: i32) {
        self.0.fade(kept);
    }
}

/// Tells `visit` the slot of each feature, and how fast it learns.
#[inline(always)]
fn visit_features(position: &Position, params: &Params, mut visit: impl FnMut(usize, i32)) {
    let Some((&last, earlier)) = position.line().split_last() else { return };
    let (ply, mover) = (position.ply(), position.to_move());
    let last = move_number(last, !mover);
    let [black, white] = position.combos_played(ply).map(|combo| combo.code());
    visit(HashedSums::slot([0, last, 0]), params.correction_by_move);
    visit(HashedSums::slot([1, last, black << 12 | white]), params.correction_by_combos);
    visit(HashedSums::slot([2, last, black]), params.correction_by_combo);
    visit(HashedSums::slot([3, last, white]), params.correction_by_combo);
    if let Some(&before) = earlier.last() {
        let [black, white] = position.combos_played(ply - 1).map(|combo| combo.code());
        visit(HashedSums::slot([4, last, before.index()]), params.correction_by_reply);
        let before = move_number(before, mover);
        visit(HashedSums::slot([5, before, black << 12 | white]), params.correction_by_own_move);
    }
    let row = HashedSums::slot([6, last, 0]);
    for (back, stone) in earlier.iter().rev().enumerate() {
        visit(row + 2 * stone.index() + back % 2, params.correction_by_stone);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, points};
    use crate::position::Neighbourhood;

    fn after(line: &str) -> Position {
        let game = game(Rule::Freestyle, "7,7");
        let mut position = Position::new(game.situation(), Neighbourhood::WIDE);
        points(line).into_iter().for_each(|point| position.make(point.into()));
        position
    }

    #[test]
    fn an_error_is_learned_and_carries_over_to_lines_that_end_alike() {
        let (mut corrections, params) = (CorrectionHistory::default(), &Params::DEFAULT);
        let position = after("8,8 6,8 8,6");
        for _ in 0..200 {
            let error = 60 - corrections.amount(&position, params);
            corrections.learn(&position, error, Depth::plies(4), params);
        }
        let amount = |line| corrections.amount(&after(line), params);
        assert!((55..=60).contains(&amount("8,8 6,8 8,6")));
        assert!((1..55).contains(&amount("9,9 5,7 8,6")));
        assert_eq!(amount("8,8 5,7 9,5"), 0);
        corrections.fade(32);
        assert!((26..=30).contains(&corrections.amount(&position, params)));
    }
}
