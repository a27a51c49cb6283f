//! The tables' running sums: the position's value, and how much each cell interests each side.

use super::tables::Worth;
use super::{Tables, VectorPath, features};
use crate::position::{CellSet, Position};

/// Each cell's interest along one row of the board, for Black and for White.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([[u8; 32]; 2]);

#[derive(Clone, Copy, Default)]
struct PlySums {
    rows: [Row; 32],
    sum: Worth,
}

/// Follows one [`Position`], catching up with its moves only when asked: many nodes are settled by
/// threats and never do.
pub(super) struct TableSums<'a> {
    pub(super) tables: &'a Tables,
    /// The rows from here on have no empty cell.
    height: usize,
    plies: Vec<PlySums>,
    /// The last of `plies` that is on the position's path.
    known: usize,
}

impl<'a> TableSums<'a> {
    /// No move may have been made on `position`.
    pub(super) fn new(position: &Position, tables: &'a Tables) -> Self {
        let (mut root, mut height) = (PlySums::default(), 0);
        for cell in position.empty_cells().iter() {
            let worth = tables.worth(position.combos(cell));
            root.sum = root.sum.changed(tables.worth(Default::default()), worth);
            let Row([black, white]) = &mut root.rows[cell.y()];
            [black[cell.x()], white[cell.x()]] = worth.interests();
            height = cell.y() + 1;
        }
        let mut plies = Vec::with_capacity(Position::USUAL_PLIES);
        plies.push(root);
        Self { tables, height, plies, known: 0 }
    }

    #[inline(always)]
    pub(super) fn follow_undo(&mut self, position: &Position) {
        self.known = self.known.min(position.ply());
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) {
        while self.known < position.ply() {
            self.known += 1;
            if self.known == self.plies.len() {
                self.plies.push(PlySums::default());
            }
            let [.., before, ply] = &mut self.plies[..=self.known] else { unreachable!() };
            ply.rows[..self.height].copy_from_slice(&before.rows[..self.height]);
            let mut sum = before.sum;
            for change in position.changes(self.known) {
                let (cell, (before, after)) = (change.cell(), change.combos());
                let worth = self.tables.worth(after);
                sum = sum.changed(self.tables.worth(before), worth);
                let Row([black, white]) = &mut ply.rows[cell.y()];
                [black[cell.x()], white[cell.x()]] = worth.interests();
            }
            ply.sum = sum;
        }
    }

    /// In units of a score. The sums must have caught up.
    #[inline(always)]
    pub(super) fn value(&self, position: &Position) -> i32 {
        let initiative = self.tables.get(features::initiative(position));
        let sum = self.plies[self.known].sum.value(position.to_move());
        (sum + initiative) / features::VALUE_PER_SCORE
    }

    /// The empty cells whose combos' policy is at most `margin` below the best cell's. The sums
    /// must have caught up.
    #[inline(always)]
    pub(super) fn shortlist(&self, position: &Position, margin: i32, path: VectorPath) -> CellSet {
        let (rows, mover) = (&self.plies[self.known].rows[..self.height], position.to_move());
        let mut tops = [0; 32];
        for Row(row) in rows {
            for (top, &interest) in tops.iter_mut().zip(&row[mover as usize]) {
                *top = interest.max(*top);
            }
        }
        let top = tops.into_iter().fold(0, u8::max);
        let bar = (i32::from(top) - margin / Worth::POLICY_PER_INTEREST).clamp(0, 255) as u8;
        let mut columns = [0; 32];
        for (columns, Row(row)) in columns.iter_mut().zip(rows) {
            *columns = path.at_least(&row[mover as usize], bar);
        }
        // Only a low bar lets in the cells that are far from every stone, and they are many.
        let cells = CellSet::from_rows(&columns) & *position.empty_cells();
        if cells.len() > 48 { cells & position.candidates() } else { cells }
    }
}
