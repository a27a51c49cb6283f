//! What the cells in line with a move tell it: the first few channels of each, a byte to a channel.

use super::network::Perspectives;
use crate::game::Direction;
use crate::position::Cell;

/// Half are from each perspective.
pub(super) const LINE_FEATURES: usize = 16;

/// A move's receptive field reaches this many cells each way. A fourth only blurs what the nearer
/// ones say.
const RECEPTIVE_RADIUS: usize = 3;
/// Room before the first cell and after the last, for lines that leave the board.
const MARGIN: usize = RECEPTIVE_RADIUS * 33;
/// How many places a board of line features has.
const PLACES: usize = Cell::COUNT + 2 * MARGIN;

#[inline(always)]
fn place(cell: Cell) -> usize {
    MARGIN + cell.index()
}

/// For each direction, the places in a move's receptive field, counted from its cell's index.
/// Opposite edges of the widest boards pass for neighbours, which does no harm.
const IN_LINE: [[usize; 2 * RECEPTIVE_RADIUS]; 4] = {
    let (mut places, mut n) = ([[0; _]; _], 0);
    while n < 4 * RECEPTIVE_RADIUS {
        let (line, steps) = (n / RECEPTIVE_RADIUS, n % RECEPTIVE_RADIUS);
        let (dx, dy) = Direction::ALL[line].delta();
        let distance = (steps + 1) * (32 * dy + dx).unsigned_abs() as usize;
        (places[line][steps], places[line][RECEPTIVE_RADIUS + steps]) =
            (MARGIN - distance, MARGIN + distance);
        n += 1;
    }
    places
};

/// By place: Black's perspective, then White's. Only an empty cell has any.
#[repr(align(64))]
pub(super) struct LineFeatures([[u8; LINE_FEATURES]; PLACES]);

impl LineFeatures {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([[0; _]; _]))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, perspectives: &Perspectives) {
        let mut line_features = [0; LINE_FEATURES];
        for (line_features, channels) in
            line_features.as_chunks_mut::<{ LINE_FEATURES / 2 }>().0.iter_mut().zip(perspectives)
        {
            for (line_feature, channel) in line_features.iter_mut().zip(channels.clipped().0) {
                *line_feature = channel as u8;
            }
        }
        self.0[place(cell)] = line_features;
    }

    /// The sums of the line features around `cell`, for each direction.
    #[inline(always)]
    pub(super) fn around(&self, cell: Cell) -> [[u8; LINE_FEATURES]; 4] {
        // Spelled out, since the compiler keeps a loop over the directions.
        let [across, down, falling, rising] = IN_LINE;
        [
            self.sum(cell, across),
            self.sum(cell, down),
            self.sum(cell, falling),
            self.sum(cell, rising),
        ]
    }

    #[inline(always)]
    fn sum(&self, cell: Cell, line: [usize; 2 * RECEPTIVE_RADIUS]) -> [u8; LINE_FEATURES] {
        let mut sums = [0_u8; LINE_FEATURES];
        for offset in line {
            let line_features = self.0[cell.index() + offset];
            for n in 0..LINE_FEATURES {
                sums[n] = sums[n].saturating_add(line_features[n]);
            }
        }
        sums
    }
}
