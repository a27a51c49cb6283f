//! The network's sizes and units, and where each part lies among its numbers.

use crate::eval::inputs::{GLOBAL_FEATURES, WINDOWS};
use crate::eval::layer::{HIDDEN, SUMMARY, VALUES};
use crate::game::{Colour, Rule};
use crate::position::{Combo, Position, Shape};

/// How many signals, and how many channels, a cell has for one side's perspective.
pub(crate) const HALF: usize = 8;
/// For both perspectives.
pub(crate) const WIDTH: usize = 2 * HALF;
/// How many cells away a signal is heard.
pub(crate) const REACH: usize = 4;
/// What a line layer reads of a cell: the signals along each line, then its own channels.
pub(crate) const SOURCES: usize = 5;
/// The outputs of the line layer for threat cells, and of that for moves.
pub(crate) const THREAT_OUTPUTS: usize = 32;
pub(crate) const MOVE_OUTPUTS: usize = 16;
/// The sum of all channels, the sum and the maximum of the threat cells' outputs, and the global
/// features.
pub(crate) const INPUTS: usize = WIDTH + 2 * THREAT_OUTPUTS + GLOBAL_FEATURES;
/// Weights for a move's channels and for its outputs, and those outputs' biases.
pub(crate) const QUERY: usize = WIDTH + 2 * MOVE_OUTPUTS;

/// Stands for 1 in signals, channels and a line layer's outputs.
pub(crate) const SIGNAL_UNIT: i16 = 64;
/// Stands for 1 in a line layer's weights.
pub(crate) const LINE_WEIGHT_UNIT: i16 = 32;
/// The largest input of a line layer. Two products of this and a byte fit 16 bits.
pub(crate) const TOP_INPUT: u8 = 127;
pub(crate) const TOP_OUTPUT: u8 = 255;
/// A sum of this size is an input of 1 to the summary, and so is a maximum of the other.
pub(crate) const SUM_POOL: i16 = 8;
pub(crate) const MAX_POOL: i16 = 2;

/// One for each rule, and one more for White in Renju.
pub(crate) const VIEWS: usize = 6;

/// The rule, as the side to move has it.
#[inline(always)]
pub(crate) fn view(position: &Position) -> usize {
    match (position.rule(), position.to_move()) {
        (Rule::Freestyle, _) => 0,
        (Rule::Standard, _) => 1,
        (Rule::Renju, Colour::Black) => 2,
        (Rule::Renju, Colour::White) => 3,
        (Rule::Caro, _) => 4,
        (Rule::CaroExact, _) => 5,
    }
}

/// Some of the network's numbers: `rows` of `N` each.
#[derive(Clone, Copy)]
pub(crate) struct Span<const N: usize> {
    pub(crate) start: usize,
    pub(crate) rows: usize,
}

impl<const N: usize> Span<N> {
    pub(crate) const fn end(self) -> usize {
        self.start + self.rows * N
    }

    const fn then<const M: usize>(self, rows: usize) -> Span<M> {
        Span { start: self.end(), rows }
    }

    #[inline(always)]
    pub(crate) fn of<T>(self, numbers: &[T]) -> &[[T; N]] {
        numbers[self.start..self.end()].as_chunks().0
    }
}

/// What a window adds to its perspective's signals and channels, and then to the signals along its
/// own line alone.
pub(crate) const WINDOW_ROWS: Span<{ 3 * HALF }> = Span { start: 0, rows: WINDOWS };
/// What a combo adds to the signals and channels of its side's perspective, and then of the
/// other's. The rows of a side that has bans come second.
pub(crate) const COMBO_ROWS: Span<{ 4 * HALF }> = WINDOW_ROWS.then(2 * Combo::CODES);
/// The signals of a stone, for its side's perspective and for the other's.
pub(crate) const STONE: Span<WIDTH> = COMBO_ROWS.then(1);
/// A matrix for the signals along a line, by its pair of shapes, and then one for a cell's own
/// channels, by view. Each has a row for each input, the mover's perspective first.
pub(crate) const MATRICES: usize = Shape::PAIRS + VIEWS;
pub(crate) const THREAT_MATRICES: Span<{ WIDTH * THREAT_OUTPUTS }> = STONE.then(MATRICES);
pub(crate) const MOVE_MATRICES: Span<{ WIDTH * MOVE_OUTPUTS }> = THREAT_MATRICES.then(MATRICES);
/// The numbers up to here fit a byte each. The rest are in weight units.
pub(crate) const BYTES: usize = MOVE_MATRICES.end();
pub(crate) const THREAT_BIASES: Span<THREAT_OUTPUTS> = MOVE_MATRICES.then(VIEWS);
/// A layer has a row for each input, and then its biases.
pub(crate) const TO_SUMMARY: Span<SUMMARY> = THREAT_BIASES.then(INPUTS + 1);
pub(crate) const TO_QUERY: Span<QUERY> = TO_SUMMARY.then(SUMMARY + 1);
pub(crate) const TO_HIDDEN: Span<HIDDEN> = TO_QUERY.then(SUMMARY + 1);
pub(crate) const TO_VALUES: Span<HIDDEN> = TO_HIDDEN.then(VALUES);
pub(crate) const NUMBERS: usize = TO_VALUES.end();
