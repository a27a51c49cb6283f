//! The position itself: making moves and taking them back.

use super::combo::ComboTable;
use super::flanks::MoveLines;
use super::lines::{Lines, stone_bits};
use super::shape::{ShapeTable, table_index};
use super::threats::Threats;
use super::{Cell, CellSet, Combo, Flanks, Key, Neighbourhood, Shape, Threat};
use crate::game::{Colour, Direction, Rule, Situation, Square};

/// What a stone of each colour would make on a cell. A filled cell has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Outlook {
    /// Four bits for each direction: Black's shapes in the low half, White's in the high.
    shapes: u32,
    combos: [Combo; 2],
}

/// How a move changed one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    before: Outlook,
    after: [Combo; 2],
    cell: Cell,
}

impl Change {
    pub(crate) fn cell(&self) -> Cell {
        self.cell
    }

    /// Each colour's combo before the move, and after it.
    pub(crate) fn combos(&self) -> ([Combo; 2], [Combo; 2]) {
        (self.before.combos, self.after)
    }
}

/// A move, with all that is needed to take it back.
#[derive(Clone)]
struct UndoEntry {
    /// The cell played comes first.
    changes: [Change; Position::MOST_CHANGES],
    change_count: usize,
    /// One bit for each change that alters a threat.
    threat_changes: u64,
    /// The lines through the move, from [`MoveLines::BACK`] cells before it.
    segments: [u64; 4],
}

impl UndoEntry {
    /// `way` gives the combos that a change goes from and to.
    #[inline(always)]
    fn change_threats(
        &self,
        [black, white]: &mut [Threats; 2],
        way: impl Fn(&Change) -> ([Combo; 2], [Combo; 2]),
    ) {
        let mut left = self.threat_changes;
        while let Some(change) = self.changes.get(left.trailing_zeros() as usize) {
            left &= left - 1;
            let (from, to) = way(change);
            black.change(change.cell, from[0], to[0]);
            white.change(change.cell, from[1], to[1]);
        }
        black.settle();
        white.settle();
    }
}

/// The empty cells within `REACH` of the middle of `segments`, as [`neighbours_by_bit`] lays out.
#[inline(always)]
pub(super) fn empty_neighbours<const REACH: usize>([a, b, c, d]: &[u64; 4]) -> u64 {
    let low_bits = ((1 << (4 * REACH + 2)) - 1) / 3;
    let empty = |line: &u64| !(line | line >> 1) >> (2 * REACH) & low_bits;
    empty(a) | empty(b) << 1 | empty(c) << 32 | empty(d) << 33
}

/// The empty neighbours of a move are bits of one word: two directions interleaved in each half.
/// This gives each bit's direction, and its cell relative to the move.
pub(super) const fn neighbours_by_bit(reach: usize) -> [(u8, Cell); 64] {
    let mut neighbours = [(0, Cell::from_index(0)); 64];
    let mut bit = 0;
    while bit < 64 {
        let direction = bit / 32 * 2 + bit % 2;
        let steps = (bit % 32 / 2) as i32 - reach as i32;
        let offset = Cell::from_index(0).step(Direction::ALL[direction], steps);
        neighbours[bit] = (direction as u8, offset);
        bit += 1;
    }
    neighbours
}

#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    to_move: Colour,
    key: Key,
    pub(super) shape_table: ShapeTable,
    combo_tables: [&'static ComboTable; 2],
    neighbourhood: Neighbourhood,
    pub(super) lines: Lines,
    outlooks: [Outlook; Cell::COUNT],
    threats: [Threats; 2],
    /// The cells near the stones that the position was built from.
    near: CellSet,
    empty: CellSet,
    /// The empty cells, and those with a stone of either colour.
    live: CellSet,
    empty_count: usize,
    /// Frame 0 stands for the stones that the position was built from.
    undo_stack: Vec<UndoEntry>,
    line: Vec<Cell>,
}

impl Position {
    /// A line of play this long needs no allocation.
    pub(crate) const USUAL_PLIES: usize = 128;
    /// A move changes its own cell, and five each way along four lines.
    pub(crate) const MOST_CHANGES: usize = 41;

