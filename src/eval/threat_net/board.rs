//! The signals and channels of every cell.

use super::cells::{CellOutputs, Channels, Signals, filled};
use super::line_layer::{Surroundings, arriving};
use super::places::Places;
use super::sizes::{REACH, SOURCES, WIDTH};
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
    /// By direction.
    places: [u16; 4],
}

/// A cell as it was before a move changed it.
#[derive(Clone, Copy, Default)]
pub(super) struct Saved {
    state: CellState,
    signals: [Signals; 4],
    cell: Cell,
}

pub(super) struct Board {
    cells: Box<[CellState; Cell::COUNT]>,
    /// By place. It has room for any number that is cut to [`PLACE_MASK`], and its line.
    signals: Box<[Signals; PLACE_MASK + 2 * REACH + 1]>,
}

/// Spares the bounds checks.
const PLACE_MASK: usize = Places::MOST.next_power_of_two() - 1;

impl Board {
    /// With no signals or channels yet.
    pub(super) fn new(position: &Position) -> Self {
        let mut board = Self { cells: filled(CellState::default()), signals: filled([0; _]) };
        let places = Places::new(position);
        debug_assert!(places.count <= Places::MOST);
        board.cells.iter_mut().zip(*places.of).for_each(|(state, places)| state.places = places);
        board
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
        let state = &mut self.cells[cell.index()];
        (saved.state, saved.cell) = (*state, cell);
        for (n, sum) in channel_sums.iter_mut().enumerate() {
            *sum =
                sum.wrapping_add(outputs.channels[n].into()).wrapping_sub(state.channels[n].into());
        }
        (state.channels, state.windows) = (outputs.channels, windows);
        for line in 0..4 {
            let signals = &mut self.signals[usize::from(state.places[line]) & PLACE_MASK];
            saved.signals[line] = std::mem::replace(signals, outputs.signals[line]);
        }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, Saved { state, signals, cell }: &Saved) {
        self.cells[cell.index()] = *state;
        for (signals, &place) in signals.iter().zip(&state.places) {
            self.signals[usize::from(place) & PLACE_MASK] = *signals;
        }
    }

    /// Of an empty cell.
    #[inline(always)]
    pub(super) fn surroundings(&self, position: &Position, cell: Cell) -> Surroundings {
        let state = &self.cells[cell.index()];
        let mut inputs = [state.channels; SOURCES];
        for (inputs, &place) in inputs.iter_mut().zip(&state.places) {
            let line = &self.signals[usize::from(place).wrapping_sub(REACH) & PLACE_MASK..];
            *inputs = arriving(line.first_chunk().expect("there is room for a line"));
        }
        Surroundings { inputs, shape_pairs: position.shape_pairs(cell, position.to_move()) }
    }
}
