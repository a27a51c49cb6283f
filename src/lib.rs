//! Quinta plays Gomoku: five in a row.
//!
//! A [`Game`] is the referee, and an [`Engine`] chooses moves for it.

// What only the protocol calls is unused in WebAssembly.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Each module uses only those in the groups above its own.
mod game;

#[cfg(feature = "study")]
#[cfg_attr(
    not(feature = "tools"),
    expect(dead_code, unused_imports, reason = "only the tools call it")
)]
mod record;

mod position;

mod eval;

mod search;

#[cfg_attr(
    all(feature = "study", not(feature = "tools")),
    expect(dead_code, reason = "only the tools call it")
)]
mod book;

mod engine;

#[cfg(feature = "study")]
#[cfg_attr(
    not(feature = "tools"),
    expect(dead_code, unused_imports, reason = "only the tools call it")
)]
mod study;

#[cfg(not(target_family = "wasm"))]
mod protocol;

#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(feature = "tools")]
mod train;
#[cfg(any(feature = "tools", all(feature = "page", target_family = "wasm")))]
mod web;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::brain_main;
#[doc(hidden)]
#[cfg(feature = "tools")]
pub use cli::quinta_main;
pub use engine::{Engine, Level, Limits, ParseLevelError};
pub use game::{Colour, Game, GameError, Outcome, Point, Rule, Size};

#[cfg(fuzzing)]
#[allow(missing_docs, reason = "only `fuzz/` sees it")]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
