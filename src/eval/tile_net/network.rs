//! The network's weights and layers.

use super::line_features::LINE_FEATURES;
use super::tiles::{self, FULL_TILE};
use crate::eval::inputs::{GLOBAL_FEATURES, WINDOWS};
use crate::eval::layer::{
    HIDDEN, LEAK, Layer, SUMMARY, Summary, UNIT, VALUES, ValueHead, add_dot, total,
};
use crate::eval::vector::GROUP;
use crate::eval::{VectorPath, features};
use crate::game::Colour;
use crate::position::Shape;

/// Channels for each perspective.
pub(super) const WIDTH: usize = 32;
/// A channel is clipped to between 0 and this, which stands for 1.
pub(super) const FULL_CHANNEL: i16 = 128;
/// This many full channels pool to an input of 1.
pub(super) const POOL: i32 = 8;

/// The channels of both perspectives, once pooled plainly and once by squares.
const POOLED: usize = 4 * WIDTH;
const INPUTS: usize = POOLED + GLOBAL_FEATURES;
/// For both perspectives of a cell, and then of its tile.
const QUERY: usize = 4 * WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Channels(pub(super) [i16; WIDTH]);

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

#[derive(Clone)]
pub(crate) struct TileNet {
    /// By window.
    rows: Box<[Channels; WINDOWS.next_power_of_two()]>,
    /// By mover and pair of shapes: the weight of each line feature along such a line.
    line_weights: [[[i16; LINE_FEATURES]; Shape::PAIRS]; 2],
    /// What a cell's channels start from.
    pub(super) bias: Channels,
    to_summary: Layer<{ INPUTS / 2 }, { SUMMARY / GROUP }>,
    to_query: Layer<{ SUMMARY / 2 }, { QUERY / GROUP }>,
    pub(super) value_head: ValueHead,
    /// What the above were read from.
    #[cfg(feature = "tools")]
    pub(crate) numbers: Vec<i16>,
}

impl TileNet {
    pub(crate) const NUMBERS: usize = (WINDOWS + 1) * WIDTH
        + Shape::PAIRS * LINE_FEATURES
        + (INPUTS + 1) * SUMMARY
        + (SUMMARY + 1) * (HIDDEN + QUERY)
        + VALUES * HIDDEN;

    /// From [`NUMBERS`](Self::NUMBERS) numbers. The rows and the bias are in steps of a channel,
    /// the line weights, which are Black's, in [`UNIT`]s, and the rest in weight units.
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
        let bias = Channels(std::array::from_fn(|_| next()));
        let (to_summary, to_hidden, to_query) =
            (Layer::read(next), Layer::read(next), Layer::read(next));
        let to_values = std::array::from_fn(|_| std::array::from_fn(|_| next()));
        Box::new(Self {
            rows: rows.try_into().expect("the length is the array's"),
            line_weights: [for_black, for_white],
            bias,
            to_summary,
            to_query,
            value_head: ValueHead { to_hidden, to_values },
            #[cfg(feature = "tools")]
            numbers,
        })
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
    ) -> Summary {
        let (mut inputs, mut summary) = ([0; INPUTS], [0; SUMMARY]);
        let parts = inputs.as_chunks_mut().0;
        for (n, side) in [mover, !mover].into_iter().enumerate() {
            [Channels(parts[n]), Channels(parts[n + 2])] = tiles::pool(tiles, side as usize);
        }
        inputs[POOLED..].copy_from_slice(global_features);
        self.to_summary.apply(&inputs, &mut summary, LEAK, path);
        summary
    }

    #[inline(always)]
    pub(super) fn query(&self, summary: &Summary, mover: Colour, path: VectorPath) -> Query<'_> {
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
