//! Staged move generation: hands out a node's moves, the most promising first.

use std::ops::Range;

use super::bounds::Depth;
use super::worker::Worker;
use crate::eval::Stance;
use crate::position::{Cell, CellSet};

/// A move's policy above its cell, so that no two are equal and ties fall the same way everywhere.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    pub(super) fn new(cell: Cell, policy: i32) -> Self {
        Self(policy * Cell::COUNT as i32 + cell.index() as i32)
    }

    pub(super) fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    pub(super) fn policy(self) -> i32 {
        self.0 >> Cell::COUNT.ilog2()
    }
}

/// The moves of all nodes on the current path, end to end.
pub(super) struct MoveStack {
    slots: Vec<Ranked>,
    used: usize,
}

impl Default for MoveStack {
    fn default() -> Self {
        Self { slots: vec![Ranked(0); 2 * Cell::COUNT], used: 0 }
    }
}

impl MoveStack {
    /// Room for a whole board of moves from `start` on.
    fn room(&mut self, start: usize) -> &mut [Ranked; Cell::COUNT] {
        if self.slots.len() < start + Cell::COUNT {
            self.slots.resize(2 * self.slots.len(), Ranked(0));
        }
        self.slots[start..].first_chunk_mut().expect("the stack has just grown")
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    /// How far this move's policy is below the best-looking one's.
    pub(super) policy_gap: i32,
}

/// Which moves are being handed out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Unranked,
    /// The cells that look good enough for this depth.
    Shortlist,
    /// The other candidates.
    Near,
    /// The empty cells far from every stone, or else the defences to a threat.
    Last,
}

/// Most nodes ask for no more moves than this, so the rest are sorted only on demand.
const PICKED_ONE_BY_ONE: usize = 3;

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Cell>,
    /// How far the shortlist reaches below the best-looking cell. `None` for no shortlist.
    margin: Option<i32>,
    /// This node's part of the stack, of which `picked` have been handed out.
    moves: Range<usize>,
    picked: usize,
    top_policy: Option<i32>,
    /// Known once the moves are ranked: how long the game lasts after any but a defence.
    pub(super) plies_undefended: Option<usize>,
}

impl Picker {
    /// With a `depth`, it starts with a shortlist for that depth.
    pub(super) fn new(worker: &Worker, table_move: Option<Cell>, depth: Option<Depth>) -> Self {
        let (start, params) = (worker.moves.used, &worker.params);
        Self {
            stage: Stage::TableMove,
            // Two positions can share an entry, so its move may be on a stone or off the board.
            table_move: table_move.filter(|&cell| worker.position.is_empty(cell)),
            margin: depth.map(|depth| params.largest_policy_gap(depth) + params.shortlist_slack),
            moves: start..start,
            picked: 0,
            top_policy: None,
            plies_undefended: None,
        }
    }

