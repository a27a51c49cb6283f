//! Analysis that starts from what a book knows.

use std::collections::HashSet;

use super::analysis::{analysis_of, later_twins};
use super::{Engine, Interrupt, Limits, Line, Report, Request, Score};
use crate::book::{Basis, Book, BookMove, Value};
use crate::game::{Game, Point, Situation};

/// A book's own estimates and proofs for one position. Imported marks are not among them.
#[derive(Default)]
pub(crate) struct Known {
    /// The best first, with one for each set of twins.
    lines: Vec<Line>,
    /// The position's, where no move is better than the first line.
    value: Option<Value>,
}

impl Known {
    pub(crate) fn of(book: &Book, situation: &Situation) -> Self {
        let is_own = |value: &Value| matches!(value.basis, Basis::Estimate | Basis::Proof);
        let mut seen = HashSet::new();
        let mut moves = book.firm_moves(situation);
        moves.retain(|(known, value)| is_own(value) && seen.insert(known.key.clone()));
        let line = |(known, Value { score, depth, .. }): (BookMove, _)| Line {
            moves: book.line(situation, known.point),
            score,
            depth,
        };
        Self {
            lines: moves.into_iter().map(line).collect(),
            value: book.value(situation).filter(is_own),
        }
    }

    pub(crate) fn proofs(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.score.is_decisive())
    }

    /// The best lines of at least `depth`, if the position itself was searched so deep or is proved.
    /// With no `depth`, only proofs will do.
    pub(crate) fn answer(&self, depth: Option<u32>) -> Vec<Line> {
        let is_deep = |score: Score, had| score.is_decisive() || depth.is_some_and(|it| had >= it);
        let is_settled = self.value.is_some_and(|value| is_deep(value.score, value.depth));
        let deep = self.lines.iter().filter(|line| is_settled && is_deep(line.score, line.depth));
        let lines: Vec<_> = deep.cloned().collect();
        // A bound from shallower moves may have lifted it above every deep one.
        let is_best = |line: &Line| {
            self.value.is_some_and(|value| Value::searched(line.score, line.depth).matches(value))
        };
        if lines.first().is_some_and(is_best) { lines } else { Vec::new() }
    }

    /// The best `count` of the known and the `found` lines. Of two for one move, the better founded.
    pub(crate) fn merged(&self, found: &[Line], situation: &Situation, count: usize) -> Vec<Line> {
        let value = |line: &Line| Value::searched(line.score, line.depth);
        let mut lines = self.lines.clone();
        // Where the best move loses, so do all.
        lines.retain(|line| {
            line.score.is_loss() || !found.first().is_some_and(|it| it.score.is_loss())
        });
        for line in found {
            let twins = situation.twins(line.moves[0]);
            let is_same = |known: &&mut Line| {
                known.moves[0] == line.moves[0] || twins.contains(&known.moves[0])
            };
            match lines.iter_mut().find(is_same) {
                Some(known) if value(line).replaces(value(known)) => *known = line.clone(),
                Some(_) => {}
                None => lines.push(line.clone()),
            }
        }
        // The deepest search of the position has already passed over the moves with shallower lines.
        let depths =
            found.first().map(|line| line.depth).into_iter().chain(self.value.map(|it| it.depth));
        let deepest = depths.max().unwrap_or(0).saturating_sub(1);
        let is_current = |line: &Line| line.depth >= deepest || line.score.is_decisive();
        let top = lines
            .iter()
            .filter(|line| is_current(line) && !line.score.is_loss())
            .map(|line| line.score)
            .max();
        lines.sort_by_key(|line| {
            let is_stale = !is_current(line) && top.is_some_and(|top| line.score >= top);
            (line.score.is_loss(), is_stale, -line.score)
        });
        lines.truncate(count);
        lines
    }

    /// The moves that need no search, since they are proved to lose. None, if all do.
    pub(crate) fn refuted(&self, situation: &Situation) -> Vec<Point> {
        let lost = self.lines.iter().filter(|line| line.score.is_loss()).map(|line| line.moves[0]);
        let lost: Vec<_> =
            lost.flat_map(|point| situation.twins(point).into_iter().chain([point])).collect();
        if situation.legal_points().all(|point| lost.contains(&point)) { Vec::new() } else { lost }
    }
}

impl Engine {
    /// The report of an analysis that `known` makes needless, since it has all the lines to the depth
    /// of `limits`, or as proofs.
    pub(crate) fn known_analysis(
        &mut self,
        known: &Known,
        game: &Game,
        count: usize,
        limits: Limits,
    ) -> Option<Report> {
        let mut lines = known.answer(limits.depth);
        let first = lines.first()?.moves[0];
        if lines.len() < count {
            // A position with few moves worth a search never has more lines.
            let glance = analysis_of(game, Limits::default().depth(1), &Interrupt::default());
            let excluded = &later_twins(game.situation());
            let report = self.think(&Request { lines: count, excluded, ..glance }, &mut |_| {})?;
            if lines.len() < report.lines.len() {
                return None;
            }
        }
        lines.truncate(count);
        Some(Report { lines, ..Report::unsearched(first) })
    }
}
