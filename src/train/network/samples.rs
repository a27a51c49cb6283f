//! A lesson as the network's inputs.

use crate::eval::inputs::{self, FACTS};
use crate::eval::network::UNIT;
use crate::eval::tiles::TILE_SIDE;
use crate::eval::{Evaluator, Score, features};
use crate::game::Direction;
use crate::position::{Cell, CellSet};
use crate::train::lessons::Lesson;
use crate::train::losses::in_logits;

/// The mover's four windows of a cell, and the waiter's.
pub(super) type Windows = [[u16; 4]; 2];

pub(super) struct Sight {
    pub(super) cell: Cell,
    /// Below [`TILES`].
    pub(super) tile: u8,
    pub(super) windows: Windows,
}

pub(super) struct Move {
    /// By the tables, in logits.
    pub(super) appeal: f32,
    pub(super) shape_pairs: [u8; 4],
}

/// Enough for the largest board, however the tiles are shifted.
const TILES_ACROSS: usize = 9;
pub(super) const TILES: usize = TILES_ACROSS * TILES_ACROSS;

#[derive(Default)]
pub(super) struct Sample {
    /// Of each empty cell that has a stone in sight, the moves first. The others' lanes are all 0.
    pub(super) cells: Vec<Sight>,
    pub(super) facts: [f32; FACTS],
    /// The tables' score, in logits.
    pub(super) score: f32,
    pub(super) moves: Vec<Move>,
    pub(super) target: f32,
    /// The search's score, in logits.
    pub(super) searched: Option<f32>,
    /// The index of the search's choice.
    pub(super) best: Option<usize>,
}

impl Sample {
    /// `by_tables` has no network. `has_stone` is by window. `shift` moves the tiles against the
    /// board, so that a position looks a little different each time; with 0 they are the engine's.
    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        lesson: &Lesson,
        by_tables: &mut Evaluator,
        has_stone: &[bool],
        shift: usize,
    ) {
        let (position, table) = (lesson.position, inputs::window_table());
        let mover = position.to_move();
        let sight = |cell: Cell| {
            let seen = Direction::ALL.map(|d| table[usize::from(position.flanks(cell, d).0)]);
            let windows = [mover, !mover].map(|viewer| seen.map(|views| views[viewer as usize]));
            let (x, y) = (cell.x() + shift % TILE_SIDE, cell.y() + shift / TILE_SIDE % TILE_SIDE);
            Sight { cell, tile: (y / TILE_SIDE * TILES_ACROSS + x / TILE_SIDE) as u8, windows }
        };
        let (Score(score), _) = by_tables.estimate(position);
        self.facts = inputs::facts(position, score).map(|fact| f32::from(fact) / f32::from(UNIT));
        (self.score, self.target) = (in_logits(score), lesson.target);
        self.searched = lesson.searched.map(|Score(score)| in_logits(score));

        let moves = if lesson.best.is_some() { lesson.moves } else { CellSet::EMPTY };
        self.moves.clear();
        by_tables.rate(position, &moves, lesson.stance, |cell, appeal| {
            let appeal = appeal as f32 / features::APPEAL_PER_LOGIT;
            self.moves.push(Move { appeal, shape_pairs: position.shape_pairs(cell, mover) });
        });
        self.best = moves.iter().position(|cell| lesson.best == Some(cell));
        self.cells.clear();
        self.cells.extend(moves.iter().map(sight));
        let sees_stone =
            |sight: &Sight| sight.windows[0].iter().any(|&n| has_stone[usize::from(n)]);
        // The candidates include every cell with a stone in line.
        self.cells.extend((position.candidates() - moves).iter().map(sight).filter(sees_stone));
    }
}
