//! Which weight stands for what: each function here gives an index into [`Weights`].
//!
//! [`Weights`]: super::Weights

use crate::position::{Cell, Combo, Position};

/// Whose combo a weight is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Mover,
    Waiter,
}

/// Whether the side to move chooses freely, or among the defences to a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Free,
    Defending,
}

/// Columns or rows apart, beyond which two moves count as unrelated.
const FAR: usize = 5;
const NEARNESSES: usize = (FAR + 1) * (FAR + 1);

const VALUES: usize = 0;
const INITIATIVES: usize = VALUES + 2 * Combo::CODE_SPACE;
const APPEALS: usize = INITIATIVES + 512;
const NEARNESS: usize = APPEALS + 4 * Combo::CODE_SPACE;
pub(crate) const COUNT: usize = NEARNESS + 4 * NEARNESSES;

/// What an empty cell with this code adds to the score of the side that has it.
pub(crate) fn value(code: usize, role: Role) -> usize {
    VALUES + 2 * code + role as usize
}

/// What the kinds of threat at hand add. The mover's open four and any five end the search before
/// it asks for an estimate, so they have no bits.
pub(crate) fn initiative(position: &Position) -> usize {
    INITIATIVES
        + position.own_threats().kinds() % 16 * 32
        + position.opposing_threats().kinds() % 32
}

/// How a move appeals for the combo that it makes (`Mover`) or takes away (`Waiter`).
pub(crate) fn appeal(code: usize, role: Role, stance: Stance) -> usize {
    APPEALS + (2 * stance as usize + role as usize) * Combo::CODE_SPACE + code
}

/// The weights that add up to each move's appeal in one position.
pub(crate) fn of_moves(position: &Position, stance: Stance) -> impl Fn(Cell) -> [usize; 4] {
    let mover = position.to_move();
    let last_moves = [position.earlier_move(2), position.earlier_move(1)];
    move |cell| {
        let nearness = |role: Role| {
            let (dx, dy) = last_moves[role as usize].map_or((0, 0), |last| last.offset(cell));
            let table = NEARNESS + (2 * stance as usize + role as usize) * NEARNESSES;
            table + dx.max(dy).min(FAR) * (FAR + 1) + dx.min(dy).min(FAR)
        };
        [
            appeal(position.combo(cell, mover).code(), Role::Mover, stance),
            appeal(position.combo(cell, !mover).code(), Role::Waiter, stance),
            nearness(Role::Mover),
            nearness(Role::Waiter),
        ]
    }
}
