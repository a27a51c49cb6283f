//! `quinta match`, `report` and `openings`, driven as their users drive them.
#![cfg(feature = "tools")]

mod arena;
mod files;
#[cfg(unix)]
mod flags;
mod games;
mod levels;
mod misbehaviour;
#[allow(dead_code, reason = "it is built apart, and listed here to be linted and formatted")]
mod mock_engine;
mod records;
mod results;
