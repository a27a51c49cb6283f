//! Why the referee refused something.

use std::fmt;

use super::{Point, Size};

/// A move, size, point or rule that the referee refuses.
///
/// ```
/// use quinta::{GameError, Size};
///
/// assert!(matches!(Size::new(4, 4), Err(GameError::BadSize(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The point lies outside a board of this size.
    OffBoard(Point, Size),
    /// The point already holds a stone.
    Taken(Point),
    /// The game has ended.
    GameOver,
    /// The text names no board size from 5 to 32 a side.
    BadSize(String),
    /// The text is not `x,y`.
    BadPoint(String),
    /// The text names no rule.
    BadRule(String),
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard(point, size) => write!(f, "{point} is off the {size} board"),
            Self::Taken(point) => write!(f, "{point} is already taken"),
            Self::GameOver => write!(f, "the game is over"),
            Self::BadSize(text) => {
                let (min, max) = (Size::MIN_SIDE, Size::MAX_SIDE);
                write!(f, "bad board size {text:?}: each side must be from {min} to {max}")
            }
            Self::BadPoint(text) => {
                write!(f, "bad point {text:?}: expected x,y on the board, counted from 0")
            }
            Self::BadRule(text) => write!(
                f,
                "unknown rule {text:?}: expected freestyle, standard, renju, caro or caro-exact"
            ),
        }
    }
}

impl std::error::Error for GameError {}
