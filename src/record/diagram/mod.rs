//! A position in plain text.

mod read;
mod write;

pub(super) use read::{has_diagram, read_games};
pub(crate) use write::{describe, lettered_label, text_diagram};

/// What starts the lines below a diagram that give its players, board and moves.
const PLAYERS: [&str; 2] = ["Black (o):", "White (x):"];
const BOARD: &str = "Board:";
const MOVES: &str = "Moves (";
/// Follows a rule that the record does not name.
const ASSUMED: &str = " (assumed)";
