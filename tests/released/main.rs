//! What was released keeps working. Each release adds to these tests, and none is ever loosened.
//! The protocol and the page's routes are held in `protocol/` and `serve.rs`.

#[cfg(feature = "tools")]
mod commands;
mod levels;
mod library;
