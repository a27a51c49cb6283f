//! Tournaments. Every player is a process behind the Gomocup protocol, and `game` is the judge.
//!
//! `config` reads a tournament file and `schedule` numbers its games. The `runner`'s workers hand
//! each to the `referee`, and the result to the `store`. A `summary` is made from results alone,
//! so one run, a resumed run and merged shards all come to the same.

mod adjudication;
mod brain;
mod builds;
mod config;
mod evaluation;
mod merge;
mod openings;
mod output;
mod process;
mod referee;
mod result;
mod roster;
mod runner;
mod schedule;
mod seat;
mod standings;
mod stats;
mod store;
mod summary;
mod tournament;

pub(crate) use config::{Overrides, TournamentSetup, tournament_text};
pub(crate) use merge::merge;
pub(crate) use openings::OpeningRecipe;
pub(crate) use runner::{RunOptions, run};
pub(crate) use schedule::Shard;
pub(crate) use summary::Summary;
pub(crate) use tournament::MOST_GAMES;
