//! The one door to playing strength. It does no I/O.

#[cfg(feature = "tools")]
pub(crate) mod analysis;
mod balance;
mod bench;
mod level;
mod limits;
mod player;
mod points;
#[cfg(feature = "tools")]
pub(crate) mod review;
#[cfg(feature = "tools")]
pub(crate) mod session;
mod settings;
mod swap2;
#[cfg(test)]
mod tests;

pub(crate) use balance::balanced_opening;
pub(crate) use bench::Bench;
pub use level::{Level, ParseLevelError};
pub use limits::Limits;
pub use player::Engine;
pub(crate) use player::{Purpose, Request};
pub(crate) use points::PointMap;
pub(crate) use settings::Setting;
pub(crate) use swap2::Swap2Choice;

pub(crate) use crate::eval::Score;
pub(crate) use crate::search::{Interrupt, Line, MatchClock, Report, ThreadMode};
