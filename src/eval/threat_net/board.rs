//! The signals and channels of every cell.

use super::cells::{CellOutputs, Channels, Signals, filled};
use super::line_layer::{Surroundings, arriving};
use super::sizes::{REACH, WIDTH};
use crate::game::Direction;
use crate::position::{Cell, Position};

/// By direction, as Black sees them. They share a word, since a processor is slow to read whole
/// what it has just written in part.
#[derive(Clone, Copy, Default)]
pub(super) struct Windows(u64);

impl Windows {
    #[inline(always)]
    pub(super) fn with(self, direction: usize, window: u16) -> Self {
        Self(self.0 & !(0xffff << (16 * direction)) | u64::from(window) << (16 * direction))
    }

    #[inline(always)]
    pub(super) fn get(self, direction: usize) -> usize {
        (self.0 >> (16 * direction)) as u16 as usize
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct CellState {
    /// All 0 under a stone.
    channels: Channels,
    windows: Windows,
    cell: Cell,
}

/// A cell as it was before a move changed it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Saved {
    signals: [Signals; 4],
    state: CellState,
}

/// What a cell sends in each direction, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sent([Signals; 4]);

/// The signals lie in rows of this length, with a margin that no signal crosses.
const STRIDE: usize = 32 + REACH;
const MARGIN: usize = REACH * (STRIDE + 1);

#[inline(always)]
fn slot(cell: Cell) -> usize {
    MARGIN + cell.index() + REACH * cell.y()
}

pub(super) struct Board {
    cells: Box<[CellState; Cell::COUNT]>,
    /// By [`slot`].
    signals: Box<[Sent; 32 * STRIDE + 2 * MARGIN]>,
}

impl Board {
    /// With no channels yet. Each cell has the lowest signals, which the edge and dead stones keep.
    pub(super) fn new() -> Self {
        let mut cells: Box<[_; _]> = filled(CellState::default());
        cells.iter_mut().enumerate().for_each(|(n, state)| state.cell = Cell::from_index(n));
        Self { cells, signals: filled(Sent([[i8::MIN; _]; _])) }
    }

    #[inline(always)]
    pub(super) fn windows(&self, cell: Cell) -> Windows {
        self.cells[cell.index()].windows
    }

    /// Keeps in `saved` what the cell had, and `channel_sums` up to date. They wrap, so that a sum
    /// is the same in whatever order it was formed.
    #[inline(always)]
    pub(super) fn replace(
        &mut self,
        cell: Cell,
        (windows, outputs): (Windows, CellOutputs),
        saved: &mut Saved,
        channel_sums: &mut [u16; WIDTH],
    ) {
        let (state, sent) = (&mut self.cells[cell.index()], &mut self.signals[slot(cell)]);
        saved.signals = sent.0;
        saved.state = *state;
        for (n, sum) in channel_sums.iter_mut().enumerate() {
            *sum =
                sum.wrapping_add(outputs.channels[n].into()).wrapping_sub(state.channels[n].into());
        }
        (state.channels, state.windows, sent.0) = (outputs.channels, windows, outputs.signals);
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, saved: &[Saved]) {
        let (cells, signals) = (&mut *self.cells, &mut *self.signals);
        for saved in saved.iter().rev() {
            let cell = saved.state.cell;
            cells[cell.index()] = saved.state;
            signals[slot(cell)].0 = saved.signals;
        }
    }

    /// Of an empty cell.
    #[inline(always)]
    pub(super) fn surroundings(&self, position: &Position, cell: Cell) -> Surroundings {
        let around: &[_; 2 * MARGIN + 1] =
            self.signals[slot(cell) - MARGIN..].first_chunk().expect("the margin is there");
        let [across, down, falling, rising] = arriving(
            #[inline(always)]
            |steps| {
                let mut signals = [[0; _]; _];
                for (line, direction) in Direction::ALL.into_iter().enumerate() {
                    let (dx, dy) = direction.delta();
                    let offset = steps * (dx + dy * STRIDE as i32);
                    signals[line] = around[(MARGIN as i32 + offset) as usize].0[line];
                }
                signals
            },
        );
        Surroundings {
            inputs: [across, down, falling, rising, self.cells[cell.index()].channels],
            shape_pairs: position.shape_pairs(cell, position.to_move()),
        }
    }
}
