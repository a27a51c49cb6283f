//! Fully connected layers, in 16-bit integers.

use super::vector::{GROUP, Pair};
use super::{Score, VectorPath};

/// Stands for 1 in the inputs and outputs of a layer.
pub(crate) const UNIT: i16 = 512;
/// Stands for 1 in the weights of a layer.
pub(crate) const WEIGHT_UNIT: i32 = 1024;
/// An inner layer divides its outputs below 0 by this. Cut off at 0, many would die in training.
pub(crate) const LEAK: i16 = 8;

pub(crate) const SUMMARY: usize = 32;
pub(crate) const HIDDEN: usize = 32;
/// The correction to the score, and how far the result may fall and rise.
pub(crate) const VALUES: usize = 3;

/// What a network makes of a whole position.
pub(super) type Summary = [i16; SUMMARY];

/// From `2 * PAIRS` inputs to `GROUP * GROUPS` outputs.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Layer<const PAIRS: usize, const GROUPS: usize> {
    weights: [[[Pair; GROUP]; GROUPS]; PAIRS],
    biases: [[i32; GROUP]; GROUPS],
}

impl<const PAIRS: usize, const GROUPS: usize> Layer<PAIRS, GROUPS> {
    /// For each input the weight of each output, and then the biases, all in weight units.
    pub(super) fn read(next: &mut impl FnMut() -> i16) -> Self {
        let mut layer = Self { weights: [[[[0; 2]; _]; _]; _], biases: [[0; _]; _] };
        for input in 0..2 * PAIRS {
            let pairs = layer.weights[input / 2].as_flattened_mut();
            pairs.iter_mut().for_each(|pair| pair[input % 2] = next());
        }
        layer.biases.as_flattened_mut().fill_with(|| i32::from(next()) * i32::from(UNIT));
        layer
    }

    /// Outputs below 0 are divided by `leak`, a power of two.
    #[inline(always)]
    pub(super) fn apply(&self, inputs: &[i16], outputs: &mut [i16], leak: i16, path: VectorPath) {
        let mut sums = self.biases;
        for (weights, &pair) in self.weights.iter().zip(inputs.as_chunks().0) {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                path.add_products(sums, weights, [pair; GROUP]);
            }
        }
        for (output, sum) in outputs.iter_mut().zip(sums.as_flattened()) {
            let sum = (sum >> WEIGHT_UNIT.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            *output = sum.max(sum >> leak.ilog2());
        }
    }
}

/// From a summary to the [`VALUES`].
#[derive(Clone)]
pub(super) struct ValueHead {
    pub(super) to_hidden: Layer<{ SUMMARY / 2 }, { HIDDEN / GROUP }>,
    pub(super) to_values: [[i16; HIDDEN]; VALUES],
}

impl ValueHead {
    /// In units of a score.
    #[inline(always)]
    pub(super) fn values(&self, summary: &Summary, path: VectorPath) -> [i32; VALUES] {
        let (mut hidden, mut values) = ([0; HIDDEN], [0; VALUES]);
        self.to_hidden.apply(summary, &mut hidden, LEAK, path);
        for (value, weights) in values.iter_mut().zip(&self.to_values) {
            let mut sums = [0; GROUP];
            add_dot(&mut sums, weights, &hidden, path);
            *value = total(sums) / WEIGHT_UNIT * Score::UNITS_PER_LOGIT as i32 / i32::from(UNIT);
        }
        values
    }
}

#[inline(always)]
pub(super) fn add_dot<const N: usize>(
    sums: &mut [i32; GROUP],
    a: &[i16; N],
    b: &[i16; N],
    path: VectorPath,
) {
    for (a, b) in a.as_chunks().0.as_chunks().0.iter().zip(b.as_chunks().0.as_chunks().0) {
        path.add_products(sums, a, *b);
    }
}

#[inline(always)]
pub(super) fn total(sums: [i32; GROUP]) -> i32 {
    sums.into_iter().fold(0, i32::wrapping_add)
}
