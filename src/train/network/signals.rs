//! The first layer in real numbers, and the signals' way along the lines: there and back.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::input::{CellInput, NetworkInput};
use super::model::{Aligned, Model, add, clipped, unclipped};
use crate::eval::threat_net::sizes::*;

const SCALE: f32 = SIGNAL_UNIT as f32;
pub(super) const INPUT_TOP: f32 = TOP_INPUT as f32 / SCALE;
const RUNNING_TOP: f32 = u8::MAX as f32 / SCALE;

/// The mover's perspective, then the waiter's.
pub(super) type Both = [f32; WIDTH];

/// The running sums that reach a cell along one line: by distance, less 1, and by end.
pub(super) type Running = [[Both; 2]; REACH];

/// A value of the network, with the loss's gradient for it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Traced {
    pub(super) values: Both,
    pub(super) grads: Both,
}

#[derive(Default)]
pub(super) struct Signals {
    /// Between samples all values are 0.
    by_place: Vec<Traced>,
    /// By the sample's cells.
    pub(super) channels: Vec<Traced>,
}

/// A sum of bytes, which saturates. The gradient ignores that: it is rare, and clips follow.
#[inline(always)]
fn plus(mut sums: Both, terms: &Both) -> Both {
    for n in 0..WIDTH {
        let sum = sums[n] + terms[n];
        let sum = if sum > i8::MIN as f32 / SCALE { sum } else { i8::MIN as f32 / SCALE };
        sums[n] = if sum < i8::MAX as f32 / SCALE { sum } else { i8::MAX as f32 / SCALE };
    }
    sums
}

/// Half number `half` of `first`, and then that of `second`.
#[inline(always)]
fn joined([first, second]: [&[f32]; 2], half: usize) -> Both {
    let mut both = [0.0; WIDTH];
    both[..HALF].copy_from_slice(&first[half * HALF..][..HALF]);
    both[HALF..].copy_from_slice(&second[half * HALF..][..HALF]);
    both
}

/// For the stone that was played `back` moves before the last.
#[inline(always)]
fn swapped_for_stone(both: &Both, back: usize) -> Both {
    if back.is_multiple_of(2) { joined([&both[HALF..], both], 0) } else { *both }
}

impl Signals {
    /// Works out all signals and channels. Returns the channels' sum.
    #[inline(always)]
    pub(super) fn send(&mut self, model: &Model, input: &NetworkInput) -> Both {
        if self.by_place.len() < input.place_count {
            self.by_place.resize(input.place_count, Traced::default());
        }
        self.channels.resize(input.cells.len(), Traced::default());
        let mut channel_sums = [0.0; WIDTH];
        for (cell, channels) in input.cells.iter().zip(&mut self.channels) {
            let sums = [sums(model, cell, 0), sums(model, cell, 1)];
            let (signals, unclipped) =
                (joined([&sums[0], &sums[1]], 0), joined([&sums[0], &sums[1]], 1));
            *channels = Traced { values: clipped(unclipped, INPUT_TOP), grads: [0.0; _] };
            add(&mut channel_sums, &channels.values, 1.0);
            for (line, &place) in cell.places.iter().enumerate() {
                let row = |side: usize| model.row(WINDOW_ROWS, cell.windows[side][line].into());
                let values = plus(signals, &joined([row(0), row(1)], 2));
                self.by_place[usize::from(place)] = Traced { values, grads: [0.0; _] };
            }
        }
        for (back, places) in input.stones.iter().enumerate() {
            let values = swapped_for_stone(model.row(STONE, 0), back);
            for &place in places {
                self.by_place[usize::from(place)] = Traced { values, grads: [0.0; _] };
            }
        }
        channel_sums
    }

