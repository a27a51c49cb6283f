//! The network that `max` plays with. `docs/training.md` draws it.
//!
//! From its windows and combos, each empty cell makes a few channels of its own, and signals that it
//! sends along each of its lines. A line layer reads what arrives at a cell, with weights chosen by
//! the shapes that a stone would make there: so it sees what a move would lead to. One such layer
//! reads each threat cell, where either side could make an open three or a four, for the summary of
//! the position. Another reads each move that is rated.

mod accumulator;
mod board;
mod cells;
mod line_layer;
mod network;
pub(crate) mod sizes;

pub(super) use accumulator::Accumulator;
pub(crate) use network::ThreatNet;
