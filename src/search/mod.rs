//! Finds the best move by iterative deepening over principal-variation alpha-beta.
//!
//! From the outside in: `searcher` owns the table and the threads, `deepening` runs the iterations,
//! a `team` divides the `root_moves` by a `root_split`, and `node` is the recursion, helped by
//! `selectivity`, `move_loop`, `picker` and `fours`. A worker learns as it goes, in `history` and
//! `correction`.

mod abdada;
mod bit_field;
mod bounds;
mod caches;
mod clock;
mod correction;
mod deepening;
mod eval_cache;
mod fours;
mod history;
mod line;
mod memory;
mod mode;
mod move_loop;
mod node;
mod params;
mod picker;
mod policy_cache;
mod root_moves;
mod root_split;
mod searcher;
mod selectivity;
#[cfg(feature = "study")]
pub(crate) mod solver;
mod table;
mod task;
mod team;
#[cfg(test)]
mod tests;
#[cfg(feature = "tools")]
mod tree_samples;
mod vote;
mod worker;

pub(crate) use caches::cache_bytes;
pub(crate) use clock::{Interrupt, MatchClock, TimeManager};
#[cfg(feature = "tools")]
pub(crate) use fours::FourSearch;
pub(crate) use mode::Mode;
pub(crate) use params::Params;
pub(crate) use searcher::{Searcher, ThreadMode};
pub(crate) use task::{Line, Observer, Report, Task};
#[cfg(feature = "tools")]
pub(crate) use tree_samples::{TreeSample, sample_tree};
