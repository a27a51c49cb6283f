//! The levels, and the table of limits that defines them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// A fair game for a beginner.
    Easy,
    /// Sees short combinations.
    Medium,
    /// Sees long ones, and answers within a second.
    Hard,
    /// The point system: no search, the highest-scoring point is played.
    Points,
    /// Full strength, bound only by the limits that it is given.
    #[default]
    Max,
}

/// A level's own limits. The depth decides, so that a seed repeats a game; the time is a backstop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub(super) depth: Option<u32>,
    pub(super) time: Option<Duration>,
    /// How many moves each node tries. `None` for the selective search.
    pub(super) breadth: Option<usize>,
    /// In plies beyond the depth.
    pub(super) longest_win_seen: usize,
    /// In score units.
    pub(super) noise: i32,
}

impl Level {
    pub(crate) const ALL: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Points, Self::Max];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Points => "points",
            Self::Max => "max",
        }
    }

    /// `None` for the level that does not search.
    pub(super) fn strength(self) -> Option<Strength> {
        let limited = |depth, ms, longest_win_seen, noise| Strength {
            depth: Some(depth),
            time: Some(Duration::from_millis(ms)),
            breadth: Some(10),
            longest_win_seen,
            noise,
        };
        match self {
            Self::Easy => Some(limited(1, 180, 3, 3500)),
            Self::Medium => Some(limited(4, 180, 11, 40)),
            Self::Hard => Some(limited(7, 900, 25, 10)),
            Self::Points => None,
            Self::Max => Some(Strength {
                depth: None,
                time: None,
                breadth: None,
                longest_win_seen: 61,
                noise: 3,
            }),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads `easy`, `medium`, `hard`, `points` or `max`, in any letter case.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}

/// A text that names no level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseLevelError(String);

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Level::ALL.map(Level::name).join(", ");
        write!(f, "{:?} is not a level: use one of {names}", self.0)
    }
}

impl std::error::Error for ParseLevelError {}
