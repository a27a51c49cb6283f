//! The board in tiles of 4x4 cells, by which the network tells chances that lie together from
//! scattered ones.

use super::network::{Channels, FULL_CHANNEL, POOL, Perspectives, WIDTH};
use crate::eval::layer::UNIT;
use crate::position::{Cell, Position};

const TILE_SIDE: usize = 4;
/// A tile's channel is clipped to this, just under two full channels, so that its square fits 16
/// bits.
pub(super) const FULL_TILE: u16 = 2 * FULL_CHANNEL as u16 - 1;
/// Tiles whose squares add up to this many squares of a full channel pool to an input of 1.
const SQUARES_POOL: i32 = 16;
/// A square loses this many bits, so that those of the largest board add up within 16.
const DROPPED_BITS: u32 = 6;

/// Which tiles a board has. They are numbered by rows.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    across: usize,
    pub(super) count: usize,
}

impl Tiling {
    /// Enough for the empty cells of `position`.
    pub(super) fn new(position: &Position) -> Self {
        let tiles = |coordinate: fn(Cell) -> usize| {
            position.empty_cells().iter().map(coordinate).max().unwrap_or(0) / TILE_SIDE + 1
        };
        let (across, down) = (tiles(Cell::x), tiles(Cell::y));
        Self { across, count: across * down }
    }

    #[inline(always)]
    pub(super) fn tile_of(self, cell: Cell) -> usize {
        cell.y() / TILE_SIDE * self.across + cell.x() / TILE_SIDE
    }
}

/// The first layer's inputs from one perspective of `tiles`: each channel's sum, and its sum of
/// squares.
#[inline(always)]
pub(super) fn pool(tiles: &[Perspectives], perspective: usize) -> [Channels; 2] {
    const FULL: i32 = FULL_CHANNEL as i32;
    const STEPS_PER_INPUT: [i32; 2] =
        [POOL * FULL / UNIT as i32, (SQUARES_POOL * FULL * FULL / UNIT as i32) >> DROPPED_BITS];
    let (mut sums, mut squares) = ([0_u16; WIDTH], [0_u16; WIDTH]);
    for tile in tiles {
        let Channels(channels) = tile[perspective];
        for n in 0..WIDTH {
            let clipped = (channels[n] as u16).min(FULL_TILE);
            sums[n] = sums[n].wrapping_add(channels[n] as u16);
            squares[n] += (clipped * clipped) >> DROPPED_BITS;
        }
    }
    let mut inputs = [Channels::ZERO; 2];
    for n in 0..WIDTH {
        inputs[0].0[n] = (sums[n] / STEPS_PER_INPUT[0] as u16) as i16;
        inputs[1].0[n] = (squares[n] / STEPS_PER_INPUT[1] as u16) as i16;
    }
    inputs
}
