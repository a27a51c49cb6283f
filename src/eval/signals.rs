//! What the cells in line with a move tell it: the first few lanes of each, a byte to a lane.

use super::network::Views;
use crate::game::Direction;
use crate::position::Cell;

/// Half are from each view.
pub(crate) const SIGNALS: usize = 16;
/// The signals along a line add up to this at most, just under two full lanes.
pub(crate) const FULL_SIGNAL: u8 = u8::MAX;

/// A move hears this many cells each way. A fourth only blurs what the nearer ones say.
const EARSHOT: usize = 3;
/// Room before the first cell and after the last, for lines that leave the board.
const MARGIN: usize = EARSHOT * 33;
/// How many places a board of signals has.
pub(crate) const PLACES: usize = Cell::COUNT + 2 * MARGIN;

#[inline(always)]
pub(crate) fn place(cell: Cell) -> usize {
    MARGIN + cell.index()
}

/// For each direction, the places that a move hears, counted from its cell's index. Opposite edges
/// of the widest boards pass for neighbours, which does no harm.
pub(crate) const IN_LINE: [[usize; 2 * EARSHOT]; 4] = {
    let (mut places, mut n) = ([[0; _]; _], 0);
    while n < 4 * EARSHOT {
        let (line, steps) = (n / EARSHOT, n % EARSHOT);
        let (dx, dy) = Direction::ALL[line].delta();
        let distance = (steps + 1) * (32 * dy + dx).unsigned_abs() as usize;
        (places[line][steps], places[line][EARSHOT + steps]) =
            (MARGIN - distance, MARGIN + distance);
        n += 1;
    }
    places
};

/// By place: Black's view, then White's. Only an empty cell has any.
#[repr(align(64))]
pub(super) struct Signals([[u8; SIGNALS]; PLACES]);

impl Signals {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([[0; _]; _]))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, views: &Views) {
        let mut signals = [0; SIGNALS];
        for (signals, lanes) in signals.as_chunks_mut::<{ SIGNALS / 2 }>().0.iter_mut().zip(views) {
            for (signal, lane) in signals.iter_mut().zip(lanes.clipped().0) {
                *signal = lane as u8;
            }
        }
        self.0[place(cell)] = signals;
    }

    /// The sums of the signals around `cell`, for each direction.
    #[inline(always)]
    pub(super) fn around(&self, cell: Cell) -> [[u8; SIGNALS]; 4] {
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
    fn sum(&self, cell: Cell, line: [usize; 2 * EARSHOT]) -> [u8; SIGNALS] {
        let mut sums = [0_u8; SIGNALS];
        for offset in line {
            let signals = self.0[cell.index() + offset];
            for n in 0..SIGNALS {
                sums[n] = sums[n].saturating_add(signals[n]);
            }
        }
        sums
    }
}