    /// What arrives at `place` along its line.
    #[inline(always)]
    pub(super) fn arriving(&self, place: u16, Aligned(running): &mut Aligned<Running>) -> Both {
        let line: &[Traced; 2 * REACH + 1] =
            self.by_place[usize::from(place) - REACH..].first_chunk().expect("spare places");
        let mut sums = [[0.0; WIDTH]; 2];
        for n in 0..REACH {
            for (end, from) in [n, 2 * REACH - n].into_iter().enumerate() {
                add(&mut sums[end], &line[from].values, 1.0);
                sums[end] = clipped(sums[end], RUNNING_TOP);
                running[REACH - 1 - n][end] = sums[end];
            }
        }
        let [mut before, after] = sums;
        add(&mut before, &after, 1.0);
        clipped(before, INPUT_TOP)
    }

    /// Passes the gradient for what has `arrived` back along the line.
    #[inline(always)]
    pub(super) fn learn_line(
        &mut self,
        place: u16,
        Aligned(running): &Aligned<Running>,
        arrived: &Traced,
    ) {
        let line: &mut [Traced; 2 * REACH + 1] =
            self.by_place[usize::from(place) - REACH..].first_chunk_mut().expect("spare places");
        let arriving = unclipped(arrived.grads, &arrived.values, INPUT_TOP);
        for end in 0..2 {
            let mut grads = arriving;
            for (n, running) in running.iter().enumerate() {
                // Unless it has to store them whole, the compiler takes these vectors apart.
                grads = std::hint::black_box(unclipped(grads, &running[end], RUNNING_TOP));
                add(&mut line[[REACH - 1 - n, REACH + 1 + n][end]].grads, &grads, 1.0);
            }
        }
    }

    /// Passes all gradients on to the rows, with that for the channels' sum, and clears the board.
    #[inline(always)]
    pub(super) fn learn(&mut self, input: &NetworkInput, by_sum: &Both, gradient: &mut Model) {
        for (cell, &Traced { values, grads: mut by_channels }) in
            input.cells.iter().zip(&self.channels)
        {
            add(&mut by_channels, by_sum, 1.0);
            let by_channels = unclipped(by_channels, &values, INPUT_TOP);
            let (mut by_line, mut by_signals) = ([[0.0; WIDTH]; 4], [0.0; WIDTH]);
            for (grads, &place) in by_line.iter_mut().zip(&cell.places) {
                let signals = &mut self.by_place[usize::from(place)];
                (*grads, signals.values) = (signals.grads, [0.0; _]);
                add(&mut by_signals, grads, 1.0);
            }
            for side in 0..2 {
                let grads = joined([&by_signals, &by_channels], side);
                for (&window, along) in cell.windows[side].iter().zip(&by_line) {
                    let row = gradient.row_mut(WINDOW_ROWS, window.into());
                    add(&mut row.as_chunks_mut().0[0], &grads, 1.0);
                    add::<HALF>(&mut row.as_chunks_mut().0[2], &along.as_chunks().0[side], 1.0);
                }
                for (owner, &combo) in cell.combos.iter().enumerate() {
                    let row = gradient.row_mut(COMBO_ROWS, combo.into());
                    add(&mut row.as_chunks_mut().0[owner ^ side], &grads, 1.0);
                }
            }
        }
        for (back, places) in input.stones.iter().enumerate() {
            let mut grads = [0.0; WIDTH];
            for &place in places {
                let signals = &mut self.by_place[usize::from(place)];
                signals.values = [0.0; _];
                add(&mut grads, &signals.grads, 1.0);
            }
            add(gradient.row_mut(STONE, 0), &swapped_for_stone(&grads, back), 1.0);
        }
    }
}

/// The signals and then the channels of one side's perspective, summed in the engine's order.
#[inline(always)]
fn sums(model: &Model, cell: &CellInput, side: usize) -> Both {
    let window = |line: usize| -> &Both {
        &model.row(WINDOW_ROWS, cell.windows[side][line].into()).as_chunks().0[0]
    };
    let combo = |owner: usize| -> &Both {
        &model.row(COMBO_ROWS, cell.combos[owner].into()).as_chunks().0[owner ^ side]
    };
    let by_windows = plus(plus(*window(0), window(1)), &plus(*window(2), window(3)));
    plus(by_windows, &plus(*combo(0), combo(1)))
}
