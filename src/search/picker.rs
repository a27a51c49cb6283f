//! Hands out a node's moves, the most promising first.

use std::ops::Range;

use super::params::PARAMS;
use super::worker::Worker;
use crate::eval::Stance;
use crate::game::Colour;
use crate::position::{Cell, CellSet};

/// A move's appeal above its cell, so that no two are equal and ties fall the same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    const NONE: Self = Self(i32::MIN);

    fn new(cell: Cell, appeal: i32) -> Self {
        Self(appeal * Cell::COUNT as i32 + cell.index() as i32)
    }

    fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    fn appeal(self) -> i32 {
        self.0 >> Cell::COUNT.ilog2()
    }
}

/// The moves of all nodes on the current path, end to end.
pub(super) struct MoveStack(Vec<Ranked>);

impl Default for MoveStack {
    fn default() -> Self {
        Self(Vec::with_capacity(1 << 14))
    }
}

/// How often each move has lately refuted, and failed to, wherever it was tried.
pub(super) struct History([[i16; Cell::COUNT]; 2]);

impl Default for History {
    fn default() -> Self {
        Self([[0; _]; _])
    }
}

impl History {
    const LIMIT: i32 = 8192;

    /// The nearer a count is to the limit, the less it grows.
    pub(super) fn reward(&mut self, colour: Colour, cell: Cell, amount: i32) {
        let count = &mut self.0[colour as usize][cell.index()];
        let amount = amount.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        *count += (amount - i32::from(*count) * amount.abs() / Self::LIMIT) as i16;
    }

    fn appeal(&self, colour: Colour, cell: Cell) -> i32 {
        i32::from(self.0[colour as usize][cell.index()]) * PARAMS.history_appeal / Self::LIMIT
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    /// How much less this move appeals than the best-looking one.
    pub(super) shortfall: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Unranked,
    Likely,
    /// The empty cells far from every stone.
    Remote,
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Cell>,
    /// This node's part of the stack.
    moves: Range<usize>,
    last: Ranked,
    top_appeal: Option<i32>,
    /// Known once the moves are ranked: how long the game lasts after any but a defence.
    pub(super) plies_undefended: Option<usize>,
}

impl Picker {
    pub(super) fn new(worker: &Worker, table_move: Option<Cell>) -> Self {
        let start = worker.moves.0.len();
        Self {
            stage: Stage::TableMove,
            // Two positions can share an entry, so its move may be on a stone or off the board.
            table_move: table_move.filter(|&cell| worker.position.is_empty(cell)),
            moves: start..start,
            last: Ranked(i32::MAX),
            top_appeal: None,
            plies_undefended: None,
        }
    }

    /// The next legal move.
    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker) -> Option<Pick> {
        loop {
            let pick = self.next_unchecked(worker)?;
            if !worker.position.is_banned(pick.cell) {
                return Some(pick);
            }
        }
    }

    fn next_unchecked(&mut self, worker: &mut Worker) -> Option<Pick> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::Unranked;
            if let Some(cell) = self.table_move {
                return Some(Pick { cell, shortfall: 0 });
            }
        }
        if self.stage == Stage::Unranked {
            self.rank_likely_moves(worker);
        }
        loop {
            // Few moves of a node are ever asked for, and this scan compiles to vector code.
            let below_last =
                |ranked: &Ranked| if *ranked < self.last { ranked.0 } else { i32::MIN };
            let ranked = Ranked(worker.moves.0[self.moves.clone()].iter().map(below_last).max()?);
            if ranked == Ranked::NONE {
                return None;
            }
            self.last = ranked;
            let shortfall = *self.top_appeal.get_or_insert(ranked.appeal()) - ranked.appeal();
            if Some(ranked.cell()) != self.table_move {
                return Some(Pick { cell: ranked.cell(), shortfall });
            }
        }
    }

    fn rank_likely_moves(&mut self, worker: &mut Worker) {
        self.stage = Stage::Likely;
        let sight = worker.shared.task.manner.sight;
        match worker.position.defences().filter(|defences| defences.plies_otherwise <= sight + 1) {
            Some(defences) => {
                self.plies_undefended = Some(defences.plies_otherwise);
                self.rank(worker, &defences.cells, Stance::Defending);
            }
            None => self.rank(worker, &worker.position.candidates(), Stance::Free),
        }
    }

    /// Once the likely moves have run out, goes on to the rest. False where there is no rest.
    pub(super) fn widen(&mut self, worker: &mut Worker) -> bool {
        let can_widen = self.stage == Stage::Likely && self.plies_undefended.is_none();
        if can_widen {
            self.stage = Stage::Remote;
            let remote = *worker.position.empty_cells() - worker.position.candidates();
            self.rank(worker, &remote, Stance::Free);
        }
        can_widen
    }

    /// Replaces this node's moves with `cells`.
    fn rank(&mut self, worker: &mut Worker, cells: &CellSet, stance: Stance) {
        let Worker { position, moves, history, frames, shared, .. } = worker;
        let appeal = shared.task.weights.appeal(position, stance);
        let (colour, killer) = (position.to_move(), frames[position.ply()].killer);
        moves.0.truncate(self.moves.start);
        for cell in cells.iter() {
            let as_killer = if killer == Some(cell) { PARAMS.killer_appeal } else { 0 };
            moves
                .0
                .push(Ranked::new(cell, appeal(cell) + history.appeal(colour, cell) + as_killer));
        }
        self.moves.end = moves.0.len();
        self.last = Ranked(i32::MAX);
    }

    /// Frees this node's part of the stack.
    pub(super) fn finish(self, worker: &mut Worker) {
        worker.moves.0.truncate(self.moves.start);
    }
}
