//! Root splitting: one search of the root moves, divided among workers.
//!
//! All workers search the first move, meeting in the table, since nothing else can be judged until
//! it has a score. Then each claims the next move. With none left, a worker joins one that is still
//! being searched. Whoever finishes a move first calls the others off it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Mode;
use super::bounds::{Depth, NodeType, Window};
use super::node::Node;
use super::picker::Pick;
use super::root_moves::RootMove;
use super::worker::{Shared, StopOnDrop, Worker};
use crate::eval::{Score, Uncertainty};
use crate::position::Threat;

pub(super) struct RootSplit<'p> {
    shared: &'p Shared<'p>,
    /// Each move, and its noise.
    picks: Vec<(Pick, i32)>,
    depth: u32,
    is_shared: bool,
    /// The index of the next move that nobody has begun.
    unclaimed: AtomicUsize,
    state: Mutex<SplitState<'p>>,
}

struct SplitState<'p> {
    moves: &'p mut [RootMove],
    window: Window,
    score: Score,
    /// The index of the move that last raised alpha.
    best: Option<usize>,
}

impl<'p> RootSplit<'p> {
    pub(super) fn new(
        shared: &'p Shared<'p>,
        moves: &'p mut [RootMove],
        window: Window,
        depth: u32,
        is_shared: bool,
    ) -> Self {
        let split = Self {
            shared,
            picks: moves.iter().map(|root| (root.pick, root.noise)).collect(),
            depth,
            is_shared,
            unclaimed: AtomicUsize::new(1),
            state: Mutex::new(SplitState { moves, window, score: -Score::INFINITE, best: None }),
        };
        (0..split.picks.len()).for_each(|index| split.set_finished(index, false));
        split
    }

    fn state(&self) -> MutexGuard<'_, SplitState<'p>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The best score, and the index of the move that last raised alpha.
    pub(super) fn finish(self) -> (Score, Option<usize>) {
        let state = self.state();
        (state.score, state.best)
    }

    pub(super) fn work(&self, worker: &mut Worker) {
        let stop_on_panic = StopOnDrop(self.shared);
        let mut next = Some(0);
        while let Some(index) = next.filter(|_| !self.shared.is_stopped()) {
            let window = self.state().window;
            if window.alpha >= window.beta {
                break;
            }
            self.search(worker, index, window);
            next = self.claim();
        }
        worker.shared_move = None;
        std::mem::forget(stop_on_panic);
    }

    fn claim(&self) -> Option<usize> {
        let index = self.unclaimed.fetch_add(1, Relaxed);
        if index < self.picks.len() {
            return Some(index);
        }
        (0..self.picks.len()).find(|&index| self.is_shared && !self.is_finished(index))
    }

    fn is_finished(&self, index: usize) -> bool {
        self.is_shared && self.shared.finished[self.picks[index].0.cell.index()].load(Relaxed)
    }

    fn set_finished(&self, index: usize, is_finished: bool) {
        if self.is_shared {
            self.shared.finished[self.picks[index].0.cell.index()].store(is_finished, Relaxed);
        }
    }

    fn search(&self, worker: &mut Worker, index: usize, window: Window) {
        let (pick, noise) = self.picks[index];
        worker.shared_move = self.is_shared.then_some(pick.cell);
        let depth = Depth::plies(self.depth as i32);
        let is_unlikely = worker.is_unlikely_at_root(pick, depth);
        if is_unlikely && worker.mode == Mode::Play && !self.state().score.is_hopeless() {
            return self.set_finished(index, true);
        }
        let node = Node {
            window: Window { alpha: window.alpha.nudged(-noise), beta: window.beta.nudged(-noise) },
            depth,
            node_type: NodeType::Pv,
            entry: None,
            is_improving: true,
            static_eval: None,
            uncertainty: Uncertainty::default(),
            is_threatened: worker.position.opposing_threats().has(Threat::OpenFour),
        };
        let child_depth = worker.child_depth(&node, pick.cell);
        let nodes_before = worker.own_nodes();
        let score = worker.search_pick(&node, pick, index, child_depth).nudged(noise);

        let mut state = self.state();
        state.moves[index].nodes += worker.own_nodes() - nodes_before;
        if worker.is_aborted() {
            return;
        }
        self.set_finished(index, true);
        // A deeper search may prune its way past a refutation that is known.
        let before = state.moves[index].score;
        let score = if before.is_loss() { score.min(before) } else { score };
        state.score = state.score.max(score);
        let is_best = score > state.window.alpha;
        let root = &mut state.moves[index];
        if is_best || score.is_hopeless() && !before.is_win() {
            (root.score, root.depth) = (score, self.depth);
            root.line.truncate(1);
        }
        if is_best {
            root.pick.policy_gap = 0;
            root.line.extend(&worker.stack[1].line);
            (state.window.alpha, state.best) = (score, Some(index));
        }
        if score >= window.beta {
            (0..self.picks.len()).for_each(|index| self.set_finished(index, true));
        }
    }
}
