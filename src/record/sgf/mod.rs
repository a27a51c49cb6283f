//! The Smart Game Format.

mod write;

pub(crate) use write::write_sgf;

/// The letters of columns and rows.
const COORDINATES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEF";

/// c-gomoku-cli's comment on each move of a set opening.
const OPENING_MOVE: &str = "opening move";
