//! Adding records, libraries and other books.

use anyhow::Result;

use super::backup::Change;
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
                let change = self.offer(situation, Value::imported(!is_lost_after, 0));
                self.back_up(change.into_iter().collect());
                situation.lift(point);
            }
        }
        self.add_notes(situation, notes).into()
    }

    /// Adds all of `other`. Of two values the better founded stays, and texts are joined.
    pub(crate) fn add_book(&mut self, other: Self) {
        self.add_entries(other.entries);
    }

    /// Only their wins and losses are backed up: their estimates already were, where they came from.
    pub(super) fn add_entries(&mut self, entries: impl IntoIterator<Item = (Key, Entry)>) {
        let (was_empty, mut decided) = (self.entries.is_empty(), Vec::new());
        for (key, entry) in entries {
            let value = |book: &Self| book.entries.get(&key).and_then(Entry::value);
            let before = value(self);
            self.add_entry(key.clone(), entry);
            if !was_empty && value(self).is_some_and(|now| now.is_final() && Some(now) != before) {
                decided.push((key, before));
            }
        }
        for (key, before) in decided {
            self.back_up(Vec::from_iter(
                key.situation().map(|situation| Change { situation, before }),
            ));
        }
    }

    fn add_entry(&mut self, key: Key, new: Entry) {
        if !self.entries.contains_key(&key) {
            self.edit(key, |entry| *entry = new);
            return;
        }
        self.add_text(key.clone(), Text::of(&new));
        self.edit(key, |entry| {
            let old = entry.value();
            if let Some(value) =
                new.value().filter(|&it| Some(it) != old && old.is_none_or(|old| it.replaces(old)))
            {
                entry.set_value(value);
                // Not through our scale, which is narrower.
                if !value.is_final() {
                    entry.score = new.score;
                }
            }
            // There is room for one label. A bar comes first, then a mark that needs it.
            let labelled = Entry { label: new.label, ..entry.clone() };
            if new.is_barred()
                || new.has_own_label()
                    && !entry.has_own_label()
                    && labelled.value() == entry.value()
            {
                *entry = labelled;
            }
        });
    }
}
