//! A lesson as the network's inputs.

use crate::eval::inputs::{self, FACTS};
use crate::eval::network::UNIT;
use crate::eval::{Evaluator, Score, features};
use crate::game::Direction;
use crate::position::{Cell, CellSet};
use crate::train::lessons::Lesson;

/// The mover's four windows of a cell, and the waiter's.
pub(super) type Windows = [[u16; 4]; 2];

#[derive(Default)]
pub(super) struct Sample {
    /// Of each empty cell that has a stone in sight, the moves first. The others' lanes are all 0.
    pub(super) cells: Vec<Windows>,
    pub(super) facts: [f32; FACTS],
    /// The tables' score, and their appeal of each move, in logits.
    pub(super) score: f32,
    pub(super) appeals: Vec<f32>,
    pub(super) target: f32,
    /// The index of the search's choice.
    pub(super) best: Option<usize>,
}

impl Sample {
    /// `by_tables` has no network. `has_stone` is by window.
    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        lesson: &Lesson,
        by_tables: &mut Evaluator,
        has_stone: &[bool],
    ) {
        let (position, table) = (lesson.position, inputs::window_table());
        let mover = position.to_move();
        let windows = |cell: Cell| -> Windows {
            let seen = Direction::ALL.map(|d| table[usize::from(position.flanks(cell, d).0)]);
            [mover, !mover].map(|viewer| seen.map(|views| views[viewer as usize]))
        };
        let Score(score) = by_tables.estimate(position);
        self.facts = inputs::facts(position, score).map(|fact| f32::from(fact) / f32::from(UNIT));
        (self.score, self.target) = (score as f32 / Score::UNITS_PER_LOGIT as f32, lesson.target);

        let moves = if lesson.best.is_some() { lesson.moves } else { CellSet::EMPTY };
        self.appeals.clear();
        by_tables.rate(position, &moves, lesson.stance, |_, appeal| {
            self.appeals.push(appeal as f32 / features::APPEAL_PER_LOGIT);
        });
        self.best = moves.iter().position(|cell| lesson.best == Some(cell));
        self.cells.clear();
        self.cells.extend(moves.iter().map(windows));
        let sees_stone = |[seen, _]: &Windows| seen.iter().any(|&n| has_stone[usize::from(n)]);
        // The candidates include every cell with a stone in line.
        self.cells.extend((position.candidates() - moves).iter().map(windows).filter(sees_stone));
    }
}
