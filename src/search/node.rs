//! The alpha-beta recursion. Scores are fail-soft, and count a forced result's plies from the root.
//!
//! A loss is claimed only where every move near a stone was tried, and in analysis every move.
//! Where the search gives up before that, the score is merely hopeless.

use super::Params;
use super::bounds::{Depth, NodeType, Window};
use super::fours::FourSearch;
use super::move_loop::MoveLoop;
use super::picker::Pick;
use super::selectivity::Singularity;
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Worker};
use crate::eval::{Score, Uncertainty};
use crate::position::{Cell, Threat};

/// A node with a choice of moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: Depth,
    pub(super) node_type: NodeType,
    /// With its score counted from the root.
    pub(super) entry: Option<Entry>,
    /// Whether the static evaluation is above that of the mover's turn before.
    pub(super) is_improving: bool,
    /// Whether the opponent could make an open four.
    pub(super) is_threatened: bool,
    /// With its correction. `None` at the root, and where nothing is pruned.
    pub(super) static_eval: Option<Score>,
    pub(super) uncertainty: Uncertainty,
}

impl Node {
    pub(super) fn table_move(&self) -> Option<Cell> {
        self.entry?.best
    }
}

/// The best that a node's moves gave.
pub(super) struct BestSoFar {
    pub(super) score: Score,
    /// `None` where no move rose above alpha.
    best: Option<Cell>,
}

