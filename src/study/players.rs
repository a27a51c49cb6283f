//! Who sits at a board.

use crate::engine::Level;
use crate::game::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer,
    /// Two people at one screen.
    Friend,
}

/// Who plays. Any of it may change in mid-game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Players {
    pub(crate) opponent: Opponent,
    /// The person's side, against the computer.
    pub(crate) person: Colour,
    pub(crate) level: Level,
}

impl Default for Players {
    fn default() -> Self {
        Self { opponent: Opponent::Computer, person: Colour::Black, level: Level::Medium }
    }
}

impl Players {
    pub(super) fn is_computer(self, colour: Colour) -> bool {
        self.opponent == Opponent::Computer && colour != self.person
    }
}

/// What a saved game calls the computer.
pub(crate) fn computer_name(level: Level) -> String {
    format!("Quinta {}{level}", if level.rung().is_some() { "level " } else { "" })
}
