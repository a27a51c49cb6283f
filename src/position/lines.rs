//! The board as lines of two-bit cells, from which windows are cut.

use super::Cell;
use crate::game::{Board, Colour, Direction, Square};

pub(super) const EMPTY: u32 = 0;
/// The edge, or a dead stone.
pub(super) const WALL: u32 = 3;

pub(super) const fn stone_bits(colour: Colour) -> u32 {
    colour as u32 + 1
}

/// The walls at each end of a line: enough for the window of a cell's farthest neighbour.
const PADDING: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines([[u128; 64]; 4]);

impl Lines {
    pub(super) fn new(board: &Board) -> Self {
        let mut lines = Self([[u128::MAX; 64]; 4]);
        for point in board.size().points() {
            let bits = match board.get(point) {
                Square::Empty => EMPTY,
                Square::Stone(colour) => stone_bits(colour),
                Square::Dead => WALL,
            };
            lines.flip(point.into(), WALL ^ bits);
        }
        lines
    }

    /// Puts a stone on an empty cell, or takes it off again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell, colour: Colour) {
        self.flip(cell, stone_bits(colour));
    }

    #[inline]
    fn flip(&mut self, cell: Cell, bits: u32) {
        for direction in Direction::ALL {
            let (line, place) = locate(cell, direction);
            self.0[direction as usize][line] ^= u128::from(bits) << (2 * (place + PADDING));
        }
    }

    /// The line through `cell` from `back` cells before it, that first cell in the lowest bits.
    #[inline]
    pub(super) fn segment(&self, cell: Cell, direction: Direction, back: usize) -> u64 {
        let (line, place) = locate(cell, direction);
        (self.0[direction as usize][line] >> (2 * (place + PADDING - back))) as u64
    }

    #[inline]
    pub(super) fn window(&self, cell: Cell, direction: Direction) -> LineBits {
        LineBits(self.segment(cell, direction, LineBits::REACH as usize) as u32)
    }
}

/// Which line holds `cell`, and where along it.
#[inline]
fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
    let (x, y) = (cell.x(), cell.y());
    match direction {
        Direction::Across => (y, x),
        Direction::Down => (x, y),
        Direction::Falling => (x + 31 - y, x),
        Direction::Rising => (x + y, x),
    }
}

/// A cell and five cells of one line on each side of it. Higher bits mean nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineBits(pub(super) u32);

impl LineBits {
    const REACH: i32 = 5;

    fn get(self, steps: i32) -> u32 {
        self.0 >> (2 * (Self::REACH + steps)) & 3
    }

    /// The window with a stone added on the empty cell `steps` from the middle.
    pub(super) fn with(self, steps: i32, colour: Colour) -> Self {
        Self(self.0 | stone_bits(colour) << (2 * (Self::REACH + steps)))
    }

    /// How far each empty cell is from the middle, the middle itself left out.
    pub(super) fn empty_steps(self) -> impl Iterator<Item = i32> {
        let mut empty = !(self.0 | self.0 >> 1) & 0b01_01_01_01_01_00_01_01_01_01_01;
        std::iter::from_fn(move || {
            let steps = (empty != 0).then(|| empty.trailing_zeros() as i32 / 2 - Self::REACH);
            empty &= empty.wrapping_sub(1);
            steps
        })
    }

    /// The empty cells that would lengthen the row of `colour` through the middle.
    pub(super) fn open_ends(self, colour: Colour) -> impl Iterator<Item = i32> {
        let end = move |sign: i32| {
            (1..Self::REACH).map(|n| sign * n).find(|&steps| self.get(steps) != stone_bits(colour))
        };
        [-1, 1].into_iter().filter_map(end).filter(move |&steps| self.get(steps) == EMPTY)
    }
}
