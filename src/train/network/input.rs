//! A sample as the network's inputs.

use super::places::Places;
use crate::eval::inputs::{self, GLOBAL_FEATURES};
use crate::eval::layer::UNIT;
use crate::eval::threat_net::sizes;
use crate::eval::{Evaluator, Score, Tables, VectorPath, features};
use crate::game::Direction;
use crate::position::{Cell, CellSet, Combo, Position};
use crate::train::losses::in_logits;
use crate::train::samples::Sample;

/// Of the moves that the tables put this many logits below their best, only one in
/// [`UNLIKELY_ONE_IN`] is rated, and stands for the others. That saves most of the work.
const UNLIKELY: f32 = 4.0;
const UNLIKELY_ONE_IN: usize = 8;

pub(super) struct CellInput {
    /// By direction.
    pub(super) places: [u16; 4],
    /// As the mover sees them, and as the waiter does.
    pub(super) windows: [[u16; 4]; 2],
    /// The rows of the mover's combo and of the waiter's.
    pub(super) combos: [u16; 2],
}

/// A cell that a line layer reads.
pub(super) struct ReadInput {
    pub(super) shape_pairs: [u8; 4],
    pub(super) is_threat: bool,
}

#[derive(Default)]
pub(super) struct NetworkInput {
    /// The moves, then the other threat cells, then the other cells near a stone. The rest give
    /// nothing.
    pub(super) cells: Vec<CellInput>,
    /// For the first of `cells`: the moves and the threat cells.
    pub(super) reads: Vec<ReadInput>,
    /// For the first of those: each move's policy by the tables, in logits.
    pub(super) policies: Vec<f32>,
    /// The places of each stone, the last move first: so every other one is the waiter's.
    pub(super) stones: Vec<[u16; 4]>,
    pub(super) place_count: usize,
    pub(super) view: usize,
    pub(super) global_features: [f32; GLOBAL_FEATURES],
    /// The tables' score, in logits.
    pub(super) score: f32,
    pub(super) target: f32,
    /// The search's score, in logits.
    pub(super) searched: Option<f32>,
    /// The index of the search's choice.
    pub(super) best: Option<usize>,
}

/// Follows one game from its empty board.
pub(super) struct Describer<'a> {
    by_tables: Evaluator<'a>,
    places: Places,
}

impl<'a> Describer<'a> {
    pub(super) fn new(position: &Position, tables: &'a Tables) -> Self {
        let by_tables = Evaluator::new(position, tables, None, VectorPath::fastest());
        Self { by_tables, places: Places::new(position) }
    }

    /// `draw` picks among the unlikely moves. With none, all are rated.
    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        sample: &Sample,
        draw: Option<usize>,
        input: &mut NetworkInput,
    ) {
        let (position, table) = (sample.position, inputs::window_table());
        let (Score(score), _) = self.by_tables.evaluate(position);
        input.global_features = inputs::global_features(position, score)
            .map(|feature| f32::from(feature) / f32::from(UNIT));
        (input.score, input.target) = (in_logits(score), sample.target);
        input.searched = sample.searched.map(|Score(score)| in_logits(score));
        (input.view, input.place_count) = (sizes::view(position), self.places.count);
        input.stones.clear();
        input
            .stones
            .extend(position.line().iter().rev().map(|stone| self.places.of[stone.index()]));

        let moves = self.choose_moves(sample, draw, &mut input.policies);
        input.best = moves.iter().position(|cell| sample.best == Some(cell));
        // The candidates include every cell with a stone in line.
        let (near, mut threats) = (position.candidates(), CellSet::EMPTY);
        for cell in near.iter() {
            threats.toggle_if(cell, Combo::either_threatens(position.combos(cell)));
        }
        let sides = [position.to_move(), !position.to_move()];
        let first_rows =
            sides.map(|side| usize::from(position.rule().has_bans_for(side)) * Combo::CODES);
        input.cells.clear();
        input.reads.clear();
        for (cells, is_read) in
            [(moves, true), (threats - moves, true), (near - threats - moves, false)]
        {
            for cell in cells.iter() {
                let (mut windows, mut combos) = ([[0; 4]; 2], [0; 2]);
                for direction in Direction::ALL {
                    let seen = table[usize::from(position.flanks(cell, direction).0)];
                    for (windows, side) in windows.iter_mut().zip(sides) {
                        windows[direction as usize] = seen[side as usize];
                    }
                }
                for n in 0..2 {
                    combos[n] = (first_rows[n] + position.combo(cell, sides[n]).code()) as u16;
                }
                input.cells.push(CellInput {
                    places: self.places.of[cell.index()],
                    windows,
                    combos,
                });
                if is_read {
                    let shape_pairs = position.shape_pairs(cell, sides[0]);
                    input.reads.push(ReadInput { shape_pairs, is_threat: threats.contains(cell) });
                }
            }
        }
    }

    /// The moves to rate. Their `policies` are in the same order.
    #[inline(always)]
    fn choose_moves(
        &mut self,
        sample: &Sample,
        draw: Option<usize>,
        policies: &mut Vec<f32>,
    ) -> CellSet {
        policies.clear();
        let Some(best) = sample.best else { return CellSet::EMPTY };
        self.by_tables.rate(sample.position, &sample.moves, sample.stance, |_, policy| {
            policies.push(policy as f32 / features::POLICY_PER_LOGIT);
        });
        let Some(mut draw) = draw else { return sample.moves };
        let bar = policies.iter().copied().fold(f32::MIN, f32::max) - UNLIKELY;
        let (mut cells, mut chosen) = (sample.moves.iter(), CellSet::EMPTY);
        policies.retain_mut(|policy| {
            let cell: Cell = cells.next().expect("each policy is a move's");
            let is_unlikely = *policy < bar && cell != best;
            if is_unlikely {
                (draw, *policy) = (draw + 1, *policy + (UNLIKELY_ONE_IN as f32).ln());
            }
            let is_kept = !is_unlikely || draw.is_multiple_of(UNLIKELY_ONE_IN);
            chosen.toggle_if(cell, is_kept);
            is_kept
        });
        chosen
    }
}
