//! The levels, and the table of limits that defines them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::ladder::LADDER;

/// How well the engine plays.
///
/// ```
/// use quinta::Level;
///
/// assert_eq!(["hard", "7"].map(|name| name.parse()), [Ok(Level::Hard), Ok(Level::Ladder7)]);
/// ```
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
    /// The foot of the ladder, named `1`: weaker than [`Easy`](Self::Easy).
    Ladder1,
    /// The ladder's level `2`.
    Ladder2,
    /// The ladder's level `3`.
    Ladder3,
    /// The ladder's level `4`.
    Ladder4,
    /// The ladder's level `5`.
    Ladder5,
    /// The ladder's level `6`.
    Ladder6,
    /// The ladder's level `7`.
    Ladder7,
    /// The ladder's level `8`.
    Ladder8,
    /// The ladder's level `9`.
    Ladder9,
    /// The ladder's level `10`.
    Ladder10,
    /// The ladder's level `11`.
    Ladder11,
    /// The top of the ladder, named `12`: far stronger than [`Hard`](Self::Hard).
    Ladder12,
}

/// A level's own limits. Depth and nodes decide, so that a seed repeats a game; the time is a
/// backstop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    /// How many moves each node tries. `None` for the selective search.
    pub(super) breadth: Option<usize>,
    /// In plies beyond the depth.
    pub(super) longest_win_seen: usize,
    /// In score units.
    pub(super) noise: i32,
    /// How many in a thousand of the opponent's stones go unnoticed at a move.
    pub(super) oversight: u32,
}

/// That of `max`, in plies.
pub(crate) const LONGEST_WIN_SEEN: usize = 61;

impl Strength {
    pub(super) const FULL: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        breadth: None,
        longest_win_seen: LONGEST_WIN_SEEN,
        noise: 3,
        oversight: 0,
    };
}

impl Level {
    pub(crate) const NAMED: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Points, Self::Max];
    pub(crate) const LADDER: [Self; 12] = [
        Self::Ladder1,
        Self::Ladder2,
        Self::Ladder3,
        Self::Ladder4,
        Self::Ladder5,
        Self::Ladder6,
        Self::Ladder7,
        Self::Ladder8,
        Self::Ladder9,
        Self::Ladder10,
        Self::Ladder11,
        Self::Ladder12,
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::NAMED.into_iter().chain(Self::LADDER)
    }

    /// Its place in the ladder, from 0.
    pub(crate) fn rung(self) -> Option<usize> {
        Self::LADDER.iter().position(|&level| level == self)
    }

    /// `None` for the level that does not search.
    pub(super) fn strength(self) -> Option<Strength> {
        let limited = |depth, ms, longest_win_seen, noise| Strength {
            depth: Some(depth),
            time: Some(Duration::from_millis(ms)),
            breadth: Some(10),
            longest_win_seen,
            noise,
            ..Strength::FULL
        };
        match self {
            Self::Easy => Some(limited(1, 180, 3, 3500)),
            Self::Medium => Some(limited(4, 180, 11, 40)),
            Self::Hard => Some(limited(7, 900, 25, 10)),
            Self::Points => None,
            _ => Some(self.rung().map_or(Strength::FULL, |rung| LADDER[rung])),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.rung()) {
            (_, Some(rung)) => (rung + 1).to_string().fmt(f),
            (Self::Easy, _) => f.pad("easy"),
            (Self::Medium, _) => f.pad("medium"),
            (Self::Hard, _) => f.pad("hard"),
            (Self::Points, _) => f.pad("points"),
            _ => f.pad("max"),
        }
    }
}

/// Reads `easy`, `medium`, `hard`, `points` or `max`, in any letter case, or `1` to `12`.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::all().find(is_named).ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}

/// A text that names no level.
///
/// ```
/// let error = "13".parse::<quinta::Level>().unwrap_err();
/// assert!(error.to_string().contains("1 to 12"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseLevelError(String);

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Level::NAMED.map(|level| level.to_string()).join(", ");
        write!(f, "{:?} is not a level: use one of {names}, or 1 to 12", self.0)
    }
}

impl std::error::Error for ParseLevelError {}
