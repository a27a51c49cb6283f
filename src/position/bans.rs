//! Renju's bans, from the shape tables.

use super::{Cell, Position, Shape, Threat};
use crate::game::Colour::Black;
use crate::game::Direction;

impl Position {
    /// Whether the side to move may not play the empty `cell`. The position is left as it was.
    #[inline]
    pub(crate) fn is_banned(&mut self, cell: Cell) -> bool {
        self.rule().has_bans_for(self.to_move())
            && match self.combo(cell, Black).threat() {
                Threat::Banned => true,
                Threat::DoubleThree | Threat::FourThree => self.has_two_real_threes(cell),
                _ => false,
            }
    }

    /// Reads the lines alone, because trial stones do not update anything else.
    fn has_two_real_threes(&mut self, cell: Cell) -> bool {
        let is_three = Direction::ALL.map(|d| self.black_shape(cell, d).is_open_three());
        if is_three.into_iter().filter(|&three| three).count() < 2 {
            return false;
        }
        self.lines.toggle(cell, Black);
        let mut real_threes = Direction::ALL
            .into_iter()
            .filter(|&direction| is_three[direction as usize] && self.is_real(cell, direction));
        let has_two = real_threes.nth(1).is_some();
        self.lines.toggle(cell, Black);
        has_two
    }

    /// Whether the three through `stone` can become a straight four by a move that is neither
    /// banned nor a five.
    fn is_real(&mut self, stone: Cell, direction: Direction) -> bool {
        self.lines.window(stone, direction).open_ends(Black).any(|steps| {
            let end = stone.step(direction, steps);
            self.black_shape(end, direction) == Shape::OpenFour
                && self.combo_of(self.read_shapes(end, Black), Black).threat() < Threat::Five
                && !self.has_two_real_threes(end)
        })
    }

    fn black_shape(&self, cell: Cell, direction: Direction) -> Shape {
        self.shape_table.shape(self.lines.window(cell, direction), Black)
    }
}
