//! The network's weights in real numbers, and the arithmetic on them.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use std::ops::{Deref, DerefMut};

use crate::eval::layer::{HIDDEN, LEAK, SUMMARY, WEIGHT_UNIT};
use crate::eval::threat_net::sizes::*;
use crate::eval::{Network, ThreatNet};

/// Keeps numbers from straddling cache lines, which is much slower.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// All the numbers, as an array.
pub(super) struct Model {
    room: Vec<f32>,
    /// Where in the room a cache line starts.
    start: usize,
}

impl Deref for Model {
    type Target = [f32; NUMBERS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.room[self.start..].first_chunk().expect("there is room to spare")
    }
}

impl DerefMut for Model {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.room[self.start..].first_chunk_mut().expect("there is room to spare")
    }
}

/// What stands for 1 in the engine's number at `index`.
#[inline(always)]
pub(super) fn unit(index: usize) -> f32 {
    match index {
        BYTES.. => WEIGHT_UNIT as f32,
        _ if index < STONE.end() => SIGNAL_UNIT.into(),
        _ => LINE_WEIGHT_UNIT.into(),
    }
}

/// The largest that it can be.
#[inline(always)]
pub(super) fn limit(index: usize) -> f32 {
    if index < BYTES { i8::MAX.into() } else { i16::MAX.into() }
}

impl Model {
    pub(super) fn zero() -> Self {
        const LINE_BYTES: usize = 64;
        let room = vec![0.0; NUMBERS + LINE_BYTES / size_of::<f32>()];
        Self { start: room.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<f32>(), room }
    }

    pub(super) fn from_network(network: &ThreatNet) -> Self {
        let mut model = Self::zero();
        for (n, &number) in network.numbers.iter().enumerate() {
            model[n] = f32::from(number) / unit(n);
        }
        model
    }

    pub(super) fn to_network(&self) -> Network {
        let numbers = self.iter().enumerate().map(|(n, x)| (x * unit(n)).round() as i16);
        Network::Threats(ThreatNet::new(numbers.collect()))
    }

    #[inline(always)]
    pub(super) fn row<const N: usize>(&self, span: Span<N>, index: usize) -> &[f32; N] {
        &span.of(&self[..])[index]
    }

    #[inline(always)]
    pub(super) fn row_mut<const N: usize>(&mut self, span: Span<N>, index: usize) -> &mut [f32; N] {
        &mut self[span.start..span.end()].as_chunks_mut().0[index]
    }

    /// Writes the line layers' matrices and the layers' weights with a row for each output.
    pub(super) fn transpose_into(&self, transposed: &mut Self) {
        self.transpose::<WIDTH, THREAT_OUTPUTS>(THREAT_MATRICES.start, MATRICES, transposed);
        self.transpose::<WIDTH, MOVE_OUTPUTS>(MOVE_MATRICES.start, MATRICES, transposed);
        self.transpose::<INPUTS, SUMMARY>(TO_SUMMARY.start, 1, transposed);
        self.transpose::<SUMMARY, QUERY>(TO_QUERY.start, 1, transposed);
        self.transpose::<SUMMARY, HIDDEN>(TO_HIDDEN.start, 1, transposed);
    }

    fn transpose<const IN: usize, const OUT: usize>(
        &self,
        start: usize,
        count: usize,
        to: &mut Self,
    ) {
        let matrices = self[start..].as_chunks::<OUT>().0.as_chunks::<IN>().0;
        let transposed = to[start..].as_chunks_mut::<IN>().0.as_chunks_mut::<OUT>().0;
        for (matrix, transposed) in matrices.iter().zip(transposed).take(count) {
            for (output, column) in transposed.iter_mut().enumerate() {
                *column = std::array::from_fn(|input| matrix[input][output]);
            }
        }
    }

    /// The outputs of a fully connected layer.
    #[inline(always)]
    pub(super) fn apply<const IN: usize, const OUT: usize>(
        &self,
        layer: Span<OUT>,
        inputs: &[f32; IN],
    ) -> [f32; OUT] {
        let mut outputs = *self.row(layer, IN);
        for (n, &input) in inputs.iter().enumerate() {
            add(&mut outputs, self.row(layer, n), input);
        }
        outputs
    }

    /// From the `grads` by a layer's outputs, adds to this gradient and to those for the inputs.
    #[inline(always)]
    pub(super) fn learn<const IN: usize, const OUT: usize>(
        &mut self,
        transposed: &Self,
        layer: Span<OUT>,
        (inputs, input_grads): (&[f32; IN], &mut [f32; IN]),
        grads: &[f32; OUT],
    ) {
        add(self.row_mut(layer, IN), grads, 1.0);
        for (n, &input) in inputs.iter().enumerate() {
            add(self.row_mut(layer, n), grads, input);
        }
        for (column, &grad) in transposed[layer.start..].as_chunks().0.iter().zip(grads) {
            add(input_grads, column, grad);
        }
    }
}

#[inline(always)]
pub(super) fn scaled<const N: usize>(values: &[f32; N], factor: f32) -> [f32; N] {
    let mut result = *values;
    result.iter_mut().for_each(|value| *value *= factor);
    result
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    let mut result = *sums;
    for n in 0..N {
        result[n] += terms[n] * factor;
    }
    *sums = result;
}

/// Sixteen sums side by side, since the compiler may not reorder one.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for n in 0..16 {
            sums[n] += a[n] * b[n];
        }
    }
    // Left to see the additions that follow, the compiler takes the vectors apart too early.
    let sums = std::hint::black_box(sums);
    (0..4).map(|n| (sums[n] + sums[n + 8]) + (sums[n + 4] + sums[n + 12])).sum()
}

/// `values`, divided by [`LEAK`] wherever `signs` are below 0. That serves outputs and gradients
/// alike.
#[inline(always)]
pub(super) fn leaked<const N: usize>(mut values: [f32; N], signs: &[f32; N]) -> [f32; N] {
    for n in 0..N {
        values[n] *= if signs[n] < 0.0 { 1.0 / f32::from(LEAK) } else { 1.0 };
    }
    values
}

#[inline(always)]
pub(super) fn clipped<const N: usize>(mut values: [f32; N], top: f32) -> [f32; N] {
    for value in &mut values {
        // Unlike `clamp`, each of these is one instruction.
        *value = if *value > 0.0 { *value } else { 0.0 };
        *value = if *value < top { *value } else { top };
    }
    values
}

/// The `grads` by the `outputs` of [`clipped`], as gradients for its inputs.
#[inline(always)]
pub(super) fn unclipped<const N: usize>(
    mut grads: [f32; N],
    outputs: &[f32; N],
    top: f32,
) -> [f32; N] {
    for n in 0..N {
        grads[n] = if (outputs[n] > 0.0) & (outputs[n] < top) { grads[n] } else { 0.0 };
    }
    grads
}
