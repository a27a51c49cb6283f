//! A best-first search that asks the teacher about each new position.
//!
//! It follows Gumbel AlphaZero (Danihelka et al., 2022), which improves on a policy even with few
//! visits: each move's logit is raised by its value, and visits go where that puts the weight.

use super::verdict::Verdict;
use super::wire::{Opinion, Policy};
use crate::position::{Cell, CellSet, Position};

/// What a move's logit gains for its value, and for its value's logit. The second tells moves
/// apart where the game is nearly decided.
const BY_VALUE: f32 = 24.0;
const BY_LOGIT: f32 = 1.5;
/// Values nearer than this to 0 or 1 count as no nearer.
const CERTAIN: f32 = 1e-3;
/// Visits are spread wider than the improved policy is.
const VISIT_TEMPERATURE: f32 = 1.6;
/// Keeps the teacher's policy from growing ever sharper as it learns from its own.
const PRIOR_TEMPERATURE: f32 = 1.1;

struct Edge {
    cell: Cell,
    /// By the teacher's policy.
    prior: f32,
    /// The part of the node's visits that it is due.
    due: f32,
    child: Option<Box<Node>>,
}

impl Edge {
    /// For the side that makes the move.
    fn value(&self) -> Option<f32> {
        self.child.as_ref().map(|child| 1.0 - child.value)
    }

    fn visits(&self) -> f32 {
        self.child.as_ref().map_or(0.0, |child| child.visits)
    }

    fn is_settled(&self) -> bool {
        self.child.as_ref().is_some_and(|child| child.is_settled)
    }

    /// Below 35, so its exponential is well within an `f32`.
    fn logit(&self, value: f32) -> f32 {
        let logit = logit(value.clamp(CERTAIN, 1.0 - CERTAIN));
        self.prior.ln() / PRIOR_TEMPERATURE + BY_VALUE * value + BY_LOGIT * logit
    }
}

pub(super) fn logit(chance: f32) -> f32 {
    (chance / (1.0 - chance)).ln()
}

pub(super) struct Node {
    /// The teacher's value. A position with a five to block has none.
    first_value: Option<f32>,
    /// The mover's expected result.
    pub(super) value: f32,
    /// The teacher's chance of a draw.
    pub(super) draw: f32,
    /// Whether no visit can change the value. A loss counts only the moves that the teacher named.
    pub(super) is_settled: bool,
    visits: f32,
    edges: Vec<Edge>,
}

/// The edges that lead to a new node, the last first.
pub(super) type Path = Vec<usize>;

impl Node {
    fn new(first_value: Option<f32>, policy: impl Iterator<Item = (Cell, f32)>) -> Box<Self> {
        let edges = policy.map(|(cell, prior)| Edge { cell, prior, due: prior, child: None });
        let (value, edges) = (first_value.unwrap_or(0.5), edges.collect());
        Box::new(Self { first_value, value, draw: 0.0, is_settled: false, visits: 1.0, edges })
    }

    pub(super) fn from_opinion(Opinion { value, draw, policy }: Opinion) -> Box<Self> {
        let mut node = Self::new(Some(value), policy.into_iter());
        node.draw = draw;
        node
    }

    /// By the position's verdict. If that is open, it can only `ask` the teacher.
    pub(super) fn new_or_ask(
        position: &mut Position,
        ask: &mut impl FnMut(&Position, &CellSet),
    ) -> Option<Box<Self>> {
        let (value, cell) = match Verdict::of(position) {
            Verdict::Open(moves) => {
                ask(position, &moves);
                return None;
            }
            Verdict::Forced(blocks) => {
                let prior = 1.0 / blocks.len() as f32;
                return Some(Self::new(None, blocks.iter().map(|cell| (cell, prior))));
            }
            Verdict::Won(cell) => (1.0, Some(cell)),
            Verdict::Lost => (0.0, None),
            Verdict::Drawn => (0.5, None),
        };
        let mut node = Self::new(Some(value), cell.map(|cell| (cell, 1.0)).into_iter());
        node.is_settled = true;
        Some(node)
    }

    pub(super) fn priors(&self) -> impl ExactSizeIterator<Item = (Cell, f32)> {
        self.edges.iter().map(|edge| (edge.cell, edge.prior))
    }

    pub(super) fn is_visited(&self, edge: usize) -> bool {
        self.edges[edge].child.is_some()
    }

