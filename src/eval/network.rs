//! The network's weights and layers, in integers. `docs/training.md` draws it.
//!
//! Each empty cell has channels for each side's perspective: the sum of a row for each of its four
//! windows, clipped. The channels of all cells, pooled by tiles, give a summary of the position.
//! From that come a correction to the tables' score, its uncertainty, and a query. A cell's policy
//! is corrected by the query's product with its channels and its tile's, and by the line features
//! along its lines.

use super::inputs::{GLOBAL_FEATURES, WINDOWS};
use super::line_features::LINE_FEATURES;
use super::tiles::{self, FULL_TILE};
use super::vector::{GROUP, Pair};
use super::{Score, VectorPath, features};
use crate::game::Colour;
use crate::position::Shape;

/// Channels for each perspective.
pub(crate) const WIDTH: usize = 32;
/// A channel is clipped to between 0 and this, which stands for 1.
pub(crate) const FULL_CHANNEL: i16 = 128;
/// Stands for 1 in the inputs and outputs of a layer.
pub(crate) const UNIT: i16 = 512;
/// Stands for 1 in the weights of a layer.
pub(crate) const WEIGHT_UNIT: i32 = 1024;
/// This many full channels pool to an input of 1.
pub(crate) const POOL: i32 = 8;

/// An inner layer divides its outputs below 0 by this. Cut off at 0, many would die in training.
pub(crate) const LEAK: i16 = 8;

/// The channels of both perspectives, once pooled plainly and once by squares.
pub(crate) const POOLED: usize = 4 * WIDTH;
pub(crate) const INPUTS: usize = POOLED + GLOBAL_FEATURES;
pub(crate) const SUMMARY: usize = 32;
pub(crate) const HIDDEN: usize = 32;
/// The correction to the score, and how far the result may fall and rise.
pub(crate) const VALUES: usize = 3;
/// For both perspectives of a cell, and then of its tile.
pub(crate) const QUERY: usize = 4 * WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Channels(pub(crate) [i16; WIDTH]);

impl Channels {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub(super) fn clipped(mut self) -> Self {
        for channel in &mut self.0 {
            *channel = (*channel).clamp(0, FULL_CHANNEL);
        }
        self
    }

    /// Wraps on overflow, so that a sum is the same in whatever order it was formed.
    #[inline(always)]
    pub(super) fn changed(mut self, before: &Self, after: &Self) -> Self {
        for n in 0..WIDTH {
            self.0[n] = self.0[n].wrapping_add(after.0[n]).wrapping_sub(before.0[n]);
        }
        self
    }
}

/// Black's perspective and White's.
pub(super) type Perspectives = [Channels; 2];

/// A fully connected layer from `2 * PAIRS` inputs to `GROUP * GROUPS` outputs.
#[derive(Clone)]
#[repr(align(64))]
struct Layer<const PAIRS: usize, const GROUPS: usize> {
    weights: [[[Pair; GROUP]; GROUPS]; PAIRS],
    biases: [[i32; GROUP]; GROUPS],
}

