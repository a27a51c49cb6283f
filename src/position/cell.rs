//! Cells, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::game::{Direction, Point};

/// A point as an index: `32 * y + x`, on every size of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const COUNT: usize = 1024;

    /// Wraps around, so that every cell is a valid index.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The remainder spares the bounds check on arrays of [`COUNT`](Self::COUNT) items.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub(crate) const fn x(self) -> usize {
        self.index() % 32
    }

    pub(crate) const fn y(self) -> usize {
        self.index() / 32
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.x() as u8, self.y() as u8)
    }

    /// The cell `steps` along `direction`. Meaningless if that is off the board.
    pub(super) const fn step(self, direction: Direction, steps: i32) -> Self {
        let (dx, dy) = direction.delta();
        Self(self.0.wrapping_add((steps * (32 * dy + dx)) as u16) % Self::COUNT as u16)
    }

    /// The sum of two cells as vectors, with the wrapping of [`step`](Self::step).
    pub(super) const fn shifted(self, by: Self) -> Self {
        Self::from_index(self.0 as usize + by.0 as usize)
    }

    /// How many columns and rows apart two cells are.
    pub(crate) fn offset(self, other: Self) -> (usize, usize) {
        (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()))
    }

    /// How many king's moves lie between two cells.
    pub(crate) fn distance(self, other: Self) -> usize {
        let (dx, dy) = self.offset(other);
        dx.max(dy)
    }

    /// Whether one row of five could hold both cells.
    pub(crate) fn shares_row_with(self, other: Self) -> bool {
        let (dx, dy) = self.offset(other);
        (dx.max(dy) <= 4) & ((dx == 0) | (dy == 0) | (dx == dy))
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(32 * usize::from(point.y) + usize::from(point.x))
    }
}

/// The cells around a stone that become candidates for a quiet move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neighbourhood {
    /// Nine rows of nine bits, with the stone in the middle.
    rows: [u16; 9],
}

impl Neighbourhood {
    pub(crate) const WITHIN_TWO: Self = Self::new(2, 2);
    pub(crate) const WIDE: Self = Self::new(2, 4);

    /// All cells within `square` of the stone, and those within `along_lines` on its lines.
    const fn new(square: usize, along_lines: usize) -> Self {
        let mut rows = [0; 9];
        let mut index = 0_usize;
        while index < 81 {
            let (dx, dy) = ((index % 9).abs_diff(4), (index / 9).abs_diff(4));
            let reach = if dx == 0 || dy == 0 || dx == dy { along_lines } else { square };
            if dx <= reach && dy <= reach {
                rows[index / 9] |= 1 << (index % 9);
            }
            index += 1;
        }
        Self { rows }
    }
}

/// A set of cells: two rows of the board to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u64; 16]);

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; 16]);

    /// From one bit for each column of each row.
    #[inline(always)]
    pub(crate) fn from_rows(rows: &[u32; 32]) -> Self {
        Self(std::array::from_fn(|n| u64::from(rows[2 * n]) | u64::from(rows[2 * n + 1]) << 32))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub(super) fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub(crate) fn toggle_if(&mut self, cell: Cell, condition: bool) {
        self.0[cell.index() / 64] ^= u64::from(condition) << (cell.index() % 64);
    }

    /// May add cells that are off the board.
    #[inline(always)]
    pub(super) fn insert_around(&mut self, centre: Cell, neighbourhood: &Neighbourhood) {
        for (row, &pattern) in neighbourhood.rows.iter().enumerate() {
            let y = (centre.y() + row).wrapping_sub(4);
            if y < 32 {
                let columns = (u64::from(pattern) << centre.x() >> 4) as u32;
                self.0[y / 2] |= u64::from(columns) << (y % 2 * 32);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The cells, row by row.
    #[inline(always)]
    pub(crate) fn iter(&self) -> Cells<'_> {
        // Listing the filled words first avoids a mispredicted branch at each empty one.
        let filled = self.0.iter().rev().fold(0, |mask, &word| mask << 1 | u32::from(word != 0));
        Cells { set: self, filled, word: 0, bits: 0 }
    }

    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(&other, |a, b| a & b)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(&other, |a, b| a | b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(&other, |a, b| a & !b)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

pub(crate) struct Cells<'a> {
    set: &'a CellSet,
    /// One bit for each word that is still to be visited.
    filled: u32,
    word: usize,
    bits: u64,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            if self.filled == 0 {
                return None;
            }
            self.word = self.filled.trailing_zeros() as usize % 16;
            self.filled &= self.filled - 1;
            self.bits = self.set.0[self.word];
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::from_index(64 * self.word + bit))
    }
}
