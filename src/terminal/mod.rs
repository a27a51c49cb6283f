//! The text board.
