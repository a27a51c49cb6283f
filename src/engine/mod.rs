//! The one door to playing strength. It does no I/O.

#[cfg(feature = "study")]
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "only the tools call it"))]
pub(crate) mod analysis;
#[cfg(feature = "tools")]
mod balance;
#[cfg(feature = "page")]
mod bench;
#[cfg(feature = "study")]
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "only the tools call it"))]
mod book_analysis;
mod book_moves;
pub(crate) mod canonical;
mod ladder;
mod level;
mod limits;
mod opening;
mod player;
mod points;
mod random_stone;
mod settings;
#[cfg(test)]
mod tests;

#[cfg(feature = "tools")]
pub(crate) use balance::balanced_opening;
#[cfg(feature = "page")]
pub(crate) use bench::Bench;
#[cfg(feature = "study")]
pub(crate) use book_analysis::Known;
pub(crate) use book_moves::Choice;
#[cfg(feature = "tools")]
pub(crate) use level::LONGEST_WIN_SEEN;
pub use level::{Level, ParseLevelError};
pub use limits::Limits;
pub use player::Engine;
pub(crate) use player::{Purpose, Request};
#[cfg(feature = "page")]
pub(crate) use points::PointMap;
#[cfg(feature = "tools")]
pub(crate) use random_stone::add_stone;
pub(crate) use settings::Setting;

#[cfg(feature = "study")]
pub(crate) use crate::eval::Score;
pub(crate) use crate::search::{Interrupt, Line, MatchClock, Report, ThreadMode};
