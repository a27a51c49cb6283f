//! A sample as the network's inputs.

use crate::eval::inputs::{self, GLOBAL_FEATURES};
use crate::eval::network::UNIT;
use crate::eval::tiles::TILE_SIDE;
use crate::eval::{Evaluator, Score, features};
use crate::game::Direction;
use crate::position::{Cell, CellSet};
use crate::train::losses::in_logits;
use crate::train::samples::Sample;

/// The mover's four windows of a cell, and the waiter's.
pub(super) type Windows = [[u16; 4]; 2];

pub(super) struct CellInput {
    pub(super) cell: Cell,
    /// Below [`TILES`].
    pub(super) tile: u8,
    pub(super) windows: Windows,
}

pub(super) struct MoveInput {
    /// By the tables, in logits.
    pub(super) policy: f32,
    pub(super) shape_pairs: [u8; 4],
}

/// Enough for the largest board, however the tiles are shifted.
const TILES_ACROSS: usize = 9;
pub(super) const TILES: usize = TILES_ACROSS * TILES_ACROSS;

#[derive(Default)]
pub(super) struct NetworkInput {
    /// Of each empty cell that has a stone in its windows, the moves first. The others' channels are all
    /// 0.
    pub(super) cells: Vec<CellInput>,
    pub(super) global_features: [f32; GLOBAL_FEATURES],
    /// The tables' score, in logits.
    pub(super) score: f32,
    pub(super) moves: Vec<MoveInput>,
    pub(super) target: f32,
    /// The search's score, in logits.
    pub(super) searched: Option<f32>,
    /// The index of the search's choice.
    pub(super) best: Option<usize>,
}

impl NetworkInput {
    /// `by_tables` has no network. `has_stone` is by window. `shift` moves the tiles against the
    /// board, so that a position looks a little different each time; with 0 they are the engine's.
    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        sample: &Sample,
        by_tables: &mut Evaluator,
        has_stone: &[bool],
        shift: usize,
    ) {
        let (position, table) = (sample.position, inputs::window_table());
        let mover = position.to_move();
        let cell_input = |cell: Cell| {
            let seen = Direction::ALL.map(|d| table[usize::from(position.flanks(cell, d).0)]);
            let windows =
                [mover, !mover].map(|side| seen.map(|perspectives| perspectives[side as usize]));
            let (x, y) = (cell.x() + shift % TILE_SIDE, cell.y() + shift / TILE_SIDE % TILE_SIDE);
            CellInput { cell, tile: (y / TILE_SIDE * TILES_ACROSS + x / TILE_SIDE) as u8, windows }
        };
        let (Score(score), _) = by_tables.evaluate(position);
        self.global_features = inputs::global_features(position, score)
            .map(|feature| f32::from(feature) / f32::from(UNIT));
        (self.score, self.target) = (in_logits(score), sample.target);
        self.searched = sample.searched.map(|Score(score)| in_logits(score));

        let moves = if sample.best.is_some() { sample.moves } else { CellSet::EMPTY };
        self.moves.clear();
        by_tables.rate(position, &moves, sample.stance, |cell, policy| {
            let policy = policy as f32 / features::POLICY_PER_LOGIT;
            self.moves.push(MoveInput { policy, shape_pairs: position.shape_pairs(cell, mover) });
        });
        self.best = moves.iter().position(|cell| sample.best == Some(cell));
        self.cells.clear();
        self.cells.extend(moves.iter().map(cell_input));
        let sees_stone = |cell_input: &CellInput| {
            cell_input.windows[0].iter().any(|&n| has_stone[usize::from(n)])
        };
        // The candidates include every cell with a stone in line.
        self.cells
            .extend((position.candidates() - moves).iter().map(cell_input).filter(sees_stone));
    }
}