    pub(crate) fn new(situation: &Situation, neighbourhood: Neighbourhood) -> Self {
        let Situation { board, rule, to_move } = situation;
        let empty: CellSet = board.points_with(Square::Empty).map(Cell::from).collect();
        let (mut near, mut live) = (CellSet::EMPTY, empty);
        for stone in Colour::BOTH.into_iter().flat_map(|c| board.points_with(Square::Stone(c))) {
            near.insert_around(stone.into(), &neighbourhood);
            live.insert(stone.into());
        }
        let mut undo_stack = Vec::with_capacity(Self::USUAL_PLIES + 1);
        undo_stack.push(UndoEntry {
            changes: [Change::default(); _],
            change_count: 0,
            threat_changes: 0,
            segments: [0; 4],
        });
        let mut position = Self {
            rule: *rule,
            to_move: *to_move,
            key: Key::of(situation),
            shape_table: ShapeTable::of(*rule),
            combo_tables: Colour::BOTH.map(|colour| Combo::table(rule.has_bans_for(colour))),
            neighbourhood,
            lines: Lines::new(board),
            outlooks: [Outlook::default(); _],
            threats: Default::default(),
            near,
            empty,
            live,
            empty_count: empty.iter().count(),
            undo_stack,
            line: Vec::with_capacity(Self::USUAL_PLIES),
        };
        for cell in empty.iter() {
            let [black, white] = Colour::BOTH.map(|c| u32::from(position.read_shapes(cell, c)));
            let outlook = outlook_of(black | white << 16, position.combo_tables);
            position.outlooks[cell.index()] = outlook;
            for (threats, combo) in position.threats.iter_mut().zip(outlook.combos) {
                threats.change(cell, Combo::default(), combo);
            }
        }
        position.threats.iter_mut().for_each(Threats::settle);
        position
    }

    /// The shapes at `cell` straight from the lines, packed as an index of a combo table.
    pub(super) fn read_shapes(&self, cell: Cell, colour: Colour) -> u16 {
        Direction::ALL.into_iter().rev().fold(0, |packed, direction| {
            packed << 4 | self.shape_table.shape(self.lines.window(cell, direction), colour) as u16
        })
    }

