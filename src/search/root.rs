//! One pass over the root moves, divided among workers.
//!
//! All workers search the first move, meeting in the table, since nothing else can be judged until
//! it has a score. Then each claims the next move. With none left, a worker joins one that is still
//! being searched. Whoever finishes a move first calls the others off it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::ThreadPool;

use super::bounds::{Depth, NodeType, Window};
use super::node::Node;
use super::picker::{Pick, Picker};
use super::worker::{Shared, StopOnDrop, Worker};
use crate::eval::{Score, Stance, Uncertainty};
use crate::position::{Cell, CellSet, Threat};

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub(super) pick: Pick,
    /// The level's blur, which its score includes.
    pub(super) noise: i32,
    /// Its score when it was last the best, or the bound that showed it to be hopeless.
    pub(super) score: Score,
    pub(super) depth: u32,
    pub(super) line: Vec<Cell>,
}

impl RootMove {
    fn new(pick: Pick, noise: i32) -> Self {
        Self { pick, noise, score: Score::DRAW, depth: 0, line: vec![pick.cell] }
    }
}

impl Worker<'_> {
    /// The moves worth a search, the best-looking first. Never empty.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let task = self.shared.task;
        let excluded: CellSet = task.excluded.iter().map(|&point| point.into()).collect();
        let (likely, empty) = (self.likely_root_moves(), *self.position.empty_cells());
        let choices =
            [likely - excluded, self.position.candidates() - excluded, empty - excluded, empty];
        let mut cells = (choices.iter())
            .map(|cells| cells.iter().filter(|&cell| !self.position.is_banned(cell)).collect())
            .find(|cells: &Vec<Cell>| !cells.is_empty())
            .expect("a task has a legal move");

        let is_defending = self.position.defences().is_some();
        let stance = if is_defending { Stance::Defending } else { Stance::Free };
        let (mut policies, rated) = ([0; Cell::COUNT], cells.iter().copied().collect());
        self.evaluator.rate(&self.position, &rated, stance, |cell, a| policies[cell.index()] = a);
        let policy = |cell: Cell| policies[cell.index()];
        // Where all is lost, a block is still the move that people expect.
        let is_block = |cell| self.position.opposing_threats().cells(Threat::Five).contains(cell);
        let centre = Cell::from(task.situation.board.size().centre());
        cells.sort_by_cached_key(|&cell| (!is_block(cell), -policy(cell), cell.distance(centre)));
        cells.truncate(task.manner.breadth.unwrap_or(usize::MAX));

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(task.seed ^ self.position.key().0);
        let top_policy = policy(cells[0]);
        let root_move = |cell| {
            // Without this, a weak level would often answer a three with an idle four.
            let is_evasion = is_defending && self.position.own_threats().fours().contains(cell);
            let noise = if is_evasion { 0 } else { rng.random_range(0..=task.manner.noise) };
            RootMove::new(Pick { cell, policy_gap: (top_policy - policy(cell)).max(0) }, noise)
        };
        let mut moves: Vec<_> = cells.into_iter().map(root_move).collect();
        // The search for the move before has usually been here.
        let known = self.shared.table.probe(self.position.key()).and_then(|entry| entry.best);
        if self.is_selective()
            && let Some(index) = moves.iter().position(|root| Some(root.pick.cell) == known)
        {
            moves[index].pick.policy_gap = 0;
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// The legal moves that are neither among `moves` nor excluded.
    pub(super) fn other_root_moves(&mut self, moves: &[RootMove]) -> Vec<RootMove> {
        let excluded = self.shared.task.excluded.iter().map(|&point| point.into());
        let known = moves.iter().map(|root| root.pick.cell).chain(excluded).collect();
        let others = *self.position.empty_cells() - known;
        let legal = others.iter().filter(|&cell| !self.position.is_banned(cell));
        legal.map(|cell| RootMove::new(Pick { cell, policy_gap: 0 }, 0)).collect()
    }

    fn likely_root_moves(&mut self) -> CellSet {
        if self.position.own_threats().has(Threat::Five) {
            return *self.position.own_threats().cells(Threat::Five);
        }
        if self.position.opposing_threats().has(Threat::Five) {
            return self.position.blocks().into_iter().flatten().collect();
        }
        let mut picker = Picker::new(self, None, None);
        let cells = std::iter::from_fn(|| picker.next(self)).map(|pick| pick.cell).collect();
        picker.finish(self);
        cells
    }
}

/// The workers that search a root together, and the pool that runs all but the first.
pub(super) struct Team<'t, 'a> {
    pub(super) lead: &'t mut Worker<'a>,
    pub(super) helpers: Option<(&'t mut [Worker<'a>], &'t ThreadPool)>,
}

/// Below this depth a pass is over before a sleeping thread has woken.
const MIN_SHARED_DEPTH: u32 = 4;

impl Team<'_, '_> {
    /// Searches `moves` within `window`, and brings the best to the front and the lost to the back.
    /// Returns the best score, or a bound on it if it lies outside the window.
    pub(super) fn search_root(
        &mut self,
        moves: &mut [RootMove],
        window: Window,
        depth: u32,
    ) -> Score {
        let helpers = self.helpers.as_mut().filter(|_| depth >= MIN_SHARED_DEPTH);
        // Once every move is lost, they are searched again for the longest fight.
        let open = moves.iter().take_while(|root| !root.score.is_loss()).count();
        let (searched, _) = moves.split_at_mut(if open == 0 { moves.len() } else { open });
        let split = RootSplit::new(self.lead.shared, searched, window, depth, helpers.is_some());
        match helpers {
            None => split.work(self.lead),
            Some((helpers, pool)) => pool.in_place_scope(|scope| {
                for helper in helpers.iter_mut() {
                    scope.spawn(|_| split.work(helper));
                }
                split.work(self.lead);
            }),
        }
        let SplitState { score, best, .. } = *split.state();
        if let Some(best) = best {
            moves[..=best].rotate_right(1);
        }
        moves.sort_by_key(|root| if root.score.is_hopeless() { -root.score } else { Score::DRAW });
        score
    }
}

struct RootSplit<'p> {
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
    fn new(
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

    fn work(&self, worker: &mut Worker) {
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
        // A shallow pass would spend most of its nodes on moves that nobody would play.
        let is_unlikely = pick.policy_gap > worker.params.largest_policy_gap(depth + depth);
        let may_prune = worker.is_selective() && !self.shared.task.is_analysis;
        if is_unlikely && may_prune && !self.state().score.is_hopeless() {
            return self.set_finished(index, true);
        }
        let node = Node {
            window: Window { alpha: window.alpha.nudged(-noise), beta: window.beta.nudged(-noise) },
            depth,
            node_type: NodeType::Pv,
            entry: None,
            is_improving: true,
            uncertainty: Uncertainty::default(),
            is_threatened: worker.position.opposing_threats().has(Threat::OpenFour),
        };
        let child_depth = worker.child_depth(&node, pick.cell);
        let score = worker.search_pick(&node, pick, index, child_depth).nudged(noise);

        let mut state = self.state();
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
