//! Completes a line: a forced one out to its five, and one that a stop has cut short.

use super::fours::FourSearch;
use super::picker::Picker;
use super::worker::Worker;
use crate::eval::Score;
use crate::game::Point;
use crate::position::{Cell, Threat};

/// A stopped search may spend about a millisecond on finding a win by fours again.
const GRACE_NODES: u64 = 2000;

impl Worker<'_> {
    /// `line` as points. If `score` is a forced result, as much of the rest follows as is known.
    /// Otherwise the expected moves follow, up to `plies` in all.
    pub(super) fn completed(&mut self, line: &[Cell], score: Score, plies: usize) -> Vec<Point> {
        let mut points = Vec::new();
        self.grace_nodes = GRACE_NODES;
        self.follow(line, score, plies, &mut points);
        self.grace_nodes = 0;
        points
    }

    /// `score` is for the side to move.
    fn follow(&mut self, line: &[Cell], score: Score, plies: usize, points: &mut Vec<Point>) {
        let (cell, rest) = match line.split_first() {
            Some((&cell, rest)) => (Some(cell), rest),
            None if score.is_loss() => (self.losing_move(), line),
            None if score.is_win() => (self.forced_move_or(Self::winning_move), line),
            None if points.len() < plies => (self.forced_move_or(Self::expected_move), line),
            None => return,
        };
        let Some(cell) = cell else { return };
        points.push(cell.point());
        if self.position.combo(cell, self.position.to_move()).threat() != Threat::Five {
            self.after(cell, |worker| worker.follow(rest, -score, plies, points));
        }
    }

    fn forced_move_or(&mut self, choose: fn(&mut Self) -> Option<Cell>) -> Option<Cell> {
        match self.position.static_win() {
            Some(win) => Some(win.cell),
            None if self.position.opposing_threats().has(Threat::Five) => self.position.blocks()[0],
            None => choose(self),
        }
    }

    /// The table's move, or else the policy's first.
    fn expected_move(&mut self) -> Option<Cell> {
        let known = self.shared.table.probe(self.position.key()).and_then(|entry| entry.best);
        let mut picker = Picker::new(self, known, None);
        let pick = picker.next(self);
        picker.finish(self);
        pick.map(|pick| pick.cell)
    }

    fn winning_move(&mut self) -> Option<Cell> {
        let by_fours =
            self.win_by_fours(self.shared.task.longest_win_seen, None).map(|win| win.cell);
        by_fours.or_else(|| {
            let entry = self.shared.table.probe(self.position.key())?;
            let is_legal =
                |&cell: &Cell| self.position.is_empty(cell) && !self.position.is_banned(cell);
            entry.best.filter(|_| entry.score.is_win()).filter(is_legal)
        })
    }

    /// A natural try: a real block if there is one, or else the point of the worst threat.
    fn losing_move(&mut self) -> Option<Cell> {
        let opposing = self.position.opposing_threats();
        let threats = [Threat::Five, Threat::OpenFour, Threat::FourThree];
        let threat = threats.into_iter().find(|&threat| opposing.has(threat))?;
        let (points, empty) = (*opposing.cells(threat), *self.position.empty_cells());
        let block = if threat == Threat::Five { self.position.blocks()[0] } else { None };
        let mut tries = block.into_iter().chain(points.iter()).chain(empty.iter());
        tries.find(|&cell| !self.position.is_banned(cell))
    }
}