impl Worker<'_> {
    pub(super) fn search(&mut self, window: Window, depth: Depth, node_type: NodeType) -> Score {
        let ply = self.position.ply();
        if node_type == NodeType::Pv {
            self.stack[ply].line.clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if let Some(win) = self.position.static_win()
            && win.plies <= self.shared.task.longest_win_seen
        {
            return Score::win_in(ply + win.plies);
        }
        if self.position.is_full() {
            Score::DRAW
        } else if ply == MAX_PLY {
            self.evaluate().corrected
        } else if self.position.opposing_threats().has(Threat::Five) {
            self.search_blocks(window, depth, node_type)
        } else if depth <= Depth::ZERO {
            self.search_leaf(window)
        } else {
            self.search_choice(window, depth, node_type)
        }
    }

    fn search_leaf(&mut self, window: Window) -> Score {
        if self.params.leans_on_table
            && let Some(entry) = self.table_entry().filter(|entry| entry.settles(window))
        {
            return entry.score;
        }
        let static_eval = self.evaluate().corrected;
        if static_eval >= window.beta { static_eval } else { self.fours_or(static_eval) }
    }

    /// With its score counted from the root.
    #[inline]
    fn table_entry(&self) -> Option<Entry> {
        let entry = self.shared.table.probe(self.position.key())?;
        Some(Entry { score: entry.score.seen_later(-(self.position.ply() as i32)), ..entry })
    }

    /// The one-reply extension: a forced block costs no depth.
    fn search_blocks(&mut self, mut window: Window, depth: Depth, node_type: NodeType) -> Score {
        let ply = self.position.ply();
        self.stack[ply].static_eval = None;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.blocks().into_iter().flatten() {
            let score = self.search_move(block, window, depth, node_type.of_first_child());
            best = best.max(score);
            if score > window.alpha && node_type == NodeType::Pv {
                self.extend_line(block);
            }
            if score >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(score);
        }
        best
    }

    /// The score of a win by fours if there is one, or else `static_eval`.
    pub(super) fn fours_or(&mut self, static_eval: Score) -> Score {
        let win = self.win_by_fours(self.shared.task.longest_win_seen, None);
        win.map_or(static_eval, |win| Score::win_in(self.position.ply() + win.plies))
    }

    fn search_choice(&mut self, window: Window, depth: Depth, node_type: NodeType) -> Score {
        let ply = self.position.ply();
        // Mate distance pruning. No five is at hand, so the game lasts three more plies at least.
        if window.alpha >= Score::win_in(ply + 3) {
            return Score::win_in(ply + 3);
        }
        if window.beta <= Score::loss_in(ply + 4) {
            return Score::loss_in(ply + 4);
        }

        let (key, entry) = (self.position.key(), self.table_entry());
        // The transposition table's cut-off.
        if let Some(entry) = entry
            && node_type != NodeType::Pv
            && (entry.depth >= depth || entry.is_proof())
            && entry.settles(window)
        {
            if let Some(cell) = entry.best.filter(|_| entry.score >= window.beta)
                && self.params.leans_on_table
            {
                self.update_histories(cell, &Tried::default(), depth);
            }
            return entry.score;
        }

        let is_threatened = self.position.opposing_threats().has(Threat::OpenFour);
        let mut node = Node {
            window,
            depth,
            node_type,
            entry,
            is_improving: false,
            is_threatened,
            static_eval: None,
            uncertainty: Uncertainty::default(),
        };
        if self.mode.prunes()
            && let Some(score) = self.prune_node(&mut node)
        {
            return score;
        }

        let BestSoFar { score, best } = self.search_moves(node, None);
        // Pruning may have hidden what an earlier search proved.
        if let Some(proof) = entry.filter(Entry::is_proof).filter(|_| !score.is_decisive()) {
            self.stack[ply].line.clear();
            return proof.score;
        }
        if !self.is_aborted() {
            let bound = match best {
                _ if score >= window.beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            let entry = Entry { score, bound, depth: node.depth, best };
            if self.mode.prunes() {
                self.update_correction_history(entry);
            }
            self.shared.table.store(key, Entry { score: score.seen_later(ply as i32), ..entry });
        }
        score
    }

    /// A bound tells of an error only if the static evaluation lies beyond it.
    fn update_correction_history(&mut self, entry: Entry) {
        let uncorrected = self.stack[self.position.ply()].uncorrected_eval;
        // The nodes below may have taught it since.
        let static_eval = uncorrected + self.corrections.amount(&self.position, &self.params);
        if entry.settles(Window::above(static_eval)) {
            let error = entry.score.0 - static_eval.0;
            self.corrections.learn(&self.position, error, entry.depth, &self.params);
        }
    }

    /// Searches the node's moves, but for the `excluded` one.
    pub(super) fn search_moves(&mut self, mut node: Node, excluded: Option<Cell>) -> BestSoFar {
        let mut move_loop = MoveLoop::new(self, &node, excluded);
        let mut found = BestSoFar { score: -Score::INFINITE, best: None };
        let mut tried = Tried::default();

        while let Some(item @ (pick, rank)) = move_loop.next(self, &node, found.score) {
            let mut depth = self.child_depth(&node, pick.cell);
            if self.mode.prunes() && Some(pick.cell) == node.table_move() {
                match self.singularity(&node, pick.cell) {
                    Singularity::Extend(extension) => depth = depth + extension,
                    Singularity::MultiCut(score) => {
                        found.score = score;
                        break;
                    }
                }
            }

            let (abdada, key) =
                (self.abdada_table(&node, item), self.position.key_after(pick.cell));
            abdada.inspect(|abdada| abdada.enter(key));
            let score = self.search_pick(&node, pick, rank, depth);
            abdada.inspect(|abdada| abdada.leave(key));
            if self.is_aborted() {
                break;
            }
            found.score = found.score.max(score);
            if score > node.window.alpha {
                found.best = Some(pick.cell);
                if node.node_type == NodeType::Pv {
                    self.extend_line(pick.cell);
                }
                if score >= node.window.beta {
                    self.update_histories(pick.cell, &tried, node.depth);
                    break;
                }
                node.window.alpha = score;
                node.depth = self.depth_after_improvement(&node);
            }
            tried.push(pick.cell);
        }
        BestSoFar { score: move_loop.finish(self, found.score), ..found }
    }

    /// Principal variation search of the move that comes after `tried` others: first reduced and
    /// with a null window, then as well as it earns.
    pub(super) fn search_pick(
        &mut self,
        node: &Node,
        pick: Pick,
        tried: usize,
        depth: Depth,
    ) -> Score {
        let Node { window, node_type, .. } = *node;
        if tried == 0 {
            return self.search_move(pick.cell, window, depth, node_type.of_first_child());
        }
        let reduction =
            if self.mode.prunes() { self.reduction(node, pick, tried) } else { Depth::ZERO };
        let reduced = (depth - reduction).max(depth.min(Depth::PLY));
        let scout = -Window::above(window.alpha);
        self.prefetch(pick.cell, depth);
        self.after(pick.cell, |worker| {
            let mut score = -worker.search(scout, reduced, NodeType::Cut);
            if score > window.alpha && reduced < depth && !score.is_win() {
                score = -worker.search(scout, depth, NodeType::All);
            }
            if score > window.alpha && node_type == NodeType::Pv {
                score = -worker.search(-window, depth, NodeType::Pv);
            }
            score
        })
    }

    /// The score of `cell` within `window`. `depth` and `node_type` are the child's.
    fn search_move(
        &mut self,
        cell: Cell,
        window: Window,
        depth: Depth,
        node_type: NodeType,
    ) -> Score {
        self.prefetch(cell, depth);
        -self.after(cell, |worker| worker.search(-window, depth, node_type))
    }

    fn prefetch(&self, cell: Cell, child_depth: Depth) {
        let key = self.position.key_after(cell);
        self.shared.caches.evals.prefetch(key);
        self.shared.table.prefetch(key);
        if child_depth > Depth::ZERO {
            self.shared.caches.policies.prefetch(key);
        }
    }

    fn update_histories(&mut self, cell: Cell, failed: &Tried, depth: Depth) {
        self.stack[self.position.ply()].killer = Some(cell);
        let Params { history_per_ply, continuation_base, continuation_per_ply, .. } = self.params;
        let amounts =
            [depth.times(history_per_ply), continuation_base + depth.times(continuation_per_ply)];
        self.history.learn(&self.position, cell, failed.cells(), amounts);
    }
}

/// The moves of a node that have been searched without a cut-off.
#[derive(Default)]
struct Tried {
    first: [Cell; 16],
    count: usize,
}

impl Tried {
    fn cells(&self) -> &[Cell] {
        &self.first[..self.count.min(self.first.len())]
    }

    fn push(&mut self, cell: Cell) {
        if let Some(slot) = self.first.get_mut(self.count) {
            *slot = cell;
        }
        self.count += 1;
    }
}
