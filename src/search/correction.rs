//! Correction history: learns, within one search, where the evaluation errs. A fight is played out again and again in
//! slightly different positions, and the static evaluation tends to miss the same way after the
//! same moves.

use super::bounds::Depth;
use super::history::GravitySum;
use crate::position::{Cell, Position};

const LIMIT: i32 = 1024;
/// Larger errors, in score units, come from tactics that the next position may not share.
const LARGEST_ERROR: i32 = 200;
const PAIR_BITS: u32 = 13;

/// For each colour to move: by the last move, by the move before, and by a hash of both.
pub(super) struct CorrectionHistory(Vec<[GravitySum<LIMIT>; 2]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(vec![Default::default(); 2 * Cell::COUNT + (1 << PAIR_BITS)])
    }
}

impl CorrectionHistory {
    /// What to add to the static evaluation. Each of the three tables adds `largest` at most.
    pub(super) fn amount(&self, position: &Position, largest: i32) -> i32 {
        let sums = slots(position).map(|slot| self.0[slot][position.to_move() as usize].get());
        sums.into_iter().sum::<i32>() * largest / LIMIT
    }

    /// A search of `depth` scored `position` this much above its corrected static evaluation.
    pub(super) fn learn(&mut self, position: &Position, error: i32, depth: Depth) {
        let amount = depth.times(error.clamp(-LARGEST_ERROR, LARGEST_ERROR)) / 2;
        for slot in slots(position) {
            self.0[slot][position.to_move() as usize].add(amount);
        }
    }
}

fn slots(position: &Position) -> [usize; 3] {
    let [last, before] = [1, 2].map(|back| position.earlier_move(back).map_or(0, Cell::index));
    let pair = ((last * Cell::COUNT + before) as u32).wrapping_mul(0x9E37_79B1) >> (32 - PAIR_BITS);
    [last, Cell::COUNT + before, 2 * Cell::COUNT + pair as usize]
}