    /// Adds one leaf below this unsettled node, by way of edge `first` if that is given. Where the
    /// teacher is needed it calls `ask`, and returns the path to [`answer`](Self::answer) at.
    pub(super) fn visit(
        &mut self,
        first: Option<usize>,
        position: &mut Position,
        ask: &mut impl FnMut(&Position, &CellSet),
    ) -> Option<Path> {
        let index = first.unwrap_or_else(|| self.most_due());
        let edge = &mut self.edges[index];
        position.make(edge.cell);
        if edge.child.is_none() {
            edge.child = Self::new_or_ask(position, ask);
        }
        let mut path = match &mut edge.child {
            None => Some(Path::new()),
            Some(child) if child.is_settled => None,
            Some(child) => child.visit(None, position, ask),
        };
        position.undo();
        match &mut path {
            Some(path) => path.push(index),
            None => self.back_up(),
        }
        path
    }

    pub(super) fn answer(&mut self, path: &[usize], opinion: Opinion) {
        let (&index, rest) = path.split_last().expect("a path ends at an edge with no child");
        match &mut self.edges[index].child {
            Some(child) => child.answer(rest, opinion),
            leaf => *leaf = Some(Self::from_opinion(opinion)),
        }
        self.back_up();
    }

    fn most_due(&self) -> usize {
        let open = self.edges.iter().enumerate().filter(|(_, edge)| !edge.is_settled());
        let arrears = open.map(|(index, edge)| (index, edge.due - edge.visits() / self.visits));
        arrears.max_by(|a, b| a.1.total_cmp(&b.1)).expect("an unsettled node has such an edge").0
    }

    fn back_up(&mut self) {
        self.visits = 1.0 + self.edges.iter().map(Edge::visits).sum::<f32>();
        let settled = || self.edges.iter().filter(|edge| edge.is_settled());
        let best_settled = settled().filter_map(Edge::value).fold(0.0, f32::max);
        if best_settled == 1.0 || settled().count() == self.edges.len() {
            (self.value, self.is_settled) = (best_settled, true);
            return;
        }
        let stand_in = self.unvisited_value();
        let value = |edge: &Edge| edge.value().unwrap_or(stand_in);
        let (mut total, mut total_due, mut value_sum) = (0.0, 0.0, 0.0);
        for edge in &mut self.edges {
            let logit = edge.logit(value(edge));
            edge.due = (logit / VISIT_TEMPERATURE).exp();
            total_due += edge.due;
            let odds = logit.exp();
            (total, value_sum) = (total + odds, value_sum + odds * value(edge));
        }
        self.edges.iter_mut().for_each(|edge| edge.due /= total_due);
        self.value = self.with_first_value(value_sum / total).clamp(0.0, 1.0);
    }

    /// What a move that has not been visited is taken to be worth.
    fn unvisited_value(&self) -> f32 {
        let visited = self.edges.iter().filter_map(|edge| Some((edge.prior, edge.value()?)));
        let (total, sum) = visited
            .fold((0.0, 0.0), |(total, sum), (prior, value)| (total + prior, sum + prior * value));
        if total > 0.0 { self.with_first_value(sum / total) } else { self.value }
    }

    /// The teacher's own value counts as one visit.
    fn with_first_value(&self, searched: f32) -> f32 {
        searched + (self.first_value.unwrap_or(searched) - searched) / self.visits
    }

    /// The teacher's policy, improved by the search.
    pub(super) fn policy(&self) -> Policy {
        let stand_in = self.unvisited_value();
        let odds = |edge: &Edge| edge.logit(edge.value().unwrap_or(stand_in)).exp();
        let total: f32 = self.edges.iter().map(odds).sum();
        self.edges.iter().map(|edge| (edge.cell, odds(edge) / total)).collect()
    }

    /// The edge to play. A settled node keeps its value by it.
    pub(super) fn best(&self) -> Option<usize> {
        let rank = |edge: &Edge| match edge.value() {
            Some(value) if !self.is_settled || edge.is_settled() && value == self.value => {
                edge.logit(value)
            }
            _ => f32::MIN,
        };
        (0..self.edges.len()).max_by(|&a, &b| rank(&self.edges[a]).total_cmp(&rank(&self.edges[b])))
    }

    /// An edge's move, and what has been searched after it.
    pub(super) fn follow(mut self, edge: usize) -> (Cell, Option<Box<Self>>) {
        let Edge { cell, child, .. } = self.edges.swap_remove(edge);
        (cell, child)
    }
}
