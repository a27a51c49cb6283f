//! The search's board. For every empty cell it knows what a stone of either colour would make
//! there, and it keeps that up to date move by move.
//!
//! The knowledge is built in layers: the cells of one line around a cell (a window) give a
//! [`Shape`], the four shapes that cross at a cell give a [`Combo`], and a strong combo is a
//! [`Threat`].

mod bans;
mod cell;
mod combo;
mod flanks;
mod key;
mod lines;
mod shape;
mod state;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use cell::{Cell, CellSet, Neighbourhood};
pub(crate) use combo::{Combo, Threat};
pub(crate) use flanks::Flanks;
pub(crate) use key::Key;
pub(crate) use shape::Shape;
pub(crate) use state::Position;
pub(crate) use tactics::StaticWin;
