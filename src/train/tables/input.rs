//! A sample as the tables' features.

use crate::eval::features;
use crate::eval::features::Role;
use crate::position::{Cell, Combo, Position, Shape};
use crate::train::samples::Sample;

/// A feature's index.
pub(super) type Feature = u16;

/// Stands for no feature. It is the mover's value of four blocked lines, which stays 0.
pub(super) const NO_FEATURE: Feature = 0;

#[derive(Default)]
pub(super) struct TableInput {
    /// The weights that add to the mover's score, and those that take from it.
    pub(super) adding: Vec<Feature>,
    pub(super) subtracting: Vec<Feature>,
    /// The mover's expected result, from 0 to 1.
    pub(super) target: f32,
    /// The weights that add up to each move's policy.
    pub(super) moves: Vec<[Feature; 4]>,
    /// The index of the search's choice, where it teaches something.
    pub(super) best: Option<usize>,
}

/// Codes that hold no two are what an empty board is made of. They have no value, so that its size
/// does not matter.
pub(super) fn has_value(code: usize) -> bool {
    Combo::shapes_by_code()[code][0] >= Shape::ClosedTwo
}

impl TableInput {
    pub(super) fn describe(&mut self, sample: &Sample) -> &Self {
        self.target = sample.target;
        self.describe_position(sample.position);
        self.describe_moves(sample);
        self
    }

    fn describe_position(&mut self, position: &Position) {
        let values = |list: &mut Vec<Feature>, colour, role| {
            let codes =
                position.empty_cells().iter().map(|cell| position.combo(cell, colour).code());
            list.clear();
            list.extend(
                codes.filter(|&c| has_value(c)).map(|c| features::value(c, role) as Feature),
            );
        };
        values(&mut self.adding, position.to_move(), Role::Mover);
        values(&mut self.subtracting, !position.to_move(), Role::Waiter);
        self.adding.push(features::initiative(position) as Feature);
    }

    fn describe_moves(&mut self, &Sample { position, moves: cells, stance, best, .. }: &Sample) {
        let mover = position.to_move();
        let of_move = |cell: Cell| {
            let policy =
                |colour, role| features::policy(position.combo(cell, colour).code(), role, stance);
            let [own_near, opposing_near] = Role::BOTH.map(|role| {
                let last = position.earlier_move(role.plies_since_move());
                let nearness =
                    last.and_then(|last| features::nearness(last.offset(cell), role, stance));
                nearness.unwrap_or(NO_FEATURE.into())
            });
            [policy(mover, Role::Mover), policy(!mover, Role::Waiter), own_near, opposing_near]
                .map(|feature| feature as Feature)
        };
        self.moves.clear();
        self.moves.extend(cells.iter().map(of_move));
        self.best = best.and_then(|best| cells.iter().position(|cell| cell == best));
    }
}
