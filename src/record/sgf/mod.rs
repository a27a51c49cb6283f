//! The Smart Game Format.

mod read;
mod tokens;
mod write;

pub(super) use read::{declared_encoding, read_sgf};
pub(super) use tokens::first_game_offset;
pub(crate) use write::write_sgf;

/// The letters of columns and rows.
const COORDINATES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEF";

/// c-gomoku-cli's comment on each move of a set opening.
const OPENING_MOVE: &str = "opening move";