impl<const PAIRS: usize, const GROUPS: usize> Layer<PAIRS, GROUPS> {
    /// For each input the weight of each output, and then the biases, all in weight units.
    fn read(next: &mut impl FnMut() -> i16) -> Self {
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
    fn apply(&self, inputs: &[i16], outputs: &mut [i16], leak: i16, path: VectorPath) {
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

pub(super) type SummaryVector = [i16; SUMMARY];

#[derive(Clone)]
pub(crate) struct Network {
    /// By window.
    rows: Box<[Channels; WINDOWS.next_power_of_two()]>,
    /// By mover and pair of shapes: the weight of each line feature along such a line.
    line_weights: [[[i16; LINE_FEATURES]; Shape::PAIRS]; 2],
    /// What a cell's channels start from.
    pub(super) bias: Channels,
    to_summary: Layer<{ INPUTS / 2 }, { SUMMARY / GROUP }>,
    to_hidden: Layer<{ SUMMARY / 2 }, { HIDDEN / GROUP }>,
    to_query: Layer<{ SUMMARY / 2 }, { QUERY / GROUP }>,
    to_values: [[i16; HIDDEN]; VALUES],
    /// What the above were read from.
    #[cfg(feature = "tools")]
    numbers: Vec<i16>,
}

impl Network {
    pub(crate) const NUMBERS: usize = (WINDOWS + 1) * WIDTH
        + Shape::PAIRS * LINE_FEATURES
        + (INPUTS + 1) * SUMMARY
        + (SUMMARY + 1) * (HIDDEN + QUERY)
        + VALUES * HIDDEN;

    /// From [`NUMBERS`](Self::NUMBERS) numbers, in the order of the fields. The rows and the bias
    /// are in steps of a channel, the line weights, which are Black's, in [`UNIT`]s, and the rest
    /// in weight units.
    pub(crate) fn new(numbers: Vec<i16>) -> Box<Self> {
        let mut rest = numbers.iter();
        let next = &mut || *rest.next().expect("there is a number for each weight");
        let mut rows = vec![Channels::ZERO; WINDOWS.next_power_of_two()];
        rows[..WINDOWS].iter_mut().for_each(|row| row.0.fill_with(&mut *next));
        let for_black = std::array::from_fn(|_| std::array::from_fn(|_| next()));
        let for_white = for_black.map(|mut weights: [i16; LINE_FEATURES]| {
            weights.rotate_left(LINE_FEATURES / 2);
            weights
        });
        Box::new(Self {
            rows: rows.try_into().expect("the length is the array's"),
            line_weights: [for_black, for_white],
            bias: Channels(std::array::from_fn(|_| next())),
            to_summary: Layer::read(next),
            to_hidden: Layer::read(next),
            to_query: Layer::read(next),
            to_values: std::array::from_fn(|_| std::array::from_fn(|_| next())),
            #[cfg(feature = "tools")]
            numbers,
        })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn numbers(&self) -> &[i16] {
        &self.numbers
    }

    #[inline(always)]
    pub(super) fn row(&self, window: u16) -> &Channels {
        &self.rows[usize::from(window) % self.rows.len()]
    }

    #[inline(always)]
    pub(super) fn summary(
        &self,
        tiles: &[Perspectives],
        mover: Colour,
        global_features: &[i16; GLOBAL_FEATURES],
        path: VectorPath,
    ) -> SummaryVector {
        let (mut inputs, mut summary) = ([0; INPUTS], [0; SUMMARY]);
        let parts = inputs.as_chunks_mut().0;
        for (n, side) in [mover, !mover].into_iter().enumerate() {
            [Channels(parts[n]), Channels(parts[n + 2])] = tiles::pool(tiles, side as usize);
        }
        inputs[POOLED..].copy_from_slice(global_features);
        self.to_summary.apply(&inputs, &mut summary, LEAK, path);
        summary
    }

    /// In units of a score.
    #[inline(always)]
    pub(super) fn values(&self, summary: &SummaryVector, path: VectorPath) -> [i32; VALUES] {
        let (mut hidden, mut values) = ([0; HIDDEN], [0; VALUES]);
        self.to_hidden.apply(summary, &mut hidden, LEAK, path);
        for (value, weights) in values.iter_mut().zip(&self.to_values) {
            let mut sums = [0; GROUP];
            add_dot(&mut sums, weights, &hidden, path);
            *value = total(sums) / WEIGHT_UNIT * Score::UNITS_PER_LOGIT as i32 / i32::from(UNIT);
        }
        values
    }

    #[inline(always)]
    pub(super) fn query(
        &self,
        summary: &SummaryVector,
        mover: Colour,
        path: VectorPath,
    ) -> Query<'_> {
        let mut outputs = [[0; WIDTH]; 4];
        self.to_query.apply(summary, outputs.as_flattened_mut(), 1, path);
        let by_colour = |first: usize| [mover, !mover].map(|side| outputs[first + side as usize]);
        Query {
            cell: by_colour(0),
            tile: by_colour(2),
            line_weights: &self.line_weights[mover as usize],
        }
    }
}

/// What the position asks of a move: a weight for each channel of Black's perspective and White's.
pub(super) struct Query<'a> {
    cell: [[i16; WIDTH]; 2],
    tile: [[i16; WIDTH]; 2],
    line_weights: &'a [[i16; LINE_FEATURES]; Shape::PAIRS],
}

/// What the network knows of a move.
pub(super) struct Surroundings<'a> {
    pub(super) cell: &'a Perspectives,
    pub(super) tile: &'a Perspectives,
    /// By direction.
    pub(super) shape_pairs: [u8; 4],
    pub(super) line_features: [[u8; LINE_FEATURES]; 4],
}

impl Query<'_> {
    /// The correction to a move's policy.
    #[inline(always)]
    pub(super) fn policy(&self, around: &Surroundings, path: VectorPath) -> i32 {
        const STEPS: i32 = UNIT as i32 * FULL_CHANNEL as i32 / features::POLICY_PER_LOGIT as i32;
        let mut sums = [0; GROUP];
        for perspective in 0..2 {
            let mut tile = around.tile[perspective].0;
            for channel in &mut tile {
                *channel = (*channel).min(FULL_TILE as i16);
            }
            add_dot(
                &mut sums,
                &self.cell[perspective],
                &around.cell[perspective].clipped().0,
                path,
            );
            add_dot(&mut sums, &self.tile[perspective], &tile, path);
        }
        let (mut weights, mut line_features) = ([0; 4 * LINE_FEATURES], [0; 4 * LINE_FEATURES]);
        for (weights, pair) in weights.as_chunks_mut().0.iter_mut().zip(around.shape_pairs) {
            *weights = self.line_weights[usize::from(pair)];
        }
        for (wide, &line_feature) in
            line_features.iter_mut().zip(around.line_features.as_flattened())
        {
            *wide = line_feature.into();
        }
        add_dot(&mut sums, &weights, &line_features, path);
        total(sums) >> STEPS.ilog2()
    }
}

#[inline(always)]
fn add_dot<const N: usize>(sums: &mut [i32; GROUP], a: &[i16; N], b: &[i16; N], path: VectorPath) {
    for (a, b) in a.as_chunks().0.as_chunks().0.iter().zip(b.as_chunks().0.as_chunks().0) {
        path.add_products(sums, a, *b);
    }
}

#[inline(always)]
fn total(sums: [i32; GROUP]) -> i32 {
    sums.into_iter().fold(0, i32::wrapping_add)
}