    /// The next legal move of this stage.
    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker) -> Option<Pick> {
        loop {
            let pick = self.next_unchecked(worker)?;
            if !worker.position.is_banned(pick.cell) {
                return Some(pick);
            }
        }
    }

    #[inline]
    fn next_unchecked(&mut self, worker: &mut Worker) -> Option<Pick> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::Unranked;
            if let Some(cell) = self.table_move {
                return Some(Pick { cell, policy_gap: 0 });
            }
        }
        if self.stage == Stage::Unranked {
            self.rank_likely_moves(worker);
        }
        loop {
            let rest = &mut worker.moves.slots[self.moves.start + self.picked..self.moves.end];
            if self.picked < PICKED_ONE_BY_ONE {
                bring_best_to_front(rest);
            } else if self.picked == PICKED_ONE_BY_ONE {
                rest.sort_unstable_by(|a, b| b.cmp(a));
            }
            let ranked = *rest.first()?;
            self.picked += 1;
            let policy_gap = *self.top_policy.get_or_insert(ranked.policy()) - ranked.policy();
            if Some(ranked.cell()) != self.table_move {
                return Some(Pick { cell: ranked.cell(), policy_gap });
            }
        }
    }

    fn rank_likely_moves(&mut self, worker: &mut Worker) {
        let longest_win_seen = worker.shared.task.longest_win_seen;
        let defences =
            worker.position.defences().filter(|d| d.plies_otherwise <= longest_win_seen + 1);
        if let Some(defences) = defences {
            (self.stage, self.plies_undefended) = (Stage::Last, Some(defences.plies_otherwise));
            match self.margin {
                Some(_) => self.rank_defences(worker, &defences.cells),
                None => self.rank(worker, &defences.cells, Stance::Defending),
            }
        } else if let Some(margin) = self.margin {
            self.stage = Stage::Shortlist;
            self.rank_shortlist(worker, margin);
        } else {
            self.stage = Stage::Near;
            self.rank(worker, &worker.position.candidates(), Stance::Free);
        }
    }

    /// Once a stage's moves have run out, goes on to the next. False where there is none, or where
    /// only far cells are left and the search does not go far.
    pub(super) fn widen(&mut self, worker: &mut Worker, goes_far: bool) -> bool {
        let candidates = worker.position.candidates();
        let (stage, cells) = match self.stage {
            Stage::Shortlist => {
                let shortlist = worker.moves.slots[self.moves.clone()].iter().map(|m| m.cell());
                (Stage::Near, candidates - shortlist.collect())
            }
            Stage::Near if goes_far => (Stage::Last, *worker.position.empty_cells() - candidates),
            _ => return false,
        };
        self.stage = stage;
        self.rank(worker, &cells, Stance::Free);
        true
    }

    /// Replaces this node's moves with `cells`.
    fn rank(&mut self, worker: &mut Worker, cells: &CellSet, stance: Stance) {
        let count = self.rate(worker, cells, stance).len();
        self.add_histories(worker, count);
    }

    /// A loss is claimed where all defences lose, so the cache may not leave one out.
    fn rank_defences(&mut self, worker: &mut Worker, cells: &CellSet) {
        let (cache, key) = (worker.shared.caches.policies, worker.position.key());
        let is_whole = |moves: &[Ranked]| *cells == moves.iter().map(|m| m.cell()).collect();
        if !self.recall(worker, 0).is_some_and(is_whole) {
            cache.store(key, 0, self.rate(worker, cells, Stance::Defending));
        }
        self.add_histories(worker, cells.len());
    }

    fn rank_shortlist(&mut self, worker: &mut Worker, margin: i32) {
        let (cache, key) = (worker.shared.caches.policies, worker.position.key());
        let (empty, reach) = (*worker.position.empty_cells(), margin + worker.params.rated_slack);
        let recalled = self.recall(worker, margin);
        let count = match recalled.filter(|moves| moves.iter().all(|m| empty.contains(m.cell()))) {
            Some(moves) => moves.len(),
            None => {
                let shortlist = worker.evaluator.shortlist(&worker.position, margin);
                let moves = within_reach(self.rate(worker, &shortlist, Stance::Free), reach);
                cache.store(key, margin, moves);
                moves.len()
            }
        };
        self.add_histories(worker, count);
    }

    /// Puts the cache's moves on this node's part of the stack.
    #[inline]
    fn recall<'w>(&self, worker: &'w mut Worker, margin: i32) -> Option<&'w [Ranked]> {
        let (cache, room) = (worker.shared.caches.policies, worker.moves.room(self.moves.start));
        let count =
            cache.recall(worker.position.key(), margin - worker.params.cached_slack, room)?;
        Some(&room[..count])
    }

    /// Puts `cells` there, with the evaluation's policy.
    fn rate<'w>(
        &self,
        worker: &'w mut Worker,
        cells: &CellSet,
        stance: Stance,
    ) -> &'w mut [Ranked] {
        let (room, mut count) = (worker.moves.room(self.moves.start), 0);
        worker.evaluator.rate(&worker.position, cells, stance, |cell, policy| {
            room[count % Cell::COUNT] = Ranked::new(cell, policy);
            count += 1;
        });
        &mut room[..count]
    }

    /// Makes the first `count` of those this node's moves.
    fn add_histories(&mut self, worker: &mut Worker, count: usize) {
        let Worker { position, params, moves, history, stack, .. } = worker;
        let killer = stack[position.ply()].killer.map_or(usize::MAX, Cell::index);
        let by_history = history.policy(position, params);
        (self.moves.end, self.picked) = (self.moves.start + count, 0);
        moves.used = self.moves.end;
        for ranked in &mut moves.slots[self.moves.clone()] {
            let cell = ranked.cell();
            let learned =
                by_history(cell) + i32::from(killer == cell.index()) * params.killer_policy;
            *ranked = Ranked::new(cell, ranked.policy() + learned);
        }
    }

    /// Frees this node's part of the stack.
    pub(super) fn finish(self, worker: &mut Worker) {
        worker.moves.used = self.moves.start;
    }
}

/// Those whose policy is at most `reach` below the best one's.
#[inline]
fn within_reach(moves: &mut [Ranked], reach: i32) -> &mut [Ranked] {
    let bar = moves.iter().copied().max().map_or(0, |best| best.policy() - reach.max(0));
    let mut kept = 0;
    for index in 0..moves.len() {
        moves[kept] = moves[index];
        kept += usize::from(moves[index].policy() >= bar);
    }
    &mut moves[..kept]
}

/// Carries the best so far along, which takes no branch that could be mispredicted.
#[inline]
fn bring_best_to_front(moves: &mut [Ranked]) {
    let Some((first, others)) = moves.split_first_mut() else { return };
    let mut best = first.0;
    for other in others {
        (best, other.0) = (best.max(other.0), best.min(other.0));
    }
    first.0 = best;
}
