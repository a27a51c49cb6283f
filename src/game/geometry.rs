//! Points, board sizes and directions.

use std::fmt;
use std::str::FromStr;

use super::GameError;

/// A point of the board, counted from 0 at the top left. As text it is `x,y`.
///
/// ```
/// use quinta::Point;
///
/// let point: Point = "7,3".parse()?;
/// assert_eq!((point, point.x), (Point::new(7, 3), 7));
/// # Ok::<(), quinta::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// How many king's moves lie between two points.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| GameError::BadPoint(text.to_owned()))
    }
}

/// The size of a board, from 5 to 32 a side. As text it is `15` or `20x15`, width first.
///
/// ```
/// use quinta::Size;
///
/// let size = Size::new(20, 15)?;
/// assert_eq!((size.width(), size.height()), (20, 15));
/// assert_eq!("15".parse(), Ok(Size::default()));
/// # Ok::<(), quinta::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MIN_SIDE: u8 = 5;
    pub(crate) const MAX_SIDE: u8 = 32;

    /// A board of `width` columns and `height` rows. Fails if a side is not from 5 to 32.
    pub fn new(width: u8, height: u8) -> Result<Self, GameError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(GameError::BadSize(format!("{width}x{height}")))
        }
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The middle point; on an even side, the later of the two.
    pub(crate) fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The point `steps` along `direction` (backwards if negative), unless that is off the board.
    pub(crate) fn step(self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (dx, dy) = direction.delta();
        let x = u8::try_from(i32::from(from.x) + dx * steps).ok()?;
        let y = u8::try_from(i32::from(from.y) + dy * steps).ok()?;
        Some(Point::new(x, y)).filter(|&point| self.contains(point))
    }
}

/// 15x15.
impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().ok();
        side(width)
            .zip(side(height))
            .and_then(|(width, height)| Self::new(width, height).ok())
            .ok_or_else(|| GameError::BadSize(text.to_owned()))
    }
}

/// One of the four ways that a row of stones can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Across,
    Down,
    /// Right and down.
    Falling,
    /// Right and up.
    Rising,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Falling, Self::Rising];

    /// One step, as columns and rows.
    pub(crate) const fn delta(self) -> (i32, i32) {
        match self {
            Self::Across => (1, 0),
            Self::Down => (0, 1),
            Self::Falling => (1, 1),
            Self::Rising => (1, -1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_bounded() {
        assert_eq!("15".parse(), Size::new(15, 15));
        assert_eq!("32X5".parse(), Size::new(32, 5));
        for bad in ["4", "33", "15x4", "300", "-15", "", "x", "15x15x15"] {
            assert_eq!(bad.parse::<Size>(), Err(GameError::BadSize(bad.into())));
        }
    }

    #[test]
    fn points_are_read_with_or_without_spaces() {
        assert_eq!(" 7 , 12".parse(), Ok(Point::new(7, 12)));
        for bad in ["7", "7,", "-1,2", "1,2,3", "a,b", "256,0"] {
            assert_eq!(bad.parse::<Point>(), Err(GameError::BadPoint(bad.into())));
        }
    }
}
