//! The network's weights in real numbers, and the arithmetic on them.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use std::ops::{Deref, DerefMut};

use crate::eval::Network;
use crate::eval::inputs::WINDOWS;
use crate::eval::line_features::LINE_FEATURES;
use crate::eval::network::{
    FULL_CHANNEL, HIDDEN, INPUTS, LEAK, QUERY, SUMMARY, UNIT, WEIGHT_UNIT, WIDTH,
};
use crate::position::Shape;

/// Where each part starts among the numbers, which are in the order of [`Network::new`].
pub(super) const LINE_WEIGHTS: usize = WINDOWS * WIDTH;
pub(super) const BIAS: usize = LINE_WEIGHTS + Shape::PAIRS * LINE_FEATURES;
pub(super) const TO_SUMMARY: DenseSpan<INPUTS, SUMMARY> = DenseSpan { start: BIAS + WIDTH };
pub(super) const TO_HIDDEN: DenseSpan<SUMMARY, HIDDEN> = DenseSpan { start: TO_SUMMARY.end() };
pub(super) const TO_QUERY: DenseSpan<SUMMARY, QUERY> = DenseSpan { start: TO_HIDDEN.end() };
pub(super) const TO_VALUES: usize = TO_QUERY.end();

/// A row of weights for each input, and then the biases.
pub(super) struct DenseSpan<const IN: usize, const OUT: usize> {
    pub(super) start: usize,
}

impl<const IN: usize, const OUT: usize> DenseSpan<IN, OUT> {
    const fn end(&self) -> usize {
        self.start + (IN + 1) * OUT
    }

    #[inline(always)]
    pub(super) fn apply(&self, model: &Model, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = *model.at(self.start + IN * OUT);
        for (n, &input) in inputs.iter().enumerate() {
            add(&mut outputs, model.at(self.start + n * OUT), input);
        }
        outputs
    }

    /// From the `grads` by the outputs, adds to `gradient` and to the gradients for the inputs.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        model: &Model,
        gradient: &mut Model,
        (inputs, input_grads): (&[f32; IN], &mut [f32; IN]),
        grads: &[f32; OUT],
    ) {
        add(gradient.at_mut(self.start + IN * OUT), grads, 1.0);
        for n in 0..IN {
            add(gradient.at_mut(self.start + n * OUT), grads, inputs[n]);
            input_grads[n] += dot(model.at(self.start + n * OUT), grads);
        }
    }
}

/// All the numbers, as an array.
pub(super) struct Model {
    room: Vec<f32>,
    /// Where in the room a cache line starts: rows that straddle two are much slower.
    start: usize,
}

impl Deref for Model {
    type Target = [f32; Network::NUMBERS];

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

fn unit(index: usize) -> f32 {
    match index {
        LINE_WEIGHTS..BIAS => UNIT.into(),
        _ if index < TO_SUMMARY.start => FULL_CHANNEL.into(),
        _ => WEIGHT_UNIT as f32,
    }
}

impl Model {
    pub(super) fn zero() -> Self {
        const LINE_BYTES: usize = 64;
        let room = vec![0.0; Network::NUMBERS + LINE_BYTES / size_of::<f32>()];
        Self { start: room.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<f32>(), room }
    }

    pub(super) fn from_network(network: &Network) -> Self {
        let mut model = Self::zero();
        for (n, &number) in network.numbers().iter().enumerate() {
            model[n] = f32::from(number) / unit(n);
        }
        model
    }

    pub(super) fn to_network(&self) -> Box<Network> {
        Network::new(self.iter().enumerate().map(|(n, x)| (x * unit(n)).round() as i16).collect())
    }

    #[inline(always)]
    pub(super) fn at<const N: usize>(&self, start: usize) -> &[f32; N] {
        self[start..].first_chunk().expect("the part is within the model")
    }

    #[inline(always)]
    pub(super) fn at_mut<const N: usize>(&mut self, start: usize) -> &mut [f32; N] {
        self[start..].first_chunk_mut().expect("the part is within the model")
    }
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
        *value = value.clamp(0.0, top);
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
