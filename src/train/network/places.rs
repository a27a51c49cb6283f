//! The board's lines laid end to end, so that a cell's neighbours along each are next to it.

use crate::eval::threat_net::sizes::REACH;
use crate::game::Direction;
use crate::position::{Cell, Position};

/// A cell has a place in each of its four lines, and [`REACH`] spare places lie before and after
/// each line. The engine lets strong signals pass a dead stone, but no stored game has one.
pub(super) struct Places {
    /// By cell and direction.
    pub(super) of: Box<[[u16; 4]; Cell::COUNT]>,
    pub(super) count: usize,
}

impl Places {
    pub(super) fn new(position: &Position) -> Self {
        let (cells, mut of, mut count) = (position.live_cells(), Box::new([[0; 4]; _]), REACH);
        for direction in Direction::ALL {
            let (dx, dy) = direction.delta();
            let neighbour = |cell: Cell, sign: i32| {
                let (x, y) = (cell.x() as i32 + sign * dx, cell.y() as i32 + sign * dy);
                let cell = Cell::from_index((32 * y + x) as usize);
                ((x | y) as u32 <= 31 && cells.contains(cell)).then_some(cell)
            };
            for first in cells.iter().filter(|&cell| neighbour(cell, -1).is_none()) {
                for cell in std::iter::successors(Some(first), |&cell| neighbour(cell, 1)) {
                    of[cell.index()][direction as usize] = count as u16;
                    count += 1;
                }
                count += REACH;
            }
        }
        Self { of, count }
    }
}
