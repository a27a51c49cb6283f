//! Where one more stone of the defender could spoil a win by fours.
//!
//! Such a stone takes a point of the line, or makes a four with the forced blocks, or changes what
//! the rule says about a row. With a stone anywhere else, the same fours still win.

use crate::game::{Colour, Direction};
use crate::position::{Cell, CellSet, Position, Shape, Threat};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zone {
    /// May include cells that are filled or off the board.
    pub(super) cells: CellSet,
    /// The win turns on one of Renju's bans. Whether a three is real can depend on stones far
    /// away, so any cell at all may be a defence, and `cells` holds only the likely ones.
    pub(super) turns_on_ban: bool,
}

impl Zone {
    pub(super) fn join(&mut self, other: &Self) {
        self.cells = self.cells | other.cells;
        self.turns_on_ban |= other.turns_on_ban;
    }

    /// Adds what the attacker's next move, on `cell`, needs in order to stay legal.
    pub(super) fn add_move(&mut self, position: &Position, cell: Cell) {
        let attacker = position.to_move();
        let is_three = |&direction: &_| position.shape(cell, attacker, direction).is_open_three();
        self.cells.insert(cell);
        self.turns_on_ban |= position.rule().has_bans_for(attacker)
            && Direction::ALL.into_iter().filter(is_three).count() >= 2;
    }

    /// Adds what the four that the attacker has just made needs in order to stay forcing.
    pub(super) fn add_four(&mut self, position: &Position, is_unstoppable: bool) {
        let (own, opposing) = (position.own_threats(), position.opposing_threats());
        let (defender, fives) = (position.to_move(), opposing.cells(Threat::Five));
        self.cells = self.cells | *fives | own.fours() | *own.cells(Threat::Banned);
        let is_trap = is_unstoppable
            && position.rule().has_bans_for(defender)
            && opposing.count(Threat::Five) == 1;
        self.turns_on_ban |= is_trap;
        for five in fives.iter() {
            if position.rule().is_caro() {
                self.add_lines(position, five, !defender, Shape::Five);
            } else if is_trap {
                self.add_lines(position, five, defender, Shape::OpenThree);
            }
        }
    }

    /// Adds the cells around `centre` on each line where `colour` would make at least `shape`.
    fn add_lines(&mut self, position: &Position, centre: Cell, colour: Colour, shape: Shape) {
        for direction in Direction::ALL {
            if position.shape(centre, colour, direction) >= shape {
                let (dx, dy) = direction.delta();
                let index = |steps| (centre.index() as i32 + steps * (32 * dy + dx)) as usize;
                (-5..=5).for_each(|steps| self.cells.insert(Cell::from_index(index(steps))));
            }
        }
    }
}
