//! Zobrist keys.

use super::Cell;
use crate::game::{Colour, Situation, Square};

/// Identifies the stones, the side to move, the rule and the size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(crate) u64);

/// For each cell: a black stone, a white stone, a dead one.
static SQUARES: [[u64; Cell::COUNT]; 3] = {
    let mut keys = [[0; Cell::COUNT]; 3];
    let mut n = 0;
    while n < 3 * Cell::COUNT {
        keys[n / Cell::COUNT][n % Cell::COUNT] = scramble(n as u64 + 1);
        n += 1;
    }
    keys
};

const WHITE_TO_MOVE: u64 = scramble(1 << 32);

/// SplitMix64, which unlike a generator from `rand` can run at compile time.
const fn scramble(n: u64) -> u64 {
    let n = n.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let n = (n ^ n >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let n = (n ^ n >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    n ^ n >> 31
}

impl Key {
    pub(crate) fn of(situation: &Situation) -> Self {
        let size = situation.board.size();
        let game = [0, 0, 0, 0, 0, situation.rule.code(), size.width(), size.height()];
        let turn = if situation.to_move == Colour::White { WHITE_TO_MOVE } else { 0 };
        let squares = size.points().map(|point| match situation.board.get(point) {
            Square::Empty => 0,
            Square::Stone(colour) => SQUARES[colour as usize][Cell::from(point).index()],
            Square::Dead => SQUARES[2][Cell::from(point).index()],
        });
        Self(squares.fold(scramble(u64::from_le_bytes(game)) ^ turn, |key, square| key ^ square))
    }

    /// An index below `count`, from the high bits.
    #[inline]
    pub(crate) fn place_among(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }

    /// The key once `colour` has played `cell`, or has taken that move back.
    pub(super) fn toggled(self, cell: Cell, colour: Colour) -> Self {
        Self(self.0 ^ SQUARES[colour as usize][cell.index()] ^ WHITE_TO_MOVE)
    }
}
