//! The history and countermove heuristics: which moves have refuted in this search.

use crate::game::Colour;
use crate::position::{Cell, Position};

/// History gravity: a sum of rewards that stays within `LIMIT`. The nearer, the less it grows.
#[derive(Clone, Copy, Default)]
pub(super) struct GravitySum<const LIMIT: i32>(i16);

impl<const LIMIT: i32> GravitySum<LIMIT> {
    pub(super) fn add(&mut self, amount: i32) {
        let amount = amount.clamp(-LIMIT / 4, LIMIT / 4);
        self.0 += (amount - self.get() * amount.abs() / LIMIT) as i16;
    }

    pub(super) fn get(self) -> i32 {
        i32::from(self.0)
    }
}

const LIMIT: i32 = 8192;

/// Both tables are by the colour that moves.
pub(super) struct History {
    /// How often each move has lately refuted, and failed to, wherever it was tried.
    sums: [[GravitySum<LIMIT>; Cell::COUNT]; 2],
    /// What last refuted each move of the opponent.
    counters: [[Option<Cell>; Cell::COUNT]; 2],
}

impl Default for History {
    fn default() -> Self {
        Self { sums: [[GravitySum::default(); _]; _], counters: [[None; _]; _] }
    }
}

impl History {
    pub(super) fn reward(&mut self, colour: Colour, cell: Cell, amount: i32) {
        self.sums[colour as usize][cell.index()].add(amount);
    }

    /// At most `largest`.
    pub(super) fn policy(&self, colour: Colour, cell: Cell, largest: i32) -> i32 {
        (self.sums[colour as usize][cell.index()].get() * largest) >> LIMIT.ilog2()
    }

    /// What last refuted the move that led to `position`.
    pub(super) fn counter(&self, position: &Position) -> Option<Cell> {
        self.counters[position.to_move() as usize][position.earlier_move(1)?.index()]
    }

    pub(super) fn set_counter(&mut self, position: &Position, cell: Cell) {
        if let Some(last) = position.earlier_move(1) {
            self.counters[position.to_move() as usize][last.index()] = Some(cell);
        }
    }
}
