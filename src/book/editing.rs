//! Entries as Yixin-Board shows and edits them: with the file's own numbers, and with no backing up.

use std::collections::HashSet;

use super::entry::NO_LABEL;
use super::text::Text;
use super::{Book, Entry, Key};
use crate::game::{Point, Rule, Situation, Size};

/// An entry's fields, as the file has them.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) label: Option<u8>,
    pub(crate) score: i16,
    pub(crate) depth: i16,
    pub(crate) bound: i16,
    /// For a result: the plies after the move through the five, if they are known.
    pub(crate) plies: Option<u32>,
    /// From 0 to 1, for the side that has just moved, where the score is exact.
    pub(crate) chance: Option<f64>,
    pub(crate) comment: String,
}

/// New values. `None` leaves a field as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Correction {
    pub(crate) label: Option<Option<u8>>,
    pub(crate) score: Option<i16>,
    pub(crate) depth: Option<i16>,
}

const EXACT: i16 = 3;

impl Card {
    fn of(key: &Key, entry: &Entry) -> Self {
        let bound = entry.depth_and_bound & 3;
        let rule = key.board().map_or(Rule::Freestyle, |(rule, _)| rule);
        let chance = entry.value().filter(|_| bound == EXACT).map(|it| (-it.score).win_rate(rule));
        Self {
            label: Some(entry.label).filter(|&label| !matches!(label, 0 | NO_LABEL)),
            score: entry.score,
            depth: entry.depth_and_bound >> 2,
            bound,
            plies: entry.plies_to_end(),
            chance,
            comment: Text::of(entry).comment,
        }
    }

    /// `w` or `l` where the side that has just moved wins or loses.
    pub(crate) fn result(&self) -> Option<u8> {
        self.label.map(|label| label.to_ascii_lowercase()).filter(|label| b"wl".contains(label))
    }
}

impl Book {
    pub(crate) fn card(&self, key: &Key) -> Option<Card> {
        self.entries.get(key).map(|entry| Card::of(key, entry))
    }

    /// Of every position that Quinta can play, or of those of one rule and board.
    pub(crate) fn cards(
        &self,
        board: Option<(Rule, Size)>,
    ) -> impl Iterator<Item = (Situation, Card)> {
        let wanted = self
            .entries
            .iter()
            .filter(move |(key, _)| board.is_none_or(|it| key.board() == Some(it)));
        wanted.filter_map(|(key, entry)| Some((key.situation()?, Card::of(key, entry))))
    }

    pub(crate) fn add_position(&mut self, key: Key) {
        self.edit(key, |_| {});
    }

    /// Adds the position if it is new. A new score or depth counts as exact.
    pub(crate) fn correct(&mut self, key: Key, Correction { label, score, depth }: Correction) {
        self.overruled.insert(key.clone());
        self.edit(key, |entry| {
            entry.label = label.map_or(entry.label, |label| label.unwrap_or(NO_LABEL));
            if score.is_some() || depth.is_some() {
                let depth = depth.unwrap_or(entry.depth_and_bound >> 2).clamp(0, i16::MAX >> 2);
                entry.score = score.unwrap_or(entry.score);
                entry.depth_and_bound = 4 * depth + EXACT;
            }
        });
    }

    pub(crate) fn set_comment(&mut self, key: Key, comment: &str) {
        self.edit_text(key, |text| text.comment = comment.to_owned());
    }

    /// An empty `label` takes the point's away.
    pub(crate) fn set_label(&mut self, situation: &Situation, point: Point, label: &str) {
        let Some((key, point)) = super::text::filed_point(situation, point) else { return };
        self.edit_text(key, |text| match label {
            "" => _ = text.labels.remove(&point),
            _ => _ = text.labels.insert(point, label.to_owned()),
        });
    }

    fn edit_text(&mut self, key: Key, change: impl FnOnce(&mut Text)) {
        self.overruled.insert(key.clone());
        self.edit(key, |entry| {
            let mut text = Text::of(entry);
            change(&mut text);
            entry.text = text.to_bytes().0;
        });
    }

    pub(crate) fn remove(&mut self, key: &Key) {
        if self.entries.remove(key).is_some() {
            self.changed.insert(key.clone());
            self.overruled.insert(key.clone());
        }
    }

    /// Removes each move of `situation` that `is_doomed`, with all that follows it. If
    /// `looks_deeper`, it does the same after the moves that stay.
    pub(crate) fn prune(
        &mut self,
        situation: &Situation,
        is_doomed: impl Fn(&Card) -> bool,
        looks_deeper: bool,
    ) {
        let mut doomed = Vec::new();
        self.visit_after(situation, |key, after| {
            let goes = self.card(key).is_some_and(|card| is_doomed(&card));
            doomed.extend(goes.then(|| after.clone()));
            !goes && looks_deeper
        });
        for top in doomed {
            self.branch_keys(&top).iter().for_each(|key| self.remove(key));
        }
    }

    /// A copy of `situation` and all that follows it.
    pub(crate) fn branch(&self, situation: &Situation) -> Self {
        let entries = self.branch_keys(situation).into_iter();
        let entries = entries.filter_map(|key| self.entries.get(&key).map(|it| (key, it.clone())));
        Self { entries: entries.collect(), ..Self::default() }
    }

    fn branch_keys(&self, situation: &Situation) -> Vec<Key> {
        let mut keys = Vec::from_iter(Key::of(situation));
        self.visit_after(situation, |key, _| {
            keys.push(key.clone());
            true
        });
        keys
    }

    /// Tells `visit` once of each position that the book's moves lead to, and goes on from there if
    /// it says so.
    fn visit_after(&self, situation: &Situation, mut visit: impl FnMut(&Key, &Situation) -> bool) {
        let (mut waiting, mut seen) = (vec![situation.clone()], HashSet::new());
        while let Some(situation) = waiting.pop() {
            for known in self.moves(&situation) {
                let mut after = situation.clone();
                after.place(known.point);
                if seen.insert(known.key.clone()) && visit(&known.key, &after) {
                    waiting.push(after);
                }
            }
        }
    }
}
