//! Which of a node's moves are searched, and when: the picker's order, cut short by pruning, with
//! the moves that another worker is busy with deferred to the end, and stray fours after those.

use super::abdada::AbdadaTable;
use super::bounds::Depth;
use super::node::Node;
use super::picker::{Pick, Picker};
use super::worker::Worker;
use crate::eval::Score;
use crate::position::{Cell, Threat};

/// A shallower move is searched sooner than word of it reaches another core.
const MIN_DEFERRED_DEPTH: Depth = Depth::plies(2);

/// A move, and how many come before it in the picker's order.
pub(super) type RankedPick = (Pick, usize);

pub(super) struct MoveLoop {
    picker: Picker,
    excluded: Option<Cell>,
    /// How many moves have been handed out or put off.
    taken: usize,
    /// Nothing more comes from the picker.
    is_closed: bool,
    /// It was closed although every move so far may lose.
    has_given_up: bool,
    deferred: [Option<RankedPick>; 4],
    /// Once a stray four has been passed over: the index of the cell from which to look for one.
    strays_from: Option<usize>,
}

impl MoveLoop {
    pub(super) fn new(worker: &Worker, node: &Node, excluded: Option<Cell>) -> Self {
        let depth = worker.mode.prunes().then_some(node.depth);
        let picker = Picker::new(worker, node.table_move(), depth);
        Self {
            picker,
            excluded,
            taken: 0,
            is_closed: false,
            has_given_up: false,
            deferred: [None; _],
            strays_from: None,
        }
    }

    /// `best` is the node's best score so far.
    #[inline]
    pub(super) fn next(
        &mut self,
        worker: &mut Worker,
        node: &Node,
        best: Score,
    ) -> Option<RankedPick> {
        while !self.is_closed {
            let Some(pick) = self.next_pick(worker, node, best) else { break };
            let item = (pick, self.taken);
            self.taken += 1;
            let abdada = worker.abdada_table(node, item);
            let is_deferred =
                abdada.is_some_and(|abdada| abdada.has(worker.position.key_after(pick.cell)));
            match is_deferred
                .then(|| self.deferred.iter_mut().find(|slot| slot.is_none()))
                .flatten()
            {
                Some(slot) => *slot = Some(item),
                None => return Some(item),
            }
        }
        self.is_closed = true;
        let deferred = self.deferred.iter_mut().find_map(Option::take);
        deferred.or_else(|| self.next_stray_four(worker, node, best))
    }

    /// Any stray four where every other move loses. Elsewhere, one that gains.
    fn next_stray_four(
        &mut self,
        worker: &mut Worker,
        node: &Node,
        best: Score,
    ) -> Option<RankedPick> {
        let is_last_resort = best.is_hopeless() && !self.has_given_up;
        let first = match is_last_resort {
            true => self.strays_from?,
            false if worker.scouts_stray_fours(node) => self.strays_from.unwrap_or(0),
            false => return None,
        };
        let fours = *worker.position.own_threats().cells(Threat::Four);
        let cell = fours.iter().find(|&cell| {
            cell.index() >= first
                && Some(cell) != self.excluded
                && worker.is_stray_four(cell)
                && !worker.position.is_banned(cell)
                && (is_last_resort || worker.stray_four_gains(node, cell))
        })?;
        self.strays_from = Some(cell.index() + 1);
        // As a first move, it is searched once and in full.
        Some((Pick { cell, policy_gap: 0 }, 0))
    }

    #[inline]
    fn next_pick(&mut self, worker: &mut Worker, node: &Node, best: Score) -> Option<Pick> {
        let pick = loop {
            let goes_far = self.taken == 0 || worker.mode.analyses();
            match self.picker.next(worker) {
                Some(pick) if Some(pick.cell) == self.excluded => {}
                Some(pick) if worker.can_wait(node, pick.cell) => self.strays_from = Some(0),
                Some(pick) => break pick,
                None if best.is_hopeless() && self.picker.widen(worker, goes_far) => {}
                None => return None,
            }
        };
        self.has_given_up = match worker.mode.breadth() {
            Some(breadth) => self.taken == breadth,
            None if best.is_hopeless() => {
                self.taken >= worker.params.hopeless_moves(node.depth)
                    && self.picker.plies_undefended.is_none()
                    && !worker.mode.analyses()
            }
            None if node.is_move_count_pruned(pick, self.taken, &worker.params) => return None,
            None => false,
        };
        (!self.has_given_up).then_some(pick)
    }

    /// The node's score, from the `best` of the moves that were searched.
    pub(super) fn finish(self, worker: &mut Worker, best: Score) -> Score {
        let best = if self.has_given_up { best.unproved() } else { best };
        let score = match self.picker.plies_undefended {
            Some(plies) => best.max(Score::loss_in(worker.position.ply() + plies)),
            // Only banned points are left.
            None if best == -Score::INFINITE => Score::DRAW,
            None => best,
        };
        self.picker.finish(worker);
        score
    }
}

impl<'a> Worker<'a> {
    /// Where workers tell each other of this move, if they do. All of them search a node's first.
    pub(super) fn abdada_table(
        &self,
        node: &Node,
        (_, rank): RankedPick,
    ) -> Option<&'a AbdadaTable> {
        self.shared.abdada.as_deref().filter(|_| rank > 0 && node.depth >= MIN_DEFERRED_DEPTH)
    }
}
