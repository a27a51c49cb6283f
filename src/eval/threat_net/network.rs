//! The network's weights, and the way from the threat cells to a summary and to a move's policy.

use super::cells::CellLayer;
use super::line_layer::{LineLayer, Outputs, Surroundings};
use super::sizes::*;
use crate::eval::inputs::GLOBAL_FEATURES;
use crate::eval::layer::{self, LEAK, Layer, SUMMARY, Summary, UNIT, ValueHead, WEIGHT_UNIT};
use crate::eval::vector::GROUP;
use crate::eval::{VectorPath, features};
use crate::game::Colour;
use crate::position::Position;

/// Stands for 1 in a line layer's sums.
const SUM_UNIT: i16 = SIGNAL_UNIT * LINE_WEIGHT_UNIT;
const THREAT_GROUPS: usize = THREAT_OUTPUTS / GROUP;
const MOVE_GROUPS: usize = MOVE_OUTPUTS / GROUP;

#[derive(Clone)]
pub(crate) struct ThreatNet {
    pub(super) cells: CellLayer,
    for_threats: LineLayer<THREAT_GROUPS>,
    for_moves: LineLayer<MOVE_GROUPS>,
    threat_biases: [Outputs<THREAT_GROUPS>; VIEWS],
    to_summary: Layer<{ INPUTS / 2 }, { SUMMARY / GROUP }>,
    to_query: Layer<{ SUMMARY / 2 }, { QUERY / GROUP }>,
    pub(in crate::eval) value_head: ValueHead,
    /// What the above were read from.
    #[cfg(feature = "tools")]
    pub(crate) numbers: Vec<i16>,
}

impl ThreatNet {
    /// From [`NUMBERS`] numbers, in the order of the spans.
    pub(crate) fn new(numbers: Vec<i16>) -> Box<Self> {
        let mut rest = numbers[BYTES..].iter();
        let next = &mut || *rest.next().expect("there is a number for each weight");
        let mut threat_biases = [[[0; _]; _]; _];
        threat_biases
            .as_flattened_mut()
            .as_flattened_mut()
            .fill_with(|| next().saturating_mul(SUM_UNIT / WEIGHT_UNIT as i16));
        Box::new(Self {
            cells: CellLayer::new(&numbers),
            for_threats: LineLayer::new(THREAT_MATRICES.of(&numbers).as_flattened()),
            for_moves: LineLayer::new(MOVE_MATRICES.of(&numbers).as_flattened()),
            threat_biases,
            to_summary: Layer::read(next),
            to_query: Layer::read(next),
            value_head: ValueHead {
                to_hidden: Layer::read(next),
                to_values: std::array::from_fn(|_| std::array::from_fn(|_| next())),
            },
            #[cfg(feature = "tools")]
            numbers,
        })
    }

    #[inline(always)]
    pub(super) fn pool(&self, position: &Position) -> Pool<'_> {
        let (sums, tops) = Default::default();
        Pool { network: self, side: (position.to_move(), view(position)), sums, tops }
    }

    #[inline(always)]
    pub(super) fn query(
        &self,
        position: &Position,
        summary: &Summary,
        path: VectorPath,
    ) -> Query<'_> {
        const SCALE: i16 = SUM_UNIT / UNIT;
        let (mover, mut outputs) = (position.to_move(), [0; QUERY]);
        self.to_query.apply(summary, &mut outputs, 1, path);
        let mut query = Query {
            layer: &self.for_moves,
            side: (mover, view(position)),
            weights: *outputs.first_chunk().expect("the weights come first"),
            biases: Default::default(),
        };
        query.weights[..WIDTH].copy_from_slice(&own_first(&outputs[..WIDTH], mover));
        for (bias, output) in
            query.biases.as_flattened_mut().iter_mut().zip(&outputs[QUERY - MOVE_OUTPUTS..])
        {
            // Unlike a saturating product, this is vectorised.
            *bias = (*output).clamp(i16::MIN / SCALE, i16::MAX / SCALE) * SCALE;
        }
        query
    }
}

/// Turns Black's perspective and White's into the mover's and the waiter's, or back.
#[inline(always)]
fn own_first(perspectives: &[i16], mover: Colour) -> [i16; WIDTH] {
    let halves = perspectives.as_chunks::<HALF>().0;
    let halves = [halves[mover as usize], halves[!mover as usize]];
    *halves.as_flattened().first_chunk().expect("two halves make a whole")
}

/// Gathers the threat cells of a position. Their order does not count.
pub(super) struct Pool<'a> {
    network: &'a ThreatNet,
    side: (Colour, usize),
    sums: [i16; THREAT_OUTPUTS],
    tops: [i16; THREAT_OUTPUTS],
}

impl Pool<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, around: &Surroundings, path: VectorPath) {
        let biases = &self.network.threat_biases[self.side.1];
        let outputs = self.network.for_threats.apply(around, self.side, biases, path);
        for (n, &output) in outputs.as_flattened().iter().enumerate() {
            self.sums[n] = self.sums[n].saturating_add(output);
            self.tops[n] = self.tops[n].max(output);
        }
    }

    /// `channel_sums` are over all empty cells.
    #[inline(always)]
    pub(super) fn summary(
        mut self,
        channel_sums: &[u16; WIDTH],
        global_features: &[i16; GLOBAL_FEATURES],
        path: VectorPath,
    ) -> Summary {
        const { assert!(SUM_POOL * SIGNAL_UNIT == UNIT, "sums are inputs as they are") };
        self.tops.iter_mut().for_each(|top| *top *= UNIT / SIGNAL_UNIT / MAX_POOL);
        let (mut inputs, mut summary) = ([0; INPUTS], [0; SUMMARY]);
        let channel_sums = channel_sums.map(|sum| sum.min(i16::MAX as u16) as i16);
        inputs[..WIDTH].copy_from_slice(&own_first(&channel_sums, self.side.0));
        inputs[WIDTH..][..THREAT_OUTPUTS].copy_from_slice(&self.sums);
        inputs[WIDTH + THREAT_OUTPUTS..][..THREAT_OUTPUTS].copy_from_slice(&self.tops);
        inputs[INPUTS - GLOBAL_FEATURES..].copy_from_slice(global_features);
        self.network.to_summary.apply(&inputs, &mut summary, LEAK, path);
        summary
    }
}

/// What the position asks of a move.
pub(super) struct Query<'a> {
    layer: &'a LineLayer<MOVE_GROUPS>,
    side: (Colour, usize),
    /// For its channels, Black's perspective first, and for its outputs.
    weights: [i16; WIDTH + MOVE_OUTPUTS],
    biases: Outputs<MOVE_GROUPS>,
}

impl Query<'_> {
    /// The correction to a move's policy.
    #[inline(always)]
    pub(super) fn policy(&self, around: &Surroundings, path: VectorPath) -> i32 {
        const STEPS: i32 = UNIT as i32 * SIGNAL_UNIT as i32 / features::POLICY_PER_LOGIT as i32;
        let outputs = self.layer.apply(around, self.side, &self.biases, path);
        let (mut inputs, mut sums) = ([0; WIDTH + MOVE_OUTPUTS], [0; GROUP]);
        for (input, &channel) in inputs.iter_mut().zip(&around.inputs[SOURCES - 1]) {
            *input = channel.into();
        }
        inputs[WIDTH..].copy_from_slice(outputs.as_flattened());
        layer::add_dot(&mut sums, &self.weights, &inputs, path);
        layer::total(sums) >> STEPS.ilog2()
    }
}
