//! What a session says no to.

use std::fmt;

use crate::game::{Ban, Size};

/// Why a request changed nothing. As text it is a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Taken,
    OffBoard(Size),
    Banned(Ban),
    GameOver,
    ComputersTurn,
    PersonsTurn,
    NothingToUndo,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken => write!(f, "That point is already taken."),
            Self::OffBoard(size) => write!(f, "That point is off the {size} board."),
            Self::Banned(ban) => write!(f, "That point is banned for Black: {ban}."),
            Self::GameOver => write!(f, "The game is over. Undo, or start a new game."),
            Self::ComputersTurn => write!(f, "It is the computer's turn."),
            Self::PersonsTurn => write!(f, "It is not the computer's turn."),
            Self::NothingToUndo => write!(f, "There is nothing to undo."),
        }
    }
}

impl std::error::Error for Refusal {}
