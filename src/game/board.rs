//! A grid of stones, with no rules.

use std::fmt;
use std::ops::Not;

use super::{Direction, GameError, Point, Size};

/// A side. `!colour` is its opponent.
///
/// ```
/// assert_eq!(!quinta::Colour::Black, quinta::Colour::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What a point holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Empty,
    Stone(Colour),
    /// A stone of a scored five in a continuous game. It acts as the edge does.
    Dead,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    squares: Vec<Square>,
}

impl Board {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, squares: vec![Square::Empty; size.area()] }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// What `point` holds. All that lies off the board is dead.
    pub(crate) fn get(&self, point: Point) -> Square {
        if self.size.contains(point) { self.squares[self.index(point)] } else { Square::Dead }
    }

    /// What lies `steps` from `point` along `direction`.
    pub(crate) fn along(&self, point: Point, direction: Direction, steps: i32) -> Square {
        self.size.step(point, direction, steps).map_or(Square::Dead, |point| self.get(point))
    }

    /// Overwrites `point`, which must be on the board.
    pub(crate) fn set(&mut self, point: Point, square: Square) {
        assert!(self.size.contains(point), "{point} is off the board");
        let index = self.index(point);
        self.squares[index] = square;
    }

    /// Fills `point`, unless it is taken or off the board.
    #[cfg(feature = "study")]
    pub(crate) fn place(&mut self, point: Point, square: Square) -> Result<(), GameError> {
        self.check_empty(point)?;
        self.set(point, square);
        Ok(())
    }

    pub(crate) fn check_empty(&self, point: Point) -> Result<(), GameError> {
        if !self.size.contains(point) {
            Err(GameError::OffBoard(point, self.size))
        } else if self.get(point) != Square::Empty {
            Err(GameError::Taken(point))
        } else {
            Ok(())
        }
    }

    /// The points that hold `square`, row by row.
    pub(crate) fn points_with(&self, square: Square) -> impl Iterator<Item = Point> {
        self.size.points().filter(move |&point| self.get(point) == square)
    }

    /// Dead ones too.
    pub(crate) fn stone_count(&self) -> usize {
        self.squares.iter().filter(|&&square| square != Square::Empty).count()
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.squares.contains(&Square::Empty)
    }

    /// How many of `colour`'s stones follow `point` without a gap, backwards and forwards.
    pub(crate) fn run(&self, point: Point, direction: Direction, colour: Colour) -> (i32, i32) {
        let count = |sign: i32| {
            let is_own = |n: &i32| self.along(point, direction, sign * n) == Square::Stone(colour);
            (1..).take_while(is_own).last().unwrap_or(0)
        };
        (count(-1), count(1))
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.size.width()) + usize::from(point.x)
    }
}
