//! Iterative deepening: searches of the root at growing depth, until a limit or a verdict.

use super::bounds::Window;
use super::clock::Stakes;
use super::root_moves::RootMove;
use super::team::Team;
use super::{Line, Observer, Report};
use crate::eval::Score;
use crate::game::Situation;
use crate::position::Threat;

/// Below the depth that a table entry can hold.
const MAX_DEPTH: u32 = 60;
/// Shallower scores jump about too much for a narrow window.
const MIN_ASPIRATION_DEPTH: u32 = 5;
/// How many iterations look for a shorter win, or a longer defence, once the result is known.
const ITERATIONS_AFTER_VERDICT: u32 = 3;

impl Team<'_, '_> {
    pub(super) fn deepen(&mut self, observer: Observer) -> Report {
        let task = self.lead.shared.task;
        let mut moves = self.lead.root_moves();
        if self.lead.position.own_threats().cells(Threat::Five).contains(moves[0].pick.cell) {
            moves.iter_mut().for_each(|root| (root.score, root.depth) = (Score::win_in(1), 1));
            let report = self.report(&moves);
            observer(&report);
            return report;
        }

        let line_count = task.lines.clamp(1, moves.len());
        let (mut instability, mut iterations_decided) = (0.0, 0);
        for depth in 1..=task.max_depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH)) {
            let (cell_before, score_before) = (moves[0].pick.cell, moves[0].score);
            // Multi-PV: each line is the best of the moves that are left.
            for first in 0..line_count {
                self.find_best(&mut moves[first..], depth);
            }
            if task.mode.analyses() && moves.iter().all(|root| root.score.is_loss()) {
                let others = self.lead.other_root_moves(&moves);
                let count = others.len();
                moves.splice(..0, others);
                (0..line_count.min(count))
                    .for_each(|first| self.find_best(&mut moves[first..], depth));
            }
            moves[..line_count].sort_by_key(|root| (root.depth == 0, -root.score));
            if self.lead.shared.is_stopped() {
                // A move that is in front only because the best one fell was no better than that.
                if moves[0].depth + 1 < depth && moves[0].score.is_open() {
                    moves[0].score = score_before;
                }
                break;
            }
            observer(&self.report(&moves));

            let fall = f64::from((score_before.0 - moves[0].score.0).clamp(0, 100)) / 100.0;
            let has_changed = moves[0].pick.cell != cell_before;
            instability = 0.6 * instability + 0.83 * fall + 1.26 * f64::from(has_changed);
            let is_decided = moves[..line_count].iter().all(|root| root.score.is_decisive());
            iterations_decided = if is_decided { iterations_decided + 1 } else { 0 };
            let is_forced =
                !moves[0].score.is_loss() && moves[1..].iter().all(|m| m.score.is_loss());
            let (clock, stakes) = (&task.time_manager, self.stakes(&moves, instability));
            if iterations_decided > ITERATIONS_AFTER_VERDICT
                || (is_forced || moves.len() == 1) && !task.mode.analyses()
                || self.manages_time && !clock.allows_iteration(clock.elapsed(), stakes)
            {
                break;
            }
        }
        self.report(&moves)
    }

    fn stakes(&self, moves: &[RootMove], instability: f64) -> Stakes {
        let area = self.lead.shared.task.situation.board.size().area();
        let nodes: u64 = moves.iter().map(|root| root.nodes).sum();
        Stakes {
            stones: area - self.lead.position.empty_cells().len(),
            score: moves[0].score,
            instability,
            best_effort: moves[0].nodes as f64 / nodes.max(1) as f64,
        }
    }

    /// Aspiration windows: brings the best of `moves` to the front, through windows that widen
    /// around its last score.
    fn find_best(&mut self, moves: &mut [RootMove], depth: u32) {
        if moves[0].score.is_win() {
            // The win stands, even where a deeper search would prune it. Only a faster one counts.
            self.search_root(moves, Window { alpha: moves[0].score, ..Window::FULL }, depth);
            moves[0].depth = depth;
            return;
        }
        let mut margin = self.lead.params.aspiration_margin;
        let mut window = Window::FULL;
        if depth >= MIN_ASPIRATION_DEPTH && self.lead.mode.prunes() {
            let expected = moves[0].score;
            window = Window { alpha: below(expected, margin), beta: -below(-expected, margin) };
        }
        while !self.lead.shared.is_stopped() {
            let score = self.search_root(moves, window, depth);
            margin *= 2;
            if score <= window.alpha {
                window.alpha = below(score, margin);
            } else if score >= window.beta {
                window.beta = -below(-score, margin);
            } else {
                break;
            }
        }
    }

    fn report(&mut self, moves: &[RootMove]) -> Report {
        let task = self.lead.shared.task;
        // A move that failed high, or that stands in for one that fell, has no line yet.
        let is_stopped = self.lead.shared.is_stopped();
        let least_plies = |root: &RootMove| match root.line.len() {
            1 if is_stopped => root.depth.max(2) as usize,
            _ => 0,
        };
        let shown = moves.iter().take(task.lines.max(1)).enumerate();
        let lines =
            shown.filter(|(rank, root)| *rank == 0 || root.depth > 0).map(|(_, root)| Line {
                moves: self.lead.completed(&root.line, root.score, least_plies(root)),
                score: within_reach(root.score.nudged(-root.noise), task.situation),
                depth: root.depth,
            });
        let lines = lines.collect();
        let points_where = |holds: fn(Score) -> bool| {
            moves
                .iter()
                .filter(|root| holds(root.score))
                .map(|root| root.pick.cell.point())
                .collect()
        };
        Report {
            lines,
            lost: points_where(Score::is_loss),
            hopeless: points_where(Score::is_hopeless),
            deepest_ply: self.lead.deepest_ply,
            nodes: self.lead.shared.nodes() + self.lead.unpublished_nodes(),
            elapsed: task.time_manager.elapsed(),
        }
    }
}

/// A side without room for a five is not ahead, whatever the evaluation makes of a crowded board.
fn within_reach(score: Score, situation: &Situation) -> Score {
    let leader = if score > Score::DRAW { situation.to_move } else { !situation.to_move };
    if score.is_open() && !situation.has_room(leader) { Score::DRAW } else { score }
}

/// The lower end of a window that reaches `margin` below `score`, or all the way once that is wide.
fn below(score: Score, margin: i32) -> Score {
    if !score.is_open() || margin > 1000 { Window::FULL.alpha } else { score - margin }
}
