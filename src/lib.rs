//! Quinta plays Gomoku: five in a row.
//!
//! A [`Game`] is the referee, and an [`Engine`] chooses moves for it.

// The tools use parts of the core that the protocol engine does not.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

// Each module uses only those in the groups above its own.
mod game;

#[cfg(feature = "tools")]
mod record;

mod position;

mod eval;

mod search;

mod engine;

mod protocol;

#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod web;

mod cli;

#[doc(hidden)]
pub use cli::brain_main;
#[doc(hidden)]
#[cfg(feature = "tools")]
pub use cli::quinta_main;
pub use engine::{Engine, Level, Limits, ParseLevelError};
pub use game::{Colour, Game, GameError, Outcome, Point, Rule, Size};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
