//! The bytes that pass between this program and the teacher's. `teacher/wire.py` is the other end.
//! Both come from one checkout, so the layout may change freely.

use std::io::Write;

use crate::eval::threat_net::sizes::view;
use crate::game::Point;
use crate::position::{Cell, CellSet, Position};

/// For each direction the pair of shapes, and then twice the view, plus 1 for a move to choose from.
pub(super) const CELL_BYTES: usize = 5;
/// In place of a pair of shapes. No shape has the code 15.
const OWN_STONE: u8 = 0xf0;
const OPPOSING_STONE: u8 = 0x0f;

/// An opinion names this many moves at most.
pub(super) const MOVES: usize = 16;
/// The value, the chance of a draw, the moves' points row by row, and their shares: each an `f32`.
pub(super) const OPINION_BYTES: usize = 4 * (2 + 2 * MOVES);

/// Fills `board` with the cells of a square board of `side`, row by row.
pub(super) fn write_board(position: &Position, moves: &CellSet, side: u8, board: &mut [u8]) {
    let (mover, view) = (position.to_move(), view(position) as u8);
    for (row, y) in board.as_chunks_mut::<CELL_BYTES>().0.chunks_mut(side.into()).zip(0..) {
        for (bytes, x) in row.iter_mut().zip(0..) {
            let cell = Cell::from(Point::new(x, y));
            let [a, b, c, d] = match position.is_empty(cell) {
                true => position.shape_pairs(cell, mover),
                false if position.stone(cell) == Some(mover) => [OWN_STONE; 4],
                false => [OPPOSING_STONE; 4],
            };
            *bytes = [a, b, c, d, 2 * view + u8::from(moves.contains(cell))];
        }
    }
}

pub(super) fn board_bytes(side: u8) -> usize {
    usize::from(side).pow(2) * CELL_BYTES
}

/// Moves, each with its share of being the best.
pub(super) type Policy = Vec<(Cell, f32)>;

/// What the teacher says of a position, or what it should learn to say.
#[derive(Debug, PartialEq)]
pub(super) struct Opinion {
    /// The mover's expected result, from 0 to 1.
    pub(super) value: f32,
    pub(super) draw: f32,
    pub(super) policy: Policy,
}

impl Opinion {
    pub(super) fn read(bytes: &[u8], side: u8) -> Self {
        let number = |n: usize| f32::from_le_bytes(bytes.as_chunks().0[n]);
        let cell = |index: u16| {
            let side = u16::from(side);
            Cell::from(Point::new((index % side) as u8, (index / side) as u8))
        };
        let moves = (2..2 + MOVES).map(|n| (cell(number(n) as u16), number(n + MOVES)));
        let policy = moves.filter(|&(_, share)| share > 0.0).collect();
        Self { value: number(0), draw: number(1), policy }
    }

    /// False for the numbers of a network that has diverged.
    pub(super) fn is_sound(&self) -> bool {
        (0.0..=1.0).contains(&self.value) && !self.policy.is_empty()
    }

    pub(super) fn write(&self, side: u8, bytes: &mut Vec<u8>) {
        let mut numbers = [0.0; 2 + 2 * MOVES];
        (numbers[0], numbers[1]) = (self.value, self.draw);
        for (&(cell, share), n) in self.policy.iter().zip(2..2 + MOVES) {
            numbers[n] = (cell.y() * usize::from(side) + cell.x()) as f32;
            numbers[n + MOVES] = share;
        }
        bytes.extend(numbers.map(f32::to_le_bytes).as_flattened());
    }
}

/// Boards of one size. With an opinion for each they are lessons, and with none they are questions.
#[derive(Default)]
pub(super) struct Message {
    pub(super) boards: Vec<u8>,
    pub(super) opinions: Vec<u8>,
}

impl Message {
    pub(super) fn append(mut self, other: Self) -> Self {
        self.boards.extend(other.boards);
        self.opinions.extend(other.opinions);
        self
    }

    /// A header of three `u32`s comes first: the side, and the counts of boards and of opinions.
    pub(super) fn send(&self, side: u8, output: &mut dyn Write) -> std::io::Result<()> {
        let counts = [self.boards.len() / board_bytes(side), self.opinions.len() / OPINION_BYTES];
        if counts[0] > 0 {
            let header = [side.into(), counts[0] as u32, counts[1] as u32].map(u32::to_le_bytes);
            for part in [header.as_flattened(), &self.boards, &self.opinions] {
                output.write_all(part)?;
            }
        }
        output.flush()
    }
}
