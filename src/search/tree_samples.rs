//! Positions from inside a search's tree, each with a short search of its own, for training.

use super::Task;
use super::bounds::{Depth, NodeType, Window};
use super::caches::Caches;
use super::fours::FourSearch;
use super::memory::Bucket;
use super::table::Table;
use super::team::Team;
use super::worker::{Shared, Worker};
use crate::eval::Score;
use crate::game::Point;
use crate::position::{Cell, Position};

/// One static evaluation in this many gives a sample.
const ONE_IN: u32 = 64;
/// An error matters less this far from the root's score, so fewer such samples are kept.
const FAR: i32 = 450;
const FAR_ONE_IN: usize = 3;
/// A sample's search begins no iteration after this many nodes, or beyond this depth.
const LABEL_NODES: u64 = 250;
const LABEL_PLIES: i32 = 13;
const ASPIRATION_MARGIN: i32 = 90;
const BUCKETS: usize = 1 << 13;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TreeSample {
    /// From the root to the position.
    pub(crate) line: Vec<Point>,
    pub(crate) best: Point,
    /// For the side to move.
    pub(crate) score: Score,
}

/// Notes the way to some of the positions that a search evaluates.
#[derive(Default)]
pub(super) struct TreeSampler {
    evaluations: u32,
    lines: Vec<Vec<Cell>>,
}

impl TreeSampler {
    #[cold]
    pub(super) fn note(&mut self, position: &Position) {
        self.evaluations += 1;
        // The root's children differ little from the positions of games.
        if self.evaluations.is_multiple_of(ONE_IN) && position.ply() >= 2 {
            self.lines.push(position.line().to_vec());
        }
    }
}

/// Searches `task` on one thread. The samples' searches go beyond its limits.
pub(crate) fn sample_tree(task: &Task) -> Vec<TreeSample> {
    let [table, caches] = [(); 2].map(|()| Vec::from_iter((0..BUCKETS).map(|_| Bucket::default())));
    let shared = Shared::new(task, Table::new(&table, 1), Caches::new(&caches), false);
    let mut worker = Worker::new(&shared, Default::default(), Default::default());
    worker.sampler = Some(TreeSampler::default());
    let report = Team::alone(&mut worker).deepen(&mut |_| {});
    let lines = worker.sampler.take().map_or(Vec::new(), |sampler| sampler.lines);
    worker.grace_nodes = u64::MAX;

    let label = |(index, line): (usize, &Vec<Cell>)| {
        let root_score =
            if line.len() % 2 == 0 { report.best().score } else { -report.best().score };
        let (best, score) = worker.along(line, &|worker| {
            let static_eval = worker.evaluate().corrected;
            let is_skipped = (static_eval.0 - root_score.0).abs() > FAR && index % FAR_ONE_IN != 0;
            // A leaf finds such a win by itself, so the network need not spend weights on it.
            if is_skipped || worker.win_by_fours(task.longest_win_seen, None).is_some() {
                return None;
            }
            worker.search_briefly(static_eval)
        })?;
        let line = line.iter().map(|cell| cell.point()).collect();
        Some(TreeSample { line, best: best.point(), score })
    };
    lines.iter().enumerate().filter_map(label).collect()
}

impl Worker<'_> {
    /// Makes the moves of `line`, calls `look`, and takes them back.
    fn along<T>(&mut self, line: &[Cell], look: &dyn Fn(&mut Self) -> T) -> T {
        match line.split_first() {
            Some((&cell, rest)) => self.after(cell, |worker| worker.along(rest, look)),
            None => look(self),
        }
    }

    /// The best move and its score, by iterative deepening. `None` where no move is searched.
    fn search_briefly(&mut self, static_eval: Score) -> Option<(Cell, Score)> {
        let (last_node, mut score) = (self.own_nodes() + LABEL_NODES, static_eval);
        for plies in 1..=LABEL_PLIES {
            let mut window = match plies {
                1 | 2 => Window::FULL,
                _ => Window { alpha: score - ASPIRATION_MARGIN, beta: score + ASPIRATION_MARGIN },
            };
            loop {
                score = self.search(window, Depth::plies(plies), NodeType::Pv);
                if score <= window.alpha {
                    window.alpha = Window::FULL.alpha;
                } else if score >= window.beta {
                    window.beta = Window::FULL.beta;
                } else {
                    break;
                }
            }
            if !score.is_open() || self.own_nodes() >= last_node {
                break;
            }
        }
        Some((*self.stack[self.position.ply()].line.first()?, score))
    }
}
