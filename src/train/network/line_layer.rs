//! A line layer in real numbers: there and back.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::input::NetworkInput;
use super::model::{Aligned, Model, add, clipped, unclipped};
use super::signals::{Running, Signals, Traced};
use crate::eval::threat_net::sizes::{SIGNAL_UNIT, SOURCES, Span, TOP_OUTPUT, WIDTH};
use crate::position::Shape;

const OUTPUT_TOP: f32 = TOP_OUTPUT as f32 / SIGNAL_UNIT as f32;

/// What the line layers read of one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub(super) inputs: [Traced; SOURCES],
    matrices: [usize; SOURCES],
    running: [Aligned<Running>; 4],
    has_grads: bool,
}

impl Reading {
    /// Reads the sample's cell number `index`.
    #[inline(always)]
    pub(super) fn read(&mut self, signals: &Signals, input: &NetworkInput, index: usize) {
        for (line, &place) in input.cells[index].places.iter().enumerate() {
            let values = signals.arriving(place, &mut self.running[line]);
            self.inputs[line] = Traced { values, grads: [0.0; _] };
            self.matrices[line] = input.reads[index].shape_pairs[line].into();
        }
        self.inputs[SOURCES - 1] = signals.channels[index];
        (self.matrices[SOURCES - 1], self.has_grads) = (Shape::PAIRS + input.view, false);
    }

    /// The `N` outputs of the layer whose matrices are `span`.
    #[inline(always)]
    pub(super) fn apply<const N: usize, const M: usize>(
        &self,
        (model, span): (&Model, Span<M>),
        biases: &[f32; N],
    ) -> [f32; N] {
        // Two sums, so that an addition need not wait for the one before.
        let mut sums = [*biases, [0.0; N]];
        for (inputs, &matrix) in self.inputs.iter().zip(&self.matrices) {
            let rows = model.row(span, matrix).as_chunks::<N>().0;
            for n in (0..WIDTH).step_by(2) {
                add(&mut sums[0], &rows[n], inputs.values[n]);
                add(&mut sums[1], &rows[n + 1], inputs.values[n + 1]);
            }
        }
        let [mut even, odd] = sums;
        add(&mut even, &odd, 1.0);
        clipped(even, OUTPUT_TOP)
    }

    /// From the `grads` by that layer's `outputs`, adds to `gradient` and to the gradients for the
    /// inputs. Returns those for the biases.
    #[inline(always)]
    pub(super) fn learn<const N: usize, const M: usize>(
        &mut self,
        (transposed, span): (&Model, Span<M>),
        gradient: &mut Model,
        outputs: &[f32; N],
        grads: [f32; N],
    ) -> [f32; N] {
        let grads = unclipped(grads, outputs, OUTPUT_TOP);
        for (inputs, &matrix) in self.inputs.iter_mut().zip(&self.matrices) {
            let rows = gradient.row_mut(span, matrix).as_chunks_mut::<N>().0;
            for (row, input) in rows.iter_mut().zip(inputs.values) {
                // Left to see that the rows are adjacent, the compiler gathers them by column.
                add(std::hint::black_box(row), &grads, input);
            }
            let columns = transposed.row(span, matrix).as_chunks::<WIDTH>().0;
            let mut sums = [inputs.grads, [0.0; WIDTH]];
            for n in (0..N).step_by(2) {
                add(&mut sums[0], &columns[n], grads[n]);
                add(&mut sums[1], &columns[n + 1], grads[n + 1]);
            }
            inputs.grads = sums[0];
            add(&mut inputs.grads, &sums[1], 1.0);
        }
        self.has_grads = true;
        grads
    }

    /// Reverses [`read`](Self::read).
    #[inline(always)]
    pub(super) fn pass_back(&self, signals: &mut Signals, input: &NetworkInput, index: usize) {
        if self.has_grads {
            for (line, &place) in input.cells[index].places.iter().enumerate() {
                signals.learn_line(place, &self.running[line], &self.inputs[line]);
            }
            signals.channels[index] = self.inputs[SOURCES - 1];
        }
    }
}
