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

/// What arrives at the middle of `line`. From each end the signals add up on their way in, and the
/// sum never falls below 0: so a stone's negative signals silence what lies behind it.
#[inline(always)]
pub(super) fn arriving(line: &[Signals; 2 * REACH + 1]) -> Channels {
    // With the lowest byte standing for 0, saturation does the clipping.
    let (mut before, mut after) = ([i8::MIN; WIDTH], [i8::MIN; WIDTH]);
    for n in 0..REACH {
        before = saturating_sum(before, &line[n]);
        after = saturating_sum(after, &line[2 * REACH - n]);
    }
    let mut sums = [0; WIDTH];
    for n in 0..WIDTH {
        let (before, after) = ((before[n] ^ i8::MIN) as u8, (after[n] ^ i8::MIN) as u8);
        sums[n] = before.saturating_add(after).min(TOP_INPUT);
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

    /// `biases` are in units of an input times a weight. Sums saturate.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        around: &Surroundings,
        (mover, view): (Colour, usize),
        biases: &Outputs<GROUPS>,
        path: VectorPath,
    ) -> Outputs<GROUPS> {
        let (matrices, is_swapped) = (&*self.0, mover == Colour::White);
        let line = {
            #[inline(always)]
            |n: usize| {
                matrices[usize::from(around.shape_pairs[n])].times(
                    around.inputs[n],
                    is_swapped,
                    path,
                )
            }
        };
        // Each symmetry of the board keeps these pairs.
        let lines = plus(plus(line(0), &line(1)), &plus(line(2), &line(3)));
        let own = matrices[Shape::PAIRS + view].times(around.inputs[SOURCES - 1], is_swapped, path);
        let mut sums = plus(lines, &plus(own, biases));
        for sum in sums.as_flattened_mut() {
            let rounded = sum.saturating_add(LINE_WEIGHT_UNIT / 2) >> LINE_WEIGHT_UNIT.ilog2();
            *sum = rounded.clamp(0, TOP_OUTPUT.into());
        }
        sums
    }
}

#[inline(always)]
fn plus<const GROUPS: usize>(
    mut sums: Outputs<GROUPS>,
    terms: &Outputs<GROUPS>,
) -> Outputs<GROUPS> {
    for (sum, &term) in sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
        *sum = sum.saturating_add(term);
    }
    sums
}
