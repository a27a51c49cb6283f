//! What a stone would make along one line, for every window, under each rule.

use std::sync::OnceLock;

use super::lines::{EMPTY, LineBits, WALL, stone_bits};
use crate::game::{Colour, Rule};

/// What a stone makes along one line. Each shape is one move short of the one that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can ever pass through the stone.
    Blocked,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    /// One or two moves make it an open three.
    OpenTwo,
    /// Three moves make it an open three.
    WideTwo,
    /// Four or more moves make it an open three.
    FreeTwo,
    /// A move makes it a four.
    ClosedThree,
    /// One move makes it an open four.
    OpenThree,
    /// Two moves make it an open four.
    WideThree,
    /// A move makes it five, and a reply can stop that.
    Four,
    /// No reply stops the five.
    OpenFour,
    Five,
    /// Black's overline in Renju, or two fours on this one line.
    Banned,
}

impl Shape {
    pub(crate) const ALL: [Self; 14] = [
        Self::Blocked,
        Self::ClosedOne,
        Self::OpenOne,
        Self::ClosedTwo,
        Self::OpenTwo,
        Self::WideTwo,
        Self::FreeTwo,
        Self::ClosedThree,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
        Self::Banned,
    ];

    /// Two shapes make a byte, four bits each.
    pub(crate) const PAIRS: usize = 256;

    /// The shape in the lowest four bits.
    pub(super) fn from_bits(bits: u32) -> Self {
        Self::ALL[(bits as usize & 15).min(13)]
    }

