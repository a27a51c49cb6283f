//! The alpha-beta recursion. Scores are fail-soft, and count a forced result's plies from the root.
//!
//! A loss is claimed only where every move near a stone was tried, and in analysis every move.
//! Where the search gives up before that, the score is merely hopeless.

use super::agenda::Agenda;
use super::bounds::{Depth, Expect, Window};
use super::picker::Pick;
use super::selectivity::Singularity;
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Worker};
use crate::eval::{Doubt, Score};
use crate::position::{Cell, Threat};

/// A node with a choice of moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: Depth,
    pub(super) expect: Expect,
    /// With its score counted from the root.
    pub(super) entry: Option<Entry>,
    /// Whether the estimate is above that of the mover's turn before.
    pub(super) is_improving: bool,
    /// Whether the opponent could make an open four.
    pub(super) is_threatened: bool,
    pub(super) doubt: Doubt,
}

impl Node {
    pub(super) fn table_move(&self) -> Option<Cell> {
        self.entry?.best
    }
}

/// The best that a node's moves gave.
pub(super) struct Outcome {
    pub(super) score: Score,
    /// `None` where no move rose above alpha.
    best: Option<Cell>,
}

impl Worker<'_> {
    pub(super) fn search(&mut self, window: Window, depth: Depth, expect: Expect) -> Score {
        let ply = self.position.ply();
        if expect == Expect::Exact {
            self.frames[ply].line.clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if let Some(win) = self.position.static_win()
            && win.plies <= self.shared.task.manner.sight
        {
            return Score::win_in(ply + win.plies);
        }
        if self.position.is_full() {
            Score::DRAW
        } else if ply == MAX_PLY {
            self.estimate().0
        } else if self.position.opposing_threats().has(Threat::Five) {
            self.search_blocks(window, depth, expect)
        } else if depth <= Depth::ZERO {
            let (estimate, _) = self.estimate();
            if estimate >= window.beta { estimate } else { self.fours_or(estimate) }
        } else {
            self.search_choice(window, depth, expect)
        }
    }

    /// A forced block costs no depth.
    fn search_blocks(&mut self, mut window: Window, depth: Depth, expect: Expect) -> Score {
        let ply = self.position.ply();
        self.frames[ply].estimate = None;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.blocks().into_iter().flatten() {
            let score = self.search_move(block, window, depth, expect.of_first_child());
            best = best.max(score);
            if score > window.alpha && expect == Expect::Exact {
                self.extend_line(block);
            }
            if score >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(score);
        }
        best
    }

    /// The score of a win by fours if there is one, or else `estimate`.
    pub(super) fn fours_or(&mut self, estimate: Score) -> Score {
        let win = self.win_by_fours(self.shared.task.manner.sight, None);
        win.map_or(estimate, |win| Score::win_in(self.position.ply() + win.plies))
    }

    fn search_choice(&mut self, window: Window, depth: Depth, expect: Expect) -> Score {
        let ply = self.position.ply();
        // No five is at hand, so the game lasts three more plies at least.
        if window.alpha >= Score::win_in(ply + 3) {
            return Score::win_in(ply + 3);
        }
        if window.beta <= Score::loss_in(ply + 4) {
            return Score::loss_in(ply + 4);
        }

        let key = self.position.key();
        let entry = self.shared.table.probe(key);
        let entry =
            entry.map(|entry| Entry { score: entry.score.seen_later(-(ply as i32)), ..entry });
        if let Some(entry) = entry
            && expect != Expect::Exact
            && (entry.depth >= depth || entry.is_proof())
            && entry.settles(window)
        {
            return entry.score;
        }

        let is_threatened = self.position.opposing_threats().has(Threat::OpenFour);
        let mut node = Node {
            window,
            depth,
            expect,
            entry,
            is_improving: false,
            is_threatened,
            doubt: Doubt::default(),
        };
        if self.is_selective()
            && let Some(score) = self.prune_node(&mut node)
        {
            return score;
        }

        let Outcome { score, best } = self.search_moves(node, None);
        // Pruning may have hidden what an earlier search proved.
        if let Some(proof) = entry.filter(Entry::is_proof).filter(|_| !score.is_decisive()) {
            self.frames[ply].line.clear();
            return proof.score;
        }
        if !self.is_aborted() {
            let bound = match best {
                _ if score >= window.beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            let entry = Entry { score, bound, depth: node.depth, best };
            self.learn_error(entry);
            self.shared.table.store(key, Entry { score: score.seen_later(ply as i32), ..entry });
        }
        score
    }

    /// A bound tells of an error only if the estimate lies beyond it.
    fn learn_error(&mut self, entry: Entry) {
        let Some(estimate) = self.frames[self.position.ply()].estimate else { return };
        if entry.score.is_open() && entry.settles(Window::above(estimate)) {
            self.corrections.learn(&self.position, entry.score.0 - estimate.0, entry.depth);
        }
    }

    /// Searches the node's moves, but for the `excluded` one.
    pub(super) fn search_moves(&mut self, mut node: Node, excluded: Option<Cell>) -> Outcome {
        let mut agenda = Agenda::new(self, &node, excluded);
        let mut outcome = Outcome { score: -Score::INFINITE, best: None };
        let mut tried = Tried::default();

        while let Some(item @ (pick, rank)) = agenda.next(self, &node, outcome.score) {
            let mut depth = self.child_depth(&node, pick.cell);
            if self.is_selective() && Some(pick.cell) == node.table_move() {
                match self.singularity(&node, pick.cell) {
                    Singularity::Extend(extension) => depth = depth + extension,
                    Singularity::ManyRefute(score) => {
                        outcome.score = score;
                        break;
                    }
                }
            }

            let (busy, key) = (self.busy_list(&node, item), self.position.key_after(pick.cell));
            busy.inspect(|busy| busy.enter(key));
            let score = self.search_pick(&node, pick, rank, depth);
            busy.inspect(|busy| busy.leave(key));
            if self.is_aborted() {
                break;
            }
            outcome.score = outcome.score.max(score);
            if score > node.window.alpha {
                outcome.best = Some(pick.cell);
                if node.expect == Expect::Exact {
                    self.extend_line(pick.cell);
                }
                if score >= node.window.beta {
                    self.remember_refutation(pick.cell, &tried, node.depth);
                    break;
                }
                node.window.alpha = score;
                node.depth = self.depth_after_improvement(&node);
            }
            tried.push(pick.cell);
        }
        Outcome { score: agenda.finish(self, outcome.score), ..outcome }
    }

    /// Searches the move that comes after `tried` others: first cheaply, then as well as it earns.
    pub(super) fn search_pick(
        &mut self,
        node: &Node,
        pick: Pick,
        tried: usize,
        depth: Depth,
    ) -> Score {
        let Node { window, expect, .. } = *node;
        if tried == 0 {
            return self.search_move(pick.cell, window, depth, expect.of_first_child());
        }
        let reduction =
            if self.is_selective() { self.reduction(node, pick, tried) } else { Depth::ZERO };
        let reduced = (depth - reduction).max(depth.min(Depth::PLY));
        let scout = -Window::above(window.alpha);
        self.prefetch(pick.cell, depth);
        self.after(pick.cell, |worker| {
            let mut score = -worker.search(scout, reduced, Expect::FailHigh);
            if score > window.alpha && reduced < depth && !score.is_win() {
                score = -worker.search(scout, depth, Expect::FailLow);
            }
            if score > window.alpha && expect == Expect::Exact {
                score = -worker.search(-window, depth, Expect::Exact);
            }
            score
        })
    }

    /// The score of `cell` within `window`. `depth` and `expect` are the child's.
    fn search_move(&mut self, cell: Cell, window: Window, depth: Depth, expect: Expect) -> Score {
        self.prefetch(cell, depth);
        -self.after(cell, |worker| worker.search(-window, depth, expect))
    }

    fn prefetch(&self, cell: Cell, child_depth: Depth) {
        if child_depth > Depth::ZERO {
            self.shared.table.prefetch(self.position.key_after(cell));
        }
    }

    fn remember_refutation(&mut self, cell: Cell, failed: &Tried, depth: Depth) {
        let (colour, amount) = (self.position.to_move(), depth.times(150));
        self.frames[self.position.ply()].killer = Some(cell);
        self.history.set_counter(&self.position, cell);
        self.history.reward(colour, cell, amount);
        for &cell in failed.first.iter().take(failed.count) {
            self.history.reward(colour, cell, -amount);
        }
    }

    pub(super) fn is_selective(&self) -> bool {
        self.shared.task.manner.breadth.is_none()
    }
}

/// The moves of a node that have been searched without a cut-off.
#[derive(Default)]
struct Tried {
    first: [Cell; 16],
    count: usize,
}

impl Tried {
    fn push(&mut self, cell: Cell) {
        if let Some(slot) = self.first.get_mut(self.count) {
            *slot = cell;
        }
        self.count += 1;
    }
}
