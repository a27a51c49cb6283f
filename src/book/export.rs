//! A part of the book as a record.

use std::collections::HashSet;

use anyhow::Result;

use super::{Book, BookMove, Value};
use crate::game::{Point, Rule, Situation};
use crate::record::{NodeId, Record};

impl Book {
    /// Adds below the end of `line` all that the book has from there. A position that several
    /// orders of moves reach is continued from only one, and twins are one move.
    pub(crate) fn export(&self, mut line: Record) -> Result<Record> {
        let (top, game) = (line.last_node(), line.game()?);
        let mut seen = HashSet::new();
        let mut waiting = vec![(top, game.situation().clone())];
        while let Some((node, situation)) = waiting.pop() {
            let (notes, first_child) = (self.notes(&situation), waiting.len());
            if !notes.comment.is_empty() || !notes.labels.is_empty() {
                let kept = line.tree.notes_mut(node);
                kept.labels = notes.labels;
                if kept.comment != notes.comment {
                    kept.add_comment(&notes.comment);
                }
            }
            for known in self.distinct_moves(&situation) {
                let child = line.tree.add(node, Some(known.point));
                add_label(&mut line, node, &known, situation.rule);
                if seen.insert(known.key) {
                    let mut after = situation.clone();
                    after.place(known.point);
                    waiting.push((child, after));
                }
            }
            // The best move first, so that it is the one that is continued.
            waiting[first_child..].reverse();
        }
        Ok(line)
    }

    /// The [`moves`](Self::moves), with one for each set of twins.
    pub(crate) fn distinct_moves(&self, situation: &Situation) -> Vec<BookMove> {
        let mut moves = self.moves(situation);
        let mut seen = HashSet::new();
        moves.retain(|known| seen.insert(known.key.clone()));
        moves
    }

    /// `first`, and then the book's best moves for as long as it has any.
    pub(crate) fn line(&self, situation: &Situation, first: Point) -> Vec<Point> {
        let (mut situation, mut line) = (situation.clone(), Vec::new());
        let mut next = Some(first);
        while let Some(point) = next {
            let is_five =
                situation.rule.winning_row(&situation.board, point, situation.to_move).is_some();
            situation.place(point);
            line.push(point);
            if is_five {
                break;
            }
            // A searched move before an expected one, and of those the one from the deepest search.
            let rank = |(_, value): &(_, Value)| {
                (!value.is_firm(), if value.is_firm() { 0 } else { !value.depth })
            };
            next = self.valued_moves(&situation).min_by_key(rank).map(|(known, _)| known.point);
        }
        line
    }
}

/// The move's value, unless its point has a label of its own.
fn add_label(record: &mut Record, node: NodeId, known: &BookMove, rule: Rule) {
    let Some(label) = known.value.and_then(|value| value.label(rule)) else { return };
    let labels = &mut record.tree.notes_mut(node).labels;
    if labels.get(known.point).is_none() {
        labels.set(known.point, label);
    }
}
