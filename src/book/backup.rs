//! Adding what a search found, and backing values up to earlier positions.

use std::collections::{HashMap, VecDeque};

use super::entry::NO_LABEL;
use super::{Basis, Book, Entry, Key, Value};
use crate::eval::Score;
use crate::game::{Game, Point, Situation, Square};
use crate::search::Line;

/// How much of the play after a move is kept, in plies.
const EXPECTED_PLIES: usize = 12;

/// A position whose value has changed, and what that was.
pub(super) struct Change {
    pub(super) situation: Situation,
    pub(super) before: Option<Value>,
}

impl Book {
    /// Keeps the `lines` of an analysis of `game`, and the moves that lead there. If `is_whole`, no
    /// move is better than the first line; otherwise the search was kept from some.
    pub(crate) fn learn(&mut self, game: &Game, lines: &[Line], is_whole: bool) {
        let mut earlier = game.clone();
        while earlier.undo().is_some() {
            Key::of(earlier.situation()).into_iter().for_each(|key| _ = self.edit(key, |_| {}));
        }
        let situation = game.situation();
        let searched = || lines.iter().filter(|line| line.depth > 0 || line.score.is_decisive());
        let mut changes = Vec::new();
        for line in searched() {
            let (mut after, mut score) = (situation.clone(), line.score);
            for (ply, &point) in (1..).zip(line.moves.iter().take(1 + EXPECTED_PLIES)) {
                after.place(point);
                score = (-score).seen_later(1);
                let depth = line.depth.saturating_sub(ply);
                if ply > 1 {
                    self.offer(
                        &after,
                        Value { score, depth: depth.max(1), basis: Basis::Expected },
                    );
                } else {
                    changes.extend(self.offer(&after, Value::searched(score, depth)));
                }
            }
        }
        if let Some(best) = searched().next().filter(|_| is_whole) {
            changes.extend(self.offer(situation, Value::searched(best.score, best.depth)));
            if best.score.is_loss() {
                // So does every other move, and no later than the best.
                let refuted = Value::searched((-best.score).seen_later(1), 0);
                for (known, _) in Vec::from_iter(self.valued_moves(situation)) {
                    let mut after = situation.clone();
                    after.place(known.point);
                    changes.extend(self.offer(&after, refuted));
                }
            }
        }
        self.back_up(changes);
    }

    /// Takes `value` if it is better founded than the position's own.
    pub(super) fn offer(&mut self, situation: &Situation, value: Value) -> Option<Change> {
        let key = Key::of(situation)?;
        let before = self.entries.get(&key).and_then(Entry::value);
        let has_changed = before.is_none_or(|old| value.replaces(old))
            && self.edit(key, |it| it.set_value(value));
        has_changed.then(|| Change { situation: situation.clone(), before })
    }

    /// Adds the entry if it is new. Tells whether anything changed.
    pub(super) fn edit(&mut self, key: Key, change: impl FnOnce(&mut Entry)) -> bool {
        let old = self.entries.get(&key);
        let mut entry = old.cloned().unwrap_or(Entry { label: NO_LABEL, ..Entry::default() });
        change(&mut entry);
        let has_changed = old != Some(&entry);
        if has_changed {
            self.changed.insert(key.clone());
            self.entries.insert(key, entry);
        }
        has_changed
    }

    /// Revises every position of the book that leads to a changed one, by any move order.
    pub(super) fn back_up(&mut self, mut changes: Vec<Change>) {
        // For each position in the queue, whether the move that its value rested on is revised.
        let (mut queue, mut may_fall) = (VecDeque::new(), HashMap::new());
        loop {
            for Change { situation, before } in changes.drain(..) {
                let Some(now) = self.value(&situation).map(Value::before_move) else { continue };
                for parent in parents(&situation) {
                    let Some((key, entry)) =
                        Key::of(&parent).and_then(|key| self.entries.get_key_value(&key))
                    else {
                        continue;
                    };
                    let old = entry.value().filter(Value::is_firm);
                    let was_best =
                        old.zip(before).is_some_and(|(old, was)| was.before_move().matches(old));
                    let is_deep = now.is_final() || old.is_some_and(|old| now.depth >= old.depth);
                    // A mark proves nothing, so it only bears on estimates.
                    if old.is_some() || now.basis != Basis::Imported {
                        *may_fall.entry(key.clone()).or_insert_with(|| {
                            queue.push_back((key.clone(), parent));
                            false
                        }) |= was_best && is_deep && now.is_firm();
                    }
                }
            }
            let Some((key, situation)) = queue.pop_front() else { return };
            let before = self.value(&situation);
            if let Some(value) = self.backed_up(&situation, may_fall.remove(&key) == Some(true))
                && self.edit(key, |entry| entry.set_value(value))
            {
                changes.push(Change { situation, before });
            }
        }
    }

    /// What the known moves make of a position's value, if they may change it.
    fn backed_up(&self, situation: &Situation, may_fall: bool) -> Option<Value> {
        let (old, moves) = (self.value(situation), self.firm_moves(situation));
        let values = || moves.iter().map(|&(_, value)| value);
        let best = values().next().filter(|_| situation.finished_row().is_none())?;
        let is_proved_lost = || {
            let is_lost =
                |point| moves.iter().any(|(it, value)| it.point == point && value.score.is_loss());
            let mut fives = situation.five_points(!situation.to_move).peekable();
            // Against a five, only a block or a five of one's own needs refuting. Caro has more blocks.
            match fives.peek().is_some() && !situation.rule.is_caro() {
                true => {
                    situation.five_points(situation.to_move).next().is_none() && fives.all(is_lost)
                }
                false => situation.legal_points().all(is_lost),
            }
        };
        if best.score.is_win() || best.score.is_loss() && is_proved_lost() {
            return Some(best).filter(|best| old.is_none_or(|old| best.replaces(old)));
        }
        match old {
            Some(old) if old.is_final() => None,
            Some(old) if old.is_firm() => {
                // A move that was searched less deeply cannot show the position to be better.
                let is_deep = |value: &Value| value.is_final() || value.depth >= old.depth;
                let capped =
                    |it: Value| if is_deep(&it) { it.score } else { it.score.min(old.score) };
                match values().filter(|value| !value.is_lost()).map(capped).max() {
                    Some(score) if may_fall || score > old.score => {
                        Some(Value { score: Score::from_eval(score.0), ..old })
                    }
                    // Every move that was liked is refuted, so any new search counts.
                    None if may_fall => Some(Value { depth: 0, basis: Basis::AtMost, ..old }),
                    _ => None,
                }
            }
            _ => {
                let bound = Value { basis: Basis::AtLeast, ..best };
                (!best.is_final() && old.is_none_or(|old| bound.replaces(old))).then_some(bound)
            }
        }
    }
}

/// The positions from which a legal move leads to `situation`.
fn parents(situation: &Situation) -> Vec<Situation> {
    let before = |point: Point| {
        let mut parent = situation.clone();
        parent.lift(point);
        parent.ban(point).is_none().then_some(parent)
    };
    situation.board.points_with(Square::Stone(!situation.to_move)).filter_map(before).collect()
}
