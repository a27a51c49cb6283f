//! Self-play games, and weights fitted to them.
//!
//! `selfplay` writes files of `games`, and a `dataset` gathers them. `samples` turns a game into
//! labelled positions, to which the `trainer` fits the `tables` or the `network`. `treestrap` goes
//! on with positions from inside searches. The `teacher` writes files of better games, with the help
//! of a GPU.

mod adam;
mod checkpoint;
mod dataset;
mod games;
mod losses;
mod muon;
mod network;
mod plot;
mod samples;
mod selfplay;
mod starts;
mod tables;
mod teacher;
#[cfg(test)]
mod tests;
mod trainer;
mod treestrap;
mod tuning;

pub(crate) use checkpoint::{Checkpoint, Plan};
pub(crate) use dataset::{Census, Dataset};
#[cfg(fuzzing)]
pub use games::fuzz as fuzz_games;
pub(crate) use losses::Losses;
pub(crate) use network::NetworkLearner;
pub(crate) use plot::loss_plot;
pub(crate) use selfplay::SelfPlay;
pub(crate) use tables::{TableLearner, prior_weights};
pub(crate) use teacher::{TeacherPlay, send_lessons};
pub(crate) use trainer::{EpochLosses, Learner, Progress, Trainer};
pub(crate) use treestrap::TreeStrap;
pub(crate) use tuning::Tuning;
