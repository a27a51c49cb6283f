//! The text board: full screen on a terminal, and line by line anywhere else.

mod command;
mod labels;
mod plain;
mod screen;
mod sitting;

pub(crate) use plain::play_plain;
pub(crate) use screen::{has_screen, play_on_screen};
pub(crate) use sitting::Sitting;