    /// Plays the empty `cell` for the side to move. It may make five, but is not checked for a ban.
    #[inline(always)]
    pub(crate) fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        self.toggle(cell);
        self.empty_count -= 1;
        self.to_move = !self.to_move;
        self.line.push(cell);
        if self.line.len() == self.undo_stack.len() {
            self.undo_stack.extend_from_within(..1);
        }
        match self.shape_table {
            ShapeTable::Narrow(table) => self.update_outlooks::<4>(cell, table),
            ShapeTable::Wide(table) => self.update_outlooks::<5>(cell, table),
        }
    }

    /// The hottest loop of the engine. All four directions share one pass, because the end of each
    /// pass is a mispredicted branch.
    #[inline(always)]
    fn update_outlooks<const REACH: usize>(&mut self, played: Cell, table: &[u8]) {
        let mut segments = [0; 4];
        let frame = &mut self.undo_stack[self.line.len()];
        for (n, direction) in Direction::ALL.into_iter().enumerate() {
            segments[n] = self.lines.segment(played, direction, 2 * REACH);
            frame.segments[n] = segments[n] << (2 * (MoveLines::BACK - 2 * REACH));
        }
        let mut neighbours = empty_neighbours::<REACH>(&segments);

        let before = std::mem::take(&mut self.outlooks[played.index()]);
        frame.changes[0] = Change { before, after: Default::default(), cell: played };

        // Threats are changed afterwards: a branch here would stall the loads behind it.
        let (mut count, mut threat_changes) = (1, 1);
        while neighbours != 0 {
            let bit = neighbours.trailing_zeros() as usize;
            neighbours &= neighbours - 1;
            let (direction, offset) = const { &neighbours_by_bit(REACH) }[bit];
            let (direction, cell) = (usize::from(direction % 4), played.shifted(offset));
            let both = u32::from(table[table_index::<REACH>(segments[direction] >> (bit & 30))]);
            let shapes = (both | both << 12) & 0x000f_000f;

            let before = self.outlooks[cell.index()];
            let others = before.shapes & !(0x000f_000f << (4 * direction));
            let after = outlook_of(others | shapes << (4 * direction), self.combo_tables);
            self.outlooks[cell.index()] = after;
            threat_changes |=
                u64::from(Combo::threats_differ(before.combos, after.combos)) << count;
            frame.changes[count] = Change { before, after: after.combos, cell };
            count += 1;
        }
        (frame.change_count, frame.threat_changes) = (count, threat_changes);
        frame.change_threats(&mut self.threats, |change| change.combos());
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn undo(&mut self) {
        let frame = &self.undo_stack[self.line.len()];
        for change in &frame.changes[..frame.change_count] {
            self.outlooks[change.cell.index()] = change.before;
        }
        frame.change_threats(&mut self.threats, |change| (change.after, change.before.combos));
        let cell = frame.changes[0].cell;
        self.line.pop();
        self.to_move = !self.to_move;
        self.empty_count += 1;
        self.toggle(cell);
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        self.lines.toggle(cell, self.to_move);
        self.empty.toggle(cell);
        self.key = self.key_after(cell);
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn to_move(&self) -> Colour {
        self.to_move
    }

    pub(crate) fn key(&self) -> Key {
        self.key
    }

    pub(crate) fn key_after(&self, cell: Cell) -> Key {
        self.key.toggled(cell, self.to_move)
    }

    /// How many moves have been made since the position was built.
    pub(crate) fn ply(&self) -> usize {
        self.line.len()
    }

    /// Those moves.
    pub(crate) fn line(&self) -> &[Cell] {
        &self.line
    }

    /// The move made `back` plies ago; the last move is 1.
    pub(crate) fn earlier_move(&self, back: usize) -> Option<Cell> {
        self.line.get(self.ply().wrapping_sub(back)).copied()
    }

    /// Black's combo and White's on the cell of the move that led to `ply`, before it was filled.
    pub(crate) fn combos_played(&self, ply: usize) -> [Combo; 2] {
        self.undo_stack[ply].changes[0].before.combos
    }

    /// What the move that led to `ply` changed.
    pub(crate) fn changes(&self, ply: usize) -> &[Change] {
        let frame = &self.undo_stack[ply];
        &frame.changes[..frame.change_count]
    }

    /// Who made the move that led to `ply`.
    #[inline(always)]
    pub(crate) fn mover_of(&self, ply: usize) -> Colour {
        if (self.ply() - ply).is_multiple_of(2) { !self.to_move } else { self.to_move }
    }

    /// The lines through the move that led to `ply`, as they were after it.
    #[inline(always)]
    pub(crate) fn lines_after(&self, ply: usize) -> MoveLines<'_> {
        let frame = &self.undo_stack[ply];
        MoveLines { played: frame.changes[0].cell, segments: &frame.segments }
    }

    #[inline]
    pub(crate) fn flanks(&self, cell: Cell, direction: Direction) -> Flanks {
        Flanks::of(self.lines.segment(cell, direction, Flanks::REACH))
    }

    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    pub(crate) fn stone(&self, cell: Cell) -> Option<Colour> {
        let bits = self.lines.segment(cell, Direction::Across, 0) as u32 & 3;
        Colour::BOTH.into_iter().find(|&colour| stone_bits(colour) == bits)
    }

    /// The cells of the board, but for those with a dead stone.
    pub(crate) fn live_cells(&self) -> &CellSet {
        &self.live
    }

    pub(crate) fn is_full(&self) -> bool {
        self.empty_count == 0
    }

    pub(crate) fn empty_cells(&self) -> &CellSet {
        &self.empty
    }

    /// The empty cells in the neighbourhood of a stone. Few nodes ask, so moves do not keep it.
    pub(crate) fn candidates(&self) -> CellSet {
        let mut near = self.near;
        for &cell in &self.line {
            near.insert_around(cell, &self.neighbourhood);
        }
        near & self.empty
    }

    /// What a stone of `colour` would make on `cell`.
    pub(crate) fn combo(&self, cell: Cell, colour: Colour) -> Combo {
        self.outlooks[cell.index()].combos[colour as usize]
    }

    /// Black's combo on `cell`, and White's.
    pub(crate) fn combos(&self, cell: Cell) -> [Combo; 2] {
        self.outlooks[cell.index()].combos
    }

    pub(crate) fn shape(&self, cell: Cell, colour: Colour, direction: Direction) -> Shape {
        Shape::from_bits(u32::from(self.packed_shapes(cell, colour)) >> (4 * direction as u32))
    }

    /// For each direction, the shapes of `colour` and of its opponent at `cell`, as one number below
    /// [`Shape::PAIRS`].
    #[inline(always)]
    pub(crate) fn shape_pairs(&self, cell: Cell, colour: Colour) -> [u8; 4] {
        let (own, opposing) = (self.packed_shapes(cell, colour), self.packed_shapes(cell, !colour));
        let even = (own & 0x0f0f) << 4 | opposing & 0x0f0f;
        let odd = own & 0xf0f0 | (opposing & 0xf0f0) >> 4;
        [even as u8, odd as u8, (even >> 8) as u8, (odd >> 8) as u8]
    }

    /// The threat at `cell` if its shape along `direction` became `shape`.
    pub(super) fn threat_with(
        &self,
        cell: Cell,
        colour: Colour,
        direction: Direction,
        shape: Shape,
    ) -> Threat {
        let shift = 4 * direction as u16;
        let shapes = self.packed_shapes(cell, colour) & !(15 << shift) | (shape as u16) << shift;
        self.combo_of(shapes, colour).threat()
    }

    fn packed_shapes(&self, cell: Cell, colour: Colour) -> u16 {
        (self.outlooks[cell.index()].shapes >> (16 * colour as u32)) as u16
    }

    pub(super) fn combo_of(&self, packed_shapes: u16, colour: Colour) -> Combo {
        self.combo_tables[colour as usize][usize::from(packed_shapes)]
    }

    pub(crate) fn threats(&self, colour: Colour) -> &Threats {
        &self.threats[colour as usize]
    }

    /// The threats that the side to move can make.
    pub(crate) fn own_threats(&self) -> &Threats {
        self.threats(self.to_move)
    }

    /// The threats that the side to move has to reckon with.
    pub(crate) fn opposing_threats(&self) -> &Threats {
        self.threats(!self.to_move)
    }
}

#[inline]
fn outlook_of(shapes: u32, [black, white]: [&ComboTable; 2]) -> Outlook {
    Outlook { shapes, combos: [black[shapes as usize & 0xffff], white[shapes as usize >> 16]] }
}
