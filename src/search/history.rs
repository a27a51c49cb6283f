//! The history, continuation history and countermove heuristics: which moves have lately refuted.

use std::ops::{Index, IndexMut};

use super::Params;
use crate::game::Colour;
use crate::position::{Cell, Position};

/// History gravity: a sum of rewards that stays within `LIMIT`. The nearer, the less it grows.
#[derive(Clone, Copy, Default)]
pub(super) struct GravitySum(i16);

impl GravitySum {
    pub(super) const LIMIT: i32 = 8192;

    pub(super) fn add(&mut self, amount: i32) {
        let amount = amount.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        self.0 += (amount - self.get() * amount.abs() / Self::LIMIT) as i16;
    }

    pub(super) fn get(self) -> i32 {
        i32::from(self.0)
    }

    /// Leaves so many 64ths of each of `sums`.
    fn fade(sums: &mut [Self], kept: i32) {
        let kept = kept.clamp(0, 64);
        sums.iter_mut().for_each(|sum| sum.0 = (sum.get() * kept / 64) as i16);
    }
}

/// Sums for more features than there is room for, so some share one. Any index is valid.
#[derive(Clone)]
pub(super) struct HashedSums(Box<[GravitySum; 1 << Self::BITS]>);

impl HashedSums {
    const BITS: u32 = 16;

    /// `kind` is below 16, and `first` below 4096.
    #[inline(always)]
    pub(super) fn slot([kind, first, second]: [usize; 3]) -> usize {
        let feature = (second as u64) << 16 | (first << 4 | kind) as u64;
        (feature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::BITS)) as usize
    }

    /// Leaves so many 64ths of each sum.
    pub(super) fn fade(&mut self, kept: i32) {
        GravitySum::fade(self.0.as_mut_slice(), kept);
    }
}

impl Default for HashedSums {
    fn default() -> Self {
        Self(Box::new([GravitySum::default(); _]))
    }
}

impl Index<usize> for HashedSums {
    type Output = GravitySum;

    fn index(&self, slot: usize) -> &GravitySum {
        &self.0[slot % (1 << Self::BITS)]
    }
}

impl IndexMut<usize> for HashedSums {
    fn index_mut(&mut self, slot: usize) -> &mut GravitySum {
        &mut self.0[slot % (1 << Self::BITS)]
    }
}

pub(super) fn move_number(cell: Cell, colour: Colour) -> usize {
    2 * cell.index() + colour as usize
}

/// It outlives a search, since the next one meets the same fights.
#[derive(Clone)]
pub(super) struct History {
    /// By the colour that moves: how often each move has refuted, and failed to, wherever it was
    /// tried.
    sums: [[GravitySum; Cell::COUNT]; 2],
    /// The same, as an answer to one move of the opponent.
    continuations: HashedSums,
    /// The same, as a follow-up to one move of its own side.
    follow_ups: HashedSums,
    /// By the colour that moves: what last refuted each move of the opponent.
    counters: [[Option<Cell>; Cell::COUNT]; 2],
}

impl Default for History {
    fn default() -> Self {
        let (sums, counters) = ([[GravitySum::default(); _]; _], [[None; _]; _]);
        Self { sums, continuations: Default::default(), follow_ups: Default::default(), counters }
    }
}

impl History {
    /// `cell` has refuted the move that led to `position`, where the `failed` moves did not. The
    /// `amounts` are for the plain history, and for the continuations and follow-ups.
    pub(super) fn learn(
        &mut self,
        position: &Position,
        cell: Cell,
        failed: &[Cell],
        amounts: [i32; 2],
    ) {
        let (colour, [answers, follow_ups]) = (position.to_move() as usize, rows(position));
        if let Some(last) = position.earlier_move(1) {
            self.counters[colour][last.index()] = Some(cell);
        }
        for (cell, sign) in [(cell, 1)].into_iter().chain(failed.iter().map(|&cell| (cell, -1))) {
            self.sums[colour][cell.index()].add(sign * amounts[0]);
            self.continuations[answers + cell.index()].add(sign * amounts[1]);
            self.follow_ups[follow_ups + cell.index()].add(sign * amounts[1]);
        }
    }

    /// What each move of `position` gains in policy.
    #[inline(always)]
    pub(super) fn policy(&self, position: &Position, params: &Params) -> impl Fn(Cell) -> i32 {
        let (colour, [answers, follow_ups]) = (position.to_move() as usize, rows(position));
        let counter = position.earlier_move(1).and_then(|last| self.counters[colour][last.index()]);
        let counter = counter.map_or(usize::MAX, Cell::index);
        move |cell| {
            let sum = self.sums[colour][cell.index()].get() * params.history_policy
                + self.continuations[answers + cell.index()].get() * params.continuation_policy
                + self.follow_ups[follow_ups + cell.index()].get() * params.follow_up_policy;
            (sum >> GravitySum::LIMIT.ilog2())
                + i32::from(counter == cell.index()) * params.counter_policy
        }
    }

    /// Leaves so many 64ths of each sum.
    pub(super) fn fade(&mut self, kept: i32) {
        GravitySum::fade(self.sums.as_flattened_mut(), kept);
        self.continuations.fade(kept);
        self.follow_ups.fade(kept);
    }
}

/// Where the sums start for the answers to the last move, and for the follow-ups to the one before.
#[inline(always)]
fn rows(position: &Position) -> [usize; 2] {
    [(1, !position.to_move()), (2, position.to_move())].map(|(back, colour)| {
        let earlier = position.earlier_move(back).unwrap_or_default();
        HashedSums::slot([0, move_number(earlier, colour), 0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;
    use crate::game::{Point, Rule};
    use crate::position::Neighbourhood;

    fn cell(x: u8) -> Cell {
        Point::new(x, 0).into()
    }

    fn after<const N: usize>(line: [u8; N]) -> Position {
        let game = game(Rule::Freestyle, "7,7");
        let mut position = Position::new(game.situation(), Neighbourhood::WIDE);
        line.into_iter().for_each(|x| position.make(cell(x)));
        position
    }

    #[test]
    fn a_refutation_gains_most_against_the_move_that_it_refuted_and_then_fades() {
        let params = Params { counter_policy: 0, ..Params::DEFAULT };
        let (refuted, other) = (after([0]), after([1]));
        let mut history = History::default();
        history.learn(&refuted, cell(2), &[cell(3)], [1000, 1000]);
        let policies = |history: &History, position: &Position| {
            [2, 3, 4].map(cell).map(history.policy(position, &params))
        };
        let [good, bad, untried] = policies(&history, &refuted);
        assert!(bad < 0 && untried == 0, "{bad} {untried}");
        assert!((1..good).contains(&policies(&history, &other)[0]));
        history.fade(32);
        assert_eq!(policies(&history, &refuted)[0], good / 2);
    }

    #[test]
    fn a_refutation_gains_after_the_same_move_of_its_own_side_whatever_the_reply() {
        let mut history = History::default();
        history.learn(&after([5, 6]), cell(2), &[], [1000, 1000]);
        let policy = |line| history.policy(&after(line), &Params::DEFAULT)(cell(2));
        assert!(policy([5, 7]) > policy([4, 7]));
    }

    #[test]
    fn a_sum_stays_within_its_limit() {
        for sign in [1, -1] {
            let mut sum = GravitySum::default();
            (0..100).for_each(|_| sum.add(sign * i32::MAX));
            assert!((GravitySum::LIMIT - 8..=GravitySum::LIMIT).contains(&(sign * sum.get())));
        }
    }
}
