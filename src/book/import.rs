//! Adding records, libraries and other books.

use anyhow::Result;

use super::entry::NO_LABEL;
use super::text::Text;
use super::{Book, Entry, Key, Value};
use crate::game::Situation;
use crate::record::{NodeId, Notes, Record, Step};

impl Book {
    /// Adds every position of `record`, with its comment and labels. The labels `a` and `W` mark a
    /// move as winning, and `c` and `L` as losing, if `has_marks`. Returns how many texts were cut.
    pub(crate) fn add_record(&mut self, record: &Record, has_marks: bool) -> Result<usize> {
        let (tree, rule) = (&record.tree, record.game()?.rule());
        let mut situation = record.start(rule)?;
        let mut cut = self.add_node(&mut situation, tree.notes(NodeId::ROOT), has_marks);
        for step in tree.tour(NodeId::ROOT) {
            let (Step::Enter(node) | Step::Leave(node)) = step;
            match (step, tree.move_at(node)) {
                (_, None) => situation.to_move = !situation.to_move,
                (Step::Enter(_), Some(point)) => situation.place(point),
                (Step::Leave(_), Some(point)) => situation.lift(point),
            }
            if step == Step::Enter(node) {
                cut += self.add_node(&mut situation, tree.notes(node), has_marks);
            }
        }
        Ok(cut)
    }

    fn add_node(&mut self, situation: &mut Situation, notes: &Notes, has_marks: bool) -> usize {
        for (point, label) in notes.labels.iter().filter(|_| has_marks) {
            let is_lost_after = match label.as_str() {
                "a" | "W" => true,
                "c" | "L" => false,
                _ => continue,
            };
            if situation.board.check_empty(point).is_ok() {
                situation.place(point);
                self.offer(situation, Value::imported(!is_lost_after, 0));
                situation.lift(point);
            }
        }
        self.add_notes(situation, notes).into()
    }

    /// Adds all of `other`. Of two values the better founded stays, and texts are joined.
    pub(crate) fn add_book(&mut self, other: Self) {
        other.entries.into_iter().for_each(|(key, entry)| self.add_entry(key, entry));
    }

    pub(super) fn add_entry(&mut self, key: Key, new: Entry) {
        if !self.entries.contains_key(&key) {
            self.edit(key, |entry| *entry = new);
            return;
        }
        self.add_text(key.clone(), Text::of(&new));
        self.edit(key, |entry| {
            let is_unlabelled = |entry: &Entry| matches!(entry.label, 0 | NO_LABEL);
            let is_better = |value: &Value| entry.value().is_none_or(|old| value.replaces(old));
            let better = new.value().filter(is_better);
            if let Some(value) = better.filter(|&value| Some(value) != entry.value()) {
                entry.set_value(value);
                (entry.score, entry.depth_and_bound) = (new.score, new.depth_and_bound);
            }
            if is_unlabelled(entry)
                && !is_unlabelled(&new)
                && !new.value().is_some_and(Value::is_final)
            {
                entry.label = new.label;
            }
        });
    }
}
