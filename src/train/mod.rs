//! Self-play games, and weights fitted to them.
//!
//! `selfplay` writes the file of `games`, `samples` turns a game into positions with answers, and a
//! `trainer` teaches those to the `tables` or to the `network`.

mod adam;
mod games;
mod losses;
mod network;
mod plot;
mod samples;
mod selfplay;
mod tables;
#[cfg(test)]
mod tests;
mod trainer;
mod tuning;

pub(crate) use games::read_games;
pub(crate) use losses::Losses;
pub(crate) use network::NetworkLearner;
pub(crate) use plot::loss_plot;
pub(crate) use selfplay::SelfPlay;
pub(crate) use tables::{TableLearner, prior_weights};
pub(crate) use trainer::{EpochLosses, Learner, Trainer};
pub(crate) use tuning::Tuning;
