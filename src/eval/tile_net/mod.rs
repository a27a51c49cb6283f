//! The network of weights format 1, with which the upper levels of the ladder play. Its results
//! may never change, and nothing trains it.
//!
//! Each empty cell has channels for each side's perspective: the sum of a row for each of its four
//! windows, clipped. The channels of all cells, pooled by tiles, give a summary of the position.
//! From that come a correction to the tables' score, its uncertainty, and a query. A cell's policy
//! is corrected by the query's product with its channels and its tile's, and by the line features
//! along its lines.

mod accumulator;
mod line_features;
mod network;
mod tiles;

pub(super) use accumulator::Accumulator;
pub(crate) use network::TileNet;
