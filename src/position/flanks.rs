//! The stones around a cell along one line, as the network sees them.

use super::Cell;
use super::lines::{EMPTY, WALL, stone_bits};
use super::shape::table_index;
use super::state::{empty_neighbours, neighbours_by_bit};
use crate::game::{Colour, Direction};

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

/// The four lines through a move.
pub(crate) struct MoveLines<'a> {
    pub(super) played: Cell,
    /// From [`BACK`](Self::BACK) cells before it.
    pub(super) segments: &'a [u64; 4],
}

impl MoveLines<'_> {
    /// The farthest that a move changes a shape.
    const REACH: usize = 5;
    pub(super) const BACK: usize = 2 * Self::REACH;

    /// By a neighbour's offset from the move: where its flanks start in the segment, in bits, and
    /// in the top two bits its direction.
    const NEIGHBOURS: [u8; Cell::COUNT] = {
        let (mut neighbours, mut n) = ([0; _], 0);
        while n < 4 * (2 * Self::REACH + 1) {
            let (direction, steps) = (n % 4, (n / 4) as i32 - Self::REACH as i32);
            let start = 2 * ((Self::BACK - Flanks::REACH) as i32 + steps);
            let offset = Cell::from_index(0).step(Direction::ALL[direction], steps);
            neighbours[offset.index()] = (direction << 6) as u8 | start as u8;
            n += 1;
        }
        neighbours
    };

    /// The index of the direction in which `neighbour` lies, and its flanks along that line.
    #[inline(always)]
    pub(crate) fn flanks(&self, neighbour: Cell) -> (usize, Flanks) {
        let offset = neighbour.index().wrapping_sub(self.played.index()) % Cell::COUNT;
        let entry = const { &Self::NEIGHBOURS }[offset];
        let direction = usize::from(entry >> 6);
        (direction, Flanks::of(self.segments[direction] >> (entry & 63)))
    }

    #[inline(always)]
    pub(crate) fn flank_changes(&self) -> FlankChanges {
        let segments = self.segments.map(|line| line >> (2 * (Self::BACK - 2 * Flanks::REACH)));
        let neighbours = empty_neighbours::<{ Flanks::REACH }>(&segments);
        FlankChanges { played: self.played, segments, neighbours }
    }
}

/// The empty cells whose flanks a move changed, each with those before and after.
pub(crate) struct FlankChanges {
    played: Cell,
    /// The lines through the move, from twice the reach before it.
    segments: [u64; 4],
    neighbours: u64,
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
