//! The stones around a cell along one line, as the network sees them.

use super::Cell;
use super::lines::{EMPTY, WALL, stone_bits};
use super::shape::table_index;
use super::state::{empty_neighbours, neighbours_by_bit};
use crate::game::Colour;

/// The four cells before a cell, farthest first, and the four after it, at two bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flanks(pub(crate) u16);

impl Flanks {
    pub(super) const REACH: usize = 4;

    /// Of the fifth cell of `segment`.
    #[inline(always)]
    pub(super) fn of(segment: u64) -> Self {
        Self(table_index::<{ Self::REACH }>(segment) as u16)
    }

    /// The cells of side 0 (before) or 1 (after), from the middle out to the first wall.
    pub(crate) fn outwards(self, side: usize) -> impl Iterator<Item = Option<Colour>> {
        let places = if side == 0 { [3, 2, 1, 0] } else { [4, 5, 6, 7] };
        let cells = places.into_iter().map(move |place| u32::from(self.0) >> (2 * place) & 3);
        cells.take_while(|&bits| bits != WALL).map(|bits| {
            let is_black = bits == stone_bits(Colour::Black);
            (bits != EMPTY).then_some(if is_black { Colour::Black } else { Colour::White })
        })
    }
}

/// The empty cells whose flanks a move changed, each with those before and after.
pub(crate) struct FlankChanges {
    played: Cell,
    /// The lines through the move, from twice the reach before it.
    segments: [u64; 4],
    neighbours: u64,
}

impl FlankChanges {
    #[inline(always)]
    pub(super) fn new(played: Cell, segments: [u64; 4]) -> Self {
        Self { played, segments, neighbours: empty_neighbours::<{ Flanks::REACH }>(&segments) }
    }
}

impl Iterator for FlankChanges {
    type Item = (Cell, Flanks, Flanks);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = (self.neighbours != 0).then(|| self.neighbours.trailing_zeros() as usize)?;
        self.neighbours &= self.neighbours - 1;
        let (direction, offset) = const { &neighbours_by_bit(Flanks::REACH) }[bit];
        let after = self.segments[usize::from(direction % 4)];
        let before = after & !(3 << (4 * Flanks::REACH));
        let (before, after) = (Flanks::of(before >> (bit & 30)), Flanks::of(after >> (bit & 30)));
        Some((self.played.shifted(offset), before, after))
    }
}
