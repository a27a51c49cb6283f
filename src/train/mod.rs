//! Self-play games, and weights fitted to them.
//!
//! `selfplay` writes the file of `games`, `lessons` turns a game into positions with answers, and a
//! `course` teaches those to the `tables` or to the `network`.

mod adam;
mod course;
mod games;
mod lessons;
mod losses;
mod network;
mod plot;
mod selfplay;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use course::{Course, Learner, Pass};
pub(crate) use games::read_games;
pub(crate) use losses::Losses;
pub(crate) use network::NetworkLearner;
pub(crate) use plot::loss_plot;
pub(crate) use selfplay::SelfPlay;
pub(crate) use tables::{TableLearner, prior_weights};
pub(crate) use tuning::Tuning;
