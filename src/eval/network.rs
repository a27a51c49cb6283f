//! The network's weights and layers, in integers. `docs/training.md` draws it.
//!
//! Each empty cell has lanes for each side's view: the sum of a row for each of its four windows,
//! clipped. The lanes of all cells, pooled, give a summary of the position. From that come a
//! correction to the tables' score, and a query whose product with a cell's lanes corrects its
//! appeal.

use super::inputs::{FACTS, WINDOWS};
use super::vector::{GROUP, Pair};
use super::{Score, VectorPath, features};

/// Lanes for each view.
pub(crate) const WIDTH: usize = 32;
/// A lane is clipped to between 0 and this, which stands for 1.
pub(crate) const FULL_LANE: i16 = 128;
/// Stands for 1 in the inputs and outputs of a layer.
pub(crate) const UNIT: i16 = 512;
/// Stands for 1 in the weights of a layer.
pub(crate) const WEIGHT_UNIT: i32 = 1024;
/// This many full lanes pool to an input of 1.
pub(crate) const POOL: i32 = 8;

pub(crate) const INPUTS: usize = 2 * WIDTH + FACTS;
pub(crate) const SUMMARY: usize = 32;
pub(crate) const HIDDEN: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [i16; WIDTH]);

impl Lanes {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub(super) fn clipped(mut self) -> Self {
        for lane in &mut self.0 {
            *lane = (*lane).clamp(0, FULL_LANE);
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

    /// Outputs below `floor` are raised to it.
    #[inline(always)]
    fn apply(&self, inputs: &[i16], outputs: &mut [i16], floor: i16, path: VectorPath) {
        let mut sums = self.biases;
        for (weights, &pair) in self.weights.iter().zip(inputs.as_chunks().0) {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                path.add_products(sums, weights, [pair; GROUP]);
            }
        }
        for (output, sum) in outputs.iter_mut().zip(sums.as_flattened()) {
            *output = (sum >> WEIGHT_UNIT.ilog2()).clamp(floor.into(), i16::MAX.into()) as i16;
        }
    }
}

pub(super) type Summary = [i16; SUMMARY];

#[derive(Clone)]
pub(crate) struct Network {
    /// By window.
    rows: Box<[Lanes; WINDOWS.next_power_of_two()]>,
    /// What a cell's lanes start from.
    pub(super) bias: Lanes,
    to_summary: Layer<{ INPUTS / 2 }, { SUMMARY / GROUP }>,
    to_hidden: Layer<{ SUMMARY / 2 }, { HIDDEN / GROUP }>,
    to_query: Layer<{ SUMMARY / 2 }, { 2 * WIDTH / GROUP }>,
    to_value: [i16; HIDDEN],
    /// What the above were read from.
    numbers: Vec<i16>,
}

impl Network {
    /// How many of the numbers are in units of a lane. The rest are in weight units.
    pub(crate) const LANE_NUMBERS: usize = (WINDOWS + 1) * WIDTH;
    pub(crate) const NUMBERS: usize =
        Self::LANE_NUMBERS + (INPUTS + 1) * SUMMARY + (SUMMARY + 1) * (HIDDEN + 2 * WIDTH) + HIDDEN;

    /// From [`NUMBERS`](Self::NUMBERS) numbers, in the order of the fields.
    pub(crate) fn new(numbers: Vec<i16>) -> Box<Self> {
        let mut rest = numbers.iter();
        let next = &mut || *rest.next().expect("there is a number for each weight");
        let mut rows = vec![Lanes::ZERO; WINDOWS.next_power_of_two()];
        rows[..WINDOWS].iter_mut().for_each(|row| row.0.fill_with(&mut *next));
        Box::new(Self {
            rows: rows.try_into().expect("the length is the array's"),
            bias: Lanes(std::array::from_fn(|_| next())),
            to_summary: Layer::read(next),
            to_hidden: Layer::read(next),
            to_query: Layer::read(next),
            to_value: std::array::from_fn(|_| next()),
            numbers,
        })
    }

    pub(crate) fn numbers(&self) -> &[i16] {
        &self.numbers
    }

    #[inline(always)]
    pub(super) fn row(&self, window: u16) -> &Lanes {
        &self.rows[usize::from(window) % self.rows.len()]
    }

    /// `pooled` is the mover's view, then the waiter's.
    #[inline(always)]
    pub(super) fn summary(
        &self,
        pooled: [&Lanes; 2],
        facts: &[i16; FACTS],
        path: VectorPath,
    ) -> Summary {
        const STEPS_PER_INPUT: u16 = (POOL * FULL_LANE as i32 / UNIT as i32) as u16;
        let (mut inputs, mut summary) = ([0; INPUTS], [0; SUMMARY]);
        for (inputs, pooled) in inputs.as_chunks_mut::<WIDTH>().0.iter_mut().zip(pooled) {
            for (input, &sum) in inputs.iter_mut().zip(&pooled.0) {
                *input = (sum as u16 / STEPS_PER_INPUT) as i16;
            }
        }
        inputs[2 * WIDTH..].copy_from_slice(facts);
        self.to_summary.apply(&inputs, &mut summary, 0, path);
        summary
    }

    /// The correction to the tables' score.
    #[inline(always)]
    pub(super) fn value(&self, summary: &Summary, path: VectorPath) -> i32 {
        let (mut hidden, mut sums) = ([0; HIDDEN], [0; GROUP]);
        self.to_hidden.apply(summary, &mut hidden, 0, path);
        add_dot(&mut sums, &self.to_value, &hidden, path);
        total(sums) / WEIGHT_UNIT * Score::UNITS_PER_LOGIT as i32 / i32::from(UNIT)
    }

    #[inline(always)]
    pub(super) fn query(&self, summary: &Summary, path: VectorPath) -> Query {
        let mut query = [[0; WIDTH]; 2];
        self.to_query.apply(summary, query.as_flattened_mut(), i16::MIN, path);
        Query(query)
    }
}

/// What the position asks of a move: a weight for each lane of the mover's view and the waiter's.
pub(super) struct Query([[i16; WIDTH]; 2]);

impl Query {
    /// The correction to the appeal of a cell with these lanes.
    #[inline(always)]
    pub(super) fn appeal(&self, [own, opposing]: [&Lanes; 2], path: VectorPath) -> i32 {
        const STEPS: i32 = UNIT as i32 * FULL_LANE as i32 / features::APPEAL_PER_LOGIT as i32;
        let mut sums = [0; GROUP];
        add_dot(&mut sums, &self.0[0], &own.clipped().0, path);
        add_dot(&mut sums, &self.0[1], &opposing.clipped().0, path);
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
