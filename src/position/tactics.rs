//! What the threats on the board prove without a search: wins, and which defences are real.
//!
//! All of it is exact. A move that is left out loses by force, so a win found with it is a proof.

use super::{Cell, CellSet, Position, Shape, Threat};
use crate::game::{Colour, Direction};

/// A move that wins by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StaticWin {
    pub(crate) cell: Cell,
    /// Both sides' moves, through the five.
    pub(crate) plies: usize,
}

/// The moves that stop a five: one at most, but in Caro also the two ends of its row.
pub(crate) type Blocks = [Option<Cell>; 3];

/// The only moves that do not lose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defences {
    /// Includes the defender's fours, and may include banned cells.
    pub(crate) cells: CellSet,
    /// How long the game lasts after any other move, that move included.
    pub(crate) plies_otherwise: usize,
}

impl Position {
    /// A win for the side to move that the threats alone prove.
    #[inline]
    pub(crate) fn static_win(&self) -> Option<StaticWin> {
        let (own, opposing) = (self.own_threats(), self.opposing_threats());
        let win = |threat, plies| own.first(threat).map(|cell| StaticWin { cell, plies });
        if own.has(Threat::Five) {
            return win(Threat::Five, 1);
        }
        if opposing.has(Threat::Five) {
            return None;
        }
        if own.has(Threat::OpenFour) {
            return win(Threat::OpenFour, 3);
        }
        // In Renju the move that would follow up Black's three may be banned.
        if self.rule().has_bans_for(self.to_move()) {
            return None;
        }
        if !opposing.has_at_least(Threat::Four) {
            return win(Threat::FourThree, 5).or_else(|| win(Threat::DoubleThree, 5));
        }
        if !own.has(Threat::FourThree) {
            return None;
        }
        let mut four_threes = self.winning_four_threes(self.to_move());
        four_threes.next().map(|(cell, _)| StaticWin { cell, plies: 5 })
    }

    /// Each four-three of `attacker` whose one block makes no four in return, with that block.
    fn winning_four_threes(&self, attacker: Colour) -> impl Iterator<Item = (Cell, Cell)> {
        let is_provable = !self.rule().is_caro() && !self.rule().has_bans_for(attacker);
        let cells = self.threats(attacker).cells(Threat::FourThree).iter();
        cells
            .take_while(move |_| is_provable)
            .filter_map(move |cell| Some((cell, self.five_point_after(cell, attacker)?)))
            .filter(move |&(_, block)| !self.combo(block, !attacker).makes_four())
    }

    /// Where `colour` could make five after its four on `cell`.
    pub(crate) fn five_point_after(&self, cell: Cell, colour: Colour) -> Option<Cell> {
        let direction =
            Direction::ALL.into_iter().find(|&d| self.shape(cell, colour, d).is_four())?;
        let window = self.lines.window(cell, direction);
        let mut ends = window.open_ends(colour);
        ends.find(|&steps| {
            self.shape_table.shape(window.with(steps, colour), colour) == Shape::Five
        })
        .map(|steps| cell.step(direction, steps))
    }

    /// Whether the mover's four on `cell` would leave it, on another line through the cell, a double
    /// three or a four that has something to go on from. The block is not reckoned with.
    pub(crate) fn four_has_follow_up(&self, cell: Cell) -> bool {
        let colour = self.to_move();
        Direction::ALL.into_iter().any(|direction| {
            let shape = self.shape(cell, colour, direction);
            if shape.is_four() || shape < Shape::OpenOne {
                return false;
            }
            let window = self.lines.window(cell, direction);
            window.empty_steps().filter(|steps| steps.abs() < 5).any(|steps| {
                let other = cell.step(direction, steps);
                if shape < Shape::OpenTwo && !self.combo(other, colour).makes_four() {
                    return false;
                }
                let window = self.lines.window(other, direction).with(-steps, colour);
                let shape = self.shape_table.shape(window, colour);
                !matches!(
                    self.threat_with(other, colour, direction, shape),
                    Threat::None | Threat::Four
                )
            })
        })
    }

    /// The legal moves that stop every five of the opponent, who must have one.
    #[inline]
    pub(crate) fn blocks(&mut self) -> Blocks {
        let opposing = self.opposing_threats();
        if self.rule().is_caro() {
            let cells = self.common_breakers(Threat::Five);
            let mut cells = cells.iter();
            return std::array::from_fn(|_| cells.next());
        }
        let only = opposing.first(Threat::Five).filter(|_| opposing.count(Threat::Five) == 1);
        [only.filter(|&cell| !self.is_banned(cell)), None, None]
    }

    /// The answers to an open three or a winning four-three, or `None` where there is neither.
    /// Neither side may have a five to make.
    pub(crate) fn defences(&self) -> Option<Defences> {
        let (stoppers, plies_otherwise) = if self.opposing_threats().has(Threat::OpenFour) {
            (self.common_breakers(Threat::OpenFour), 4)
        } else if self.opposing_threats().has(Threat::FourThree) {
            let answers = self.winning_four_threes(!self.to_move()).map(|(cell, block)| {
                self.breakers(cell, Threat::FourThree) | self.counter_four_builders(block)
            });
            (answers.reduce(|all, these| all & these)?, 6)
        } else {
            return None;
        };
        Some(Defences { cells: stoppers | self.own_threats().fours(), plies_otherwise })
    }

    /// The moves after which the opponent can make `threat` nowhere.
    fn common_breakers(&self, threat: Threat) -> CellSet {
        let cells = self.opposing_threats().cells(threat).iter();
        cells.fold(*self.empty_cells(), |all, cell| all & self.breakers(cell, threat))
    }

    /// The moves after which the opponent's stone on `cell` would make less than `threat`.
    pub(crate) fn breakers(&self, cell: Cell, threat: Threat) -> CellSet {
        let (defender, attacker) = (self.to_move(), !self.to_move());
        let mut breakers = CellSet::EMPTY;
        breakers.insert(cell);
        for direction in Direction::ALL {
            if self.shape(cell, attacker, direction) < Shape::OpenThree {
                continue;
            }
            let window = self.lines.window(cell, direction);
            for steps in window.empty_steps() {
                let shape = self.shape_table.shape(window.with(steps, defender), attacker);
                let breaks = self.threat_with(cell, attacker, direction, shape) < threat;
                breakers.insert(if breaks { cell.step(direction, steps) } else { cell });
            }
        }
        breakers
    }

    /// The moves after which the mover's stone on `block` would make a four.
    fn counter_four_builders(&self, block: Cell) -> CellSet {
        let colour = self.to_move();
        let mut builders = CellSet::EMPTY;
        for direction in Direction::ALL {
            if self.shape(block, colour, direction) < Shape::ClosedThree {
                continue;
            }
            let window = self.lines.window(block, direction);
            for steps in window.empty_steps() {
                if self.shape_table.shape(window.with(steps, colour), colour) >= Shape::Four {
                    builders.insert(block.step(direction, steps));
                }
            }
        }
        builders
    }
}