    pub(crate) fn is_open_two(self) -> bool {
        matches!(self, Self::OpenTwo | Self::WideTwo | Self::FreeTwo)
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub(crate) fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

/// Both colours' shapes for every window: Black's in the low four bits, White's in the high.
#[derive(Clone, Copy)]
pub(super) enum ShapeTable {
    /// Four cells each way decide a free-style shape.
    Narrow(&'static [u8; 1 << 16]),
    /// The other rules need a fifth, to see an overline or a closed end.
    Wide(&'static [u8; 1 << 20]),
}

impl ShapeTable {
    /// Built on first use. That is on the first move's clock, and nothing can cut it short.
    pub(super) fn of(rule: Rule) -> Self {
        static TABLES: [OnceLock<Vec<u8>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        let table = TABLES[rule as usize].get_or_init(|| build(rule, reach)).as_slice();
        match table.try_into() {
            Ok(narrow) => Self::Narrow(narrow),
            Err(_) => Self::Wide(table.try_into().expect("a table has one of two sizes")),
        }
    }

    /// What a stone of `colour` would make in the middle of `window`.
    #[inline]
    pub(super) fn shape(self, window: LineBits, colour: Colour) -> Shape {
        let both = match self {
            Self::Narrow(table) => table[table_index::<4>(u64::from(window.0 >> 2))],
            Self::Wide(table) => table[table_index::<5>(u64::from(window.0))],
        };
        Shape::from_bits(u32::from(both) >> (4 * colour as u32))
    }
}

/// The index for the first `2 * REACH + 1` cells of `segment`: those cells without the middle one.
#[inline]
pub(super) fn table_index<const REACH: usize>(segment: u64) -> usize {
    let side = (1 << (2 * REACH)) - 1;
    (segment & side | segment >> 2 & side << (2 * REACH)) as usize
}

fn build(rule: Rule, reach: usize) -> Vec<u8> {
    let side_count = 1 << (2 * reach);
    let mut table = vec![0; side_count * side_count];
    let mut classifier = Classifier::new(rule, Colour::Black);
    for colour in Colour::BOTH {
        // Only bans make the colours differ.
        if rule.has_bans_for(colour) != rule.has_bans_for(classifier.colour) {
            classifier = Classifier::new(rule, colour);
        }
        let read = |bits: usize, place: &dyn Fn(usize) -> usize| {
            Side::read((0..reach).map(|n| (bits >> (2 * place(n)) & 3) as u32), colour)
        };
        let before: Vec<_> = (0..side_count).map(|bits| read(bits, &|n| reach - 1 - n)).collect();
        // Most sides read like an earlier one, and so share its row.
        let mut rows: Vec<Option<Vec<u8>>> = vec![None; Side::IDS];
        for (bits, entries) in table.chunks_mut(side_count).enumerate() {
            let after = read(bits, &|n| n);
            let row = rows[after.id()].get_or_insert_with(|| {
                before.iter().map(|&before| classifier.shape([before, after]) as u8).collect()
            });
            for (entry, shape) in entries.iter_mut().zip(row) {
                *entry |= *shape << (4 * colour as u8);
            }
        }
    }
    table
}

/// One side of a window, as one colour sees it: nothing past the first obstacle matters.
#[derive(Clone, Copy)]
struct Side {
    /// The cells before the obstacle, or before the window ends.
    room: u8,
    /// Own stones among them, the nearest in bit 0.
    stones: u8,
    /// Whether the obstacle is an opposing stone.
    opposed: bool,
}

impl Side {
    const IDS: usize = 128;

    fn read(outwards: impl Iterator<Item = u32>, colour: Colour) -> Self {
        let mut side = Self { room: 0, stones: 0, opposed: false };
        for bits in outwards {
            if bits != EMPTY && bits != stone_bits(colour) {
                return Self { opposed: bits != WALL, ..side };
            }
            side.stones |= u8::from(bits != EMPTY) << side.room;
            side.room += 1;
        }
        side
    }

    fn id(self) -> usize {
        usize::from(1 << self.room | self.stones) * 2 + usize::from(self.opposed)
    }

    fn run(self) -> u8 {
        self.stones.trailing_ones() as u8
    }

    fn with_stone(self, place: u8) -> Self {
        Self { stones: self.stones | 1 << place, ..self }
    }

    fn blocked_at(self, place: u8) -> Self {
        Self { room: place, stones: self.stones & ((1 << place) - 1), opposed: true }
    }
}

/// The windows that follow from one `change` to an empty cell within `reach` of the middle.
fn successors(
    sides: [Side; 2],
    reach: u8,
    change: fn(Side, u8) -> Side,
) -> impl Iterator<Item = [Side; 2]> {
    (0..2).flat_map(move |which| {
        let side = sides[which];
        (0..side.room.min(reach)).filter(move |n| side.stones >> n & 1 == 0).map(move |place| {
            let mut changed = sides;
            changed[which] = change(side, place);
            changed
        })
    })
}

/// Derives each shape from the shapes that one more stone would make.
struct Classifier {
    rule: Rule,
    colour: Colour,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn new(rule: Rule, colour: Colour) -> Self {
        Self { rule, colour, known: vec![None; Side::IDS * Side::IDS] }
    }

    #[inline]
    fn shape(&mut self, sides: [Side; 2]) -> Shape {
        // A window makes the same shape from either end.
        let [a, b] = sides.map(Side::id);
        let slot = a.min(b) * Side::IDS + a.max(b);
        self.known[slot].unwrap_or_else(|| {
            let shape = self.derive(sides);
            self.known[slot] = Some(shape);
            shape
        })
    }

    fn derive(&mut self, sides: [Side; 2]) -> Shape {
        let length = i32::from(sides[0].run() + 1 + sides[1].run());
        let has_bans = self.rule.has_bans_for(self.colour);
        if self.is_five(sides) {
            return Shape::Five;
        }
        if length >= 5 {
            return if has_bans { Shape::Banned } else { Shape::Blocked };
        }
        if self.threatens_five(sides) {
            let can_be_stopped =
                successors(sides, 5, Side::blocked_at).any(|next| !self.threatens_five(next));
            return match (can_be_stopped, has_bans && length < 4) {
                (true, _) => Shape::Four,
                (false, true) => Shape::Banned,
                (false, false) => Shape::OpenFour,
            };
        }
        let next: Vec<_> = successors(sides, 4, Side::with_stone).map(|s| self.shape(s)).collect();
        let ways = |test: fn(Shape) -> bool| next.iter().filter(|&&shape| test(shape)).count();
        match next.iter().filter(|&&shape| shape != Shape::Banned).max() {
            Some(Shape::OpenFour) if ways(|s| s == Shape::OpenFour) > 1 => Shape::WideThree,
            Some(Shape::OpenFour) => Shape::OpenThree,
            Some(Shape::Four) => Shape::ClosedThree,
            Some(Shape::OpenThree | Shape::WideThree) => match ways(Shape::is_open_three) {
                ..=2 => Shape::OpenTwo,
                3 => Shape::WideTwo,
                _ => Shape::FreeTwo,
            },
            Some(Shape::ClosedThree) => Shape::ClosedTwo,
            Some(shape) if shape.is_open_two() => Shape::OpenOne,
            Some(Shape::ClosedTwo) => Shape::ClosedOne,
            _ => Shape::Blocked,
        }
    }

    fn is_five(&self, sides: [Side; 2]) -> bool {
        let enclosed = sides.iter().all(|side| side.opposed && side.run() == side.room);
        self.rule.row_wins(self.colour, i32::from(sides[0].run() + 1 + sides[1].run()), enclosed)
    }

    fn threatens_five(&self, sides: [Side; 2]) -> bool {
        successors(sides, 4, Side::with_stone).any(|next| self.is_five(next))
    }
}
