//! Quinta plays Gomoku: five in a row.
//!
//! A [`Game`] is the referee, and an [`Engine`] chooses moves for it.
//!
//! The feature `study` adds `Engine::analyse`, `Engine::review`, `solve`, `Record` and `Book`. It needs
//! no terminal, server or files. The default features add the tools, which a library has no use for:
//!
//! ```toml
//! quinta = { version = "0.1", default-features = false, features = ["study"] }
//! ```

// What only the protocol calls is unused in WebAssembly.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, unused_macros))]
// They panic where they cannot write.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

/// A line on stderr. Unlike `eprintln!`, it outlasts a closed terminal and a full disk.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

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

#[cfg(feature = "study")]
mod library;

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
#[cfg(feature = "study")]
pub use library::{
    Analysis, Book, BookMove, FileError, Format, Line, Mark, Record, ReviewedMove, Solution, Stop,
    solve,
};

#[cfg(fuzzing)]
#[allow(missing_docs, reason = "only `fuzz/` sees it")]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
