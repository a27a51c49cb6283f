//! Quinta plays Gomoku: five in a row.

// The tools use parts of the core that the protocol engine does not.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

mod game;

mod position;

#[cfg(feature = "tools")]
mod record;

#[cfg(feature = "tools")]
mod arena;

mod cli;

#[doc(hidden)]
#[cfg(feature = "tools")]
pub use cli::quinta_main;
pub use game::{Colour, Game, GameError, Outcome, Point, Rule, Size};
