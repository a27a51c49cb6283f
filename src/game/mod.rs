//! What is legal and who won. Plain and slow on purpose: this is the referee, and the oracle
//! that the fast code is tested against.

mod board;
#[cfg(test)]
mod corpus_tests;
mod error;
mod geometry;
#[cfg(test)]
pub(crate) mod oracle;
mod play;
mod renju;
mod rule;
mod situation;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;

pub use board::Colour;
pub(crate) use board::{Board, Square};
pub use error::GameError;
pub(crate) use geometry::Direction;
pub use geometry::{Point, Size};
pub use play::{Game, Outcome};
pub(crate) use renju::Ban;
pub use rule::Rule;
pub(crate) use situation::Situation;
pub(crate) use symmetry::Symmetry;
