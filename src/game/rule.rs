//! The rules, and which rows win under each.

use std::fmt;
use std::str::FromStr;

use super::{Board, Colour, Direction, GameError, Point, Square};

/// Which rows win, and which moves are banned.
///
/// ```
/// assert_eq!("caro-exact".parse(), Ok(quinta::Rule::CaroExact));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and loses by an overline, a double four or a double three.
    Renju,
    /// Five win unless opposing stones close both ends; six or more always win.
    Caro,
    /// As Caro, but six or more do not win.
    CaroExact,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        }
    }

    /// The rule's number in `INFO rule` and in SGF's `RU`.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 8,
            Self::CaroExact => 9,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    pub(crate) fn has_bans_for(self, colour: Colour) -> bool {
        self == Self::Renju && colour == Colour::Black
    }

    /// Whether an unbroken row of `length` wins. `enclosed`: opposing stones touch both its ends.
    pub(crate) fn row_wins(self, colour: Colour, length: i32, enclosed: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(enclosed && self.is_caro()),
            6.. => !matches!(self, Self::Standard | Self::CaroExact) && !self.has_bans_for(colour),
        }
    }

    /// The winning row that a stone of `colour` on `point` is, or would be, part of.
    pub(crate) fn winning_row(
        self,
        board: &Board,
        point: Point,
        colour: Colour,
    ) -> Option<Vec<Point>> {
        Direction::ALL.into_iter().find_map(|direction| {
            let (back, ahead) = board.run(point, direction, colour);
            let opposed = |steps| board.along(point, direction, steps) == Square::Stone(!colour);
            let enclosed = opposed(-back - 1) && opposed(ahead + 1);
            self.row_wins(colour, back + 1 + ahead, enclosed).then(|| {
                (-back..=ahead).filter_map(|n| board.size().step(point, direction, n)).collect()
            })
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads `freestyle`, `standard`, `renju`, `caro` or `caro-exact`, in any letter case.
impl FromStr for Rule {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::ALL
            .into_iter()
            .find(|rule| is_same_name(rule.name(), text))
            .ok_or_else(|| GameError::BadRule(text.to_owned()))
    }
}

/// Letter case, hyphens and spaces do not matter.
pub(super) fn is_same_name(name: &str, typed: &str) -> bool {
    let plain = |name: &str| name.trim().to_ascii_lowercase().replace(['-', '_', ' '], "");
    plain(name) == plain(typed)
}
