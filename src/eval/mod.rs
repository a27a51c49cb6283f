//! How good a position is, and which moves look best.
//!
//! Both start as sums from [`Tables`], by what a stone would make on each empty cell. At full
//! strength a [`Network`] corrects them. An [`Evaluator`] keeps the two up to date along a search.

mod byte_matrix;
mod evaluator;
pub(crate) mod features;
pub(crate) mod inputs;
pub(crate) mod layer;
mod network;
mod score;
mod table_sums;
mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod threat_net;
mod tile_net;
mod vector;
mod weights;

pub(crate) use evaluator::{Evaluator, Uncertainty};
pub(crate) use features::Stance;
pub(crate) use network::Network;
pub(crate) use score::Score;
pub(crate) use tables::Tables;
pub(crate) use threat_net::ThreatNet;
pub(crate) use tile_net::TileNet;
pub(crate) use vector::VectorPath;
pub(crate) use weights::Weights;
