//! One thread's state, and what all threads share.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::abdada::AbdadaTable;
use super::caches::Caches;
use super::correction::CorrectionHistory;
use super::history::History;
use super::picker::MoveStack;
use super::table::Table;
#[cfg(feature = "tools")]
use super::tree_samples::TreeSampler;
use super::{Mode, Params, Task};
use crate::eval::{Evaluator, Score, Uncertainty};
use crate::position::{Cell, Neighbourhood, Position};

/// The main search goes no deeper; fours at its leaves may.
pub(super) const MAX_PLY: usize = 120;

/// Nodes between two looks at the clock: at most about a tenth of a millisecond. At first they are
/// few, since each node may wait for the system to clear a page of a new table.
const POLL_INTERVALS: RangeInclusive<u64> = 8..=256;

pub(super) struct Shared<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) table: Table<'a>,
    pub(super) caches: Caches<'a>,
    /// `None` on one thread.
    pub(super) abdada: Option<Box<AbdadaTable>>,
    stop: AtomicBool,
    /// Written often, so it has a cache line to itself.
    nodes: Padded<AtomicU64>,
    /// For each move of the current root split: whether some worker has finished it.
    pub(super) finished: [AtomicBool; Cell::COUNT],
}

#[repr(align(128))]
struct Padded<T>(T);

impl<'a> Shared<'a> {
    pub(super) fn new(
        task: &'a Task<'a>,
        table: Table<'a>,
        caches: Caches<'a>,
        has_helpers: bool,
    ) -> Self {
        let abdada = has_helpers.then(Box::default);
        let finished = [const { AtomicBool::new(false) }; _];
        Self {
            task,
            table,
            caches,
            abdada,
            stop: AtomicBool::new(false),
            nodes: Padded(0.into()),
            finished,
        }
    }

    pub(super) fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }
}

/// Stops the search when dropped, so that a panic in one worker leaves no other running.
pub(super) struct StopOnDrop<'a>(pub(super) &'a Shared<'a>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// What the nodes on the current path know, by ply.
#[derive(Clone, Default)]
pub(super) struct StackEntry {
    /// `None` where the move was forced.
    pub(super) static_eval: Option<Score>,
    /// Set with `static_eval`.
    pub(super) uncorrected_eval: Score,
    /// The killer move: the last that refuted a sibling.
    pub(super) killer: Option<Cell>,
    /// The best play found from here. Kept only on the principal variation.
    pub(super) line: Vec<Cell>,
}

pub(super) struct StaticEval {
    pub(super) uncorrected: Score,
    pub(super) corrected: Score,
    pub(super) uncertainty: Uncertainty,
}

#[repr(align(128))]
pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) position: Position,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) mode: Mode,
    pub(super) params: Params,
    pub(super) moves: MoveStack,
    pub(super) history: History,
    pub(super) corrections: CorrectionHistory,
    pub(super) stack: Vec<StackEntry>,
    /// The root move at hand, where other workers may finish it first.
    pub(super) shared_move: Option<Cell>,
    pub(super) deepest_ply: usize,
    /// Not yet added to the shared count.
    new_nodes: u64,
    published_nodes: u64,
    poll_interval: u64,
    /// How many more nodes may be searched although the search has been stopped.
    pub(super) grace_nodes: u64,
    #[cfg(feature = "tools")]
    pub(super) sampler: Option<TreeSampler>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        shared: &'a Shared<'a>,
        history: History,
        corrections: CorrectionHistory,
    ) -> Self {
        let neighbourhood = match shared.task.mode.breadth() {
            Some(_) => Neighbourhood::WITHIN_TWO,
            None => Neighbourhood::WIDE,
        };
        let position = Position::new(shared.task.situation, neighbourhood);
        let Task { tables, network, vector_path, params, mode, .. } = *shared.task;
        Self {
            shared,
            evaluator: Evaluator::new(&position, tables, network, vector_path),
            mode,
            params: *params,
            position,
            moves: MoveStack::default(),
            history,
            corrections,
            stack: vec![StackEntry::default(); MAX_PLY + 1],
            shared_move: None,
            deepest_ply: 0,
            new_nodes: 0,
            published_nodes: 0,
            poll_interval: *POLL_INTERVALS.start(),
            grace_nodes: 0,
            #[cfg(feature = "tools")]
            sampler: None,
        }
    }

    /// Makes `cell`, calls `look`, and takes the move back. Each call is one node.
    #[inline]
    pub(super) fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.make(cell);
        let seen = look(self);
        self.undo();
        seen
    }

    fn make(&mut self, cell: Cell) {
        self.shared.task.vector_path.run(
            #[inline(always)]
            |_| self.position.make(cell),
        );
        self.new_nodes += 1;
        if self.new_nodes >= self.poll_interval {
            self.poll();
        }
    }

    fn undo(&mut self) {
        self.shared.task.vector_path.run(
            #[inline(always)]
            |_| self.position.undo(),
        );
        self.evaluator.follow_undo(&self.position);
    }

    #[cold]
    fn poll(&mut self) {
        self.grace_nodes = self.grace_nodes.saturating_sub(self.new_nodes);
        self.publish_nodes();
        self.poll_interval =
            (self.shared.nodes() / 128).clamp(*POLL_INTERVALS.start(), *POLL_INTERVALS.end());
        let Task { time_manager, interrupt, max_nodes, .. } = self.shared.task;
        if time_manager.is_spent(interrupt)
            || max_nodes.is_some_and(|max| self.shared.nodes() >= max)
        {
            self.shared.stop();
        }
    }

    fn publish_nodes(&mut self) {
        self.published_nodes += self.new_nodes;
        self.shared.nodes.0.fetch_add(std::mem::take(&mut self.new_nodes), Relaxed);
    }

    pub(super) fn own_nodes(&self) -> u64 {
        self.published_nodes + self.new_nodes
    }

    pub(super) fn unpublished_nodes(&self) -> u64 {
        self.new_nodes
    }

    /// Once this is true, scores mean nothing and must not be stored.
    #[inline]
    pub(super) fn is_aborted(&self) -> bool {
        let is_finished = |cell: Cell| self.shared.finished[cell.index()].load(Relaxed);
        self.shared.is_stopped() && self.grace_nodes == 0
            || self.shared_move.is_some_and(is_finished)
    }

    pub(super) fn evaluate(&mut self) -> StaticEval {
        #[cfg(feature = "tools")]
        if let Some(sampler) = &mut self.sampler {
            sampler.note(&self.position);
        }
        let correction = self.corrections.amount(&self.position, &self.params);
        let (score, uncertainty) =
            self.shared.caches.evals.get_or_insert_with(self.position.key(), || {
                self.evaluator.evaluate(&self.position)
            });
        StaticEval { uncorrected: score, corrected: score + correction, uncertainty }
    }

    /// Makes the current node's line `cell` followed by its child's line.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let (upto, beyond) = self.stack.split_at_mut(self.position.ply() + 1);
        let line = &mut upto[self.position.ply()].line;
        line.clear();
        line.push(cell);
        line.extend(&beyond[0].line);
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.publish_nodes();
    }
}
