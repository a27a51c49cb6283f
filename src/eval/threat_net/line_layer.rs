//! The second layer: what a cell makes of the signals that reach it.

use super::cells::{Channels, Signals, filled, saturating_sum};
use super::sizes::{LINE_WEIGHT_UNIT, MATRICES, REACH, SOURCES, TOP_INPUT, TOP_OUTPUT, WIDTH};
use crate::eval::VectorPath;
use crate::eval::byte_matrix::ByteMatrix;
use crate::eval::vector::GROUP;
use crate::game::Colour;
use crate::position::Shape;

/// What a line layer reads of one cell.
pub(super) struct Surroundings {
    pub(super) inputs: [Channels; SOURCES],
    /// By direction, with the mover's shape first.
    pub(super) shape_pairs: [u8; 4],
}

/// What arrives at a cell along each line. `signals_at` gives those of the cells so many steps away.
/// From each end they add up on their way in, and the sum never falls below 0: so a stone's negative
/// signals silence what lies behind it.
#[inline(always)]
pub(super) fn arriving(signals_at: impl Fn(i32) -> [Signals; 4]) -> [Channels; 4] {
    // With the lowest byte standing for 0, saturation does the clipping.
    let (mut before, mut after) = ([i8::MIN; 4 * WIDTH], [i8::MIN; 4 * WIDTH]);
    for n in 0..REACH {
        let steps = (REACH - n) as i32;
        before = saturating_sum(before, &pulp::cast(signals_at(-steps)));
        after = saturating_sum(after, &pulp::cast(signals_at(steps)));
    }
    let mut sums = [[0; WIDTH]; 4];
    for (n, sum) in sums.as_flattened_mut().iter_mut().enumerate() {
        let (before, after) = ((before[n] ^ i8::MIN) as u8, (after[n] ^ i8::MIN) as u8);
        *sum = before.saturating_add(after).min(TOP_INPUT);
    }
    sums
}

/// It has `GROUP * GROUPS` outputs.
#[derive(Clone)]
pub(super) struct LineLayer<const GROUPS: usize>(Box<[ByteMatrix<GROUPS>; MATRICES]>);

pub(super) type Outputs<const GROUPS: usize> = [[i16; GROUP]; GROUPS];

impl<const GROUPS: usize> LineLayer<GROUPS> {
    pub(super) fn new(numbers: &[i16]) -> Self {
        let mut matrices = filled(ByteMatrix::ZERO);
        for (matrix, numbers) in matrices.iter_mut().zip(numbers.chunks(WIDTH * GROUP * GROUPS)) {
            *matrix = ByteMatrix::new(numbers);
        }
        Self(matrices)
    }

    /// `biases` are in units of an input times a weight.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        around: &Surroundings,
        (mover, view): (Colour, usize),
        biases: &Outputs<GROUPS>,
        path: VectorPath,
    ) -> Outputs<GROUPS> {
        let mut matrices = [&self.0[Shape::PAIRS + view]; SOURCES];
        for (matrix, pair) in matrices.iter_mut().zip(around.shape_pairs) {
            *matrix = &self.0[usize::from(pair)];
        }
        let mut sums =
            ByteMatrix::sum_of_products(matrices, &around.inputs, mover == Colour::White, path);
        for (sum, bias) in sums.as_flattened_mut().iter_mut().zip(biases.as_flattened()) {
            let biased = sum.saturating_add(bias.saturating_add(LINE_WEIGHT_UNIT / 2));
            *sum = (biased >> LINE_WEIGHT_UNIT.ilog2()).clamp(0, TOP_OUTPUT.into());
        }
        sums
    }
}
