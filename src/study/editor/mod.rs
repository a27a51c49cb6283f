//! A record that is being studied: a place in its tree, and changes that can be undone.

mod history;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};

use self::history::{Edit, History};
use crate::game::{Breach, Colour, Game, GameError, Point, Rule, Square, Symmetry};
use crate::record::{Move, NodeId, Notes, Record};

/// Either side may be played. After a failure nothing has changed.
pub(crate) struct Editor {
    record: Record,
    place: Place,
    history: History<Place>,
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    /// The position on the board. The referee accepts the moves that lead there.
    node: NodeId,
    /// The end of the line at hand, which runs through `node`.
    tip: NodeId,
}

impl Editor {
    /// Open at the position that the record names for that, or else where its main line ends.
    pub(crate) fn open(record: Record) -> Self {
        let place = Place { node: record.last_node(), tip: record.last_node() };
        let start = record.tree.start();
        let mut editor = Self { record, place, history: History::default() };
        // One that lies past the end of a game cannot be shown.
        let _ = start.map(|node| editor.go_to(node));
        editor
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn node(&self) -> NodeId {
        self.place.node
    }

    /// The line at hand, from its first move to its last.
    pub(crate) fn line(&self) -> Vec<NodeId> {
        self.record.tree.path_to(self.place.tip)
    }

    /// How many of the line's moves are on the board.
    pub(crate) fn ply(&self) -> usize {
        self.record.tree.path_to(self.place.node).len()
    }

    pub(crate) fn game(&self) -> Result<Game> {
        self.record.line_to(self.place.node).game()
    }

    /// Grows with every change of the record.
    pub(crate) fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub(crate) fn can_undo_and_redo(&self) -> [bool; 2] {
        self.history.can_undo_and_redo()
    }

    /// Shows so many moves of the line at hand, or all.
    pub(crate) fn step_to(&mut self, ply: usize) -> Result<()> {
        self.go_to(self.line().into_iter().take(ply).next_back().unwrap_or(NodeId::ROOT))
    }

    /// Enters the variation that stands at `index` among the moves from `ply` of the line at hand.
    pub(crate) fn enter(&mut self, ply: usize, index: usize) -> Result<()> {
        let parent = std::iter::once(NodeId::ROOT).chain(self.line()).nth(ply);
        let child = parent.and_then(|parent| self.record.tree.children(parent).nth(index));
        self.go_to(child.context("There is no such variation.")?)
    }

    /// Follows the variation that starts with this move, or adds one.
    pub(crate) fn play(&mut self, played: Move) -> Result<()> {
        self.change(|editor| editor.follow_or_add(played))
    }

    /// Makes `moves`, from the start, the line at hand, and shows `ply` of them. New ones are added.
    pub(crate) fn follow(&mut self, moves: &[Move], ply: usize) -> Result<()> {
        self.change(|editor| {
            editor.settle_along(moves);
            moves[editor.ply()..].iter().try_for_each(|&played| editor.follow_or_add(played))?;
            editor.step_to(ply)
        })
    }

    /// The same, as far as the tree has the moves.
    pub(crate) fn visit(&mut self, moves: &[Move], ply: usize) -> Result<()> {
        self.change(|editor| {
            editor.settle_along(moves);
            ensure!(
                editor.ply() >= ply.min(moves.len()),
                "Move {} has been deleted.",
                editor.ply() + 1
            );
            editor.step_to(ply)
        })
    }

    /// Makes the line at hand the main line.
    pub(crate) fn promote(&mut self) -> Result<()> {
        ensure!(self.place.tip != self.record.last_node(), "This is the main line already.");
        self.change(|editor| {
            for node in editor.line() {
                editor.apply(Edit::Detach(node));
                editor.apply(Edit::Attach(node, 0));
            }
            Ok(())
        })
    }

    /// Deletes the last move on the board, and all that follows it.
    pub(crate) fn delete(&mut self) -> Result<()> {
        let node = self.place.node;
        let parent = self.record.tree.parent(node).context("There is no move to delete.")?;
        self.change(|editor| {
            editor.apply(Edit::Detach(node));
            editor.place.tip = NodeId::ROOT;
            editor.settle_at(parent);
            Ok(())
        })
    }

    /// Changes the notes of the position on the board.
    pub(crate) fn annotate(&mut self, write: impl FnOnce(&mut Notes)) -> Result<()> {
        let mut notes = self.record.tree.notes(self.place.node).clone();
        write(&mut notes);
        self.change(|editor| {
            editor.apply(Edit::Notes(editor.place.node, notes.into()));
            Ok(())
        })
    }

    /// A comment comes letter by letter, and is undone as a whole.
    pub(crate) fn set_comment(&mut self, comment: String) -> Result<()> {
        let is_sequel = self.history.is_typing_at(self.place.node);
        self.annotate(|notes| notes.comment = comment)?;
        self.history.note_typing(self.place.node, is_sequel);
        Ok(())
    }

    /// Begins anew from the position on the board, with a stone put on or taken off, and perhaps
    /// another side to move. Only if no move is there yet do the names and notes stay.
    pub(crate) fn set_up(
        &mut self,
        stone: Option<(Point, Colour)>,
        to_move: Option<Colour>,
    ) -> Result<()> {
        let mut situation = self.game()?.situation().clone();
        if let Some((point, colour)) = stone {
            let size = self.record.size;
            ensure!(size.contains(point), Breach::Referee(GameError::OffBoard(point, size)));
            let is_there = situation.board.get(point) == Square::Stone(colour);
            situation
                .board
                .set(point, if is_there { Square::Empty } else { Square::Stone(colour) });
        }
        situation.to_move = to_move.unwrap_or(situation.to_move);
        let mut record = Record { result: None, ..Record::from(&Game::starting_from(situation)) };
        if self.record.tree.move_count() == 0 {
            *record.tree.notes_mut(NodeId::ROOT) = self.record.tree.notes(NodeId::ROOT).clone();
            record.info = self.record.info.clone();
        }
        self.change(|editor| {
            editor.apply(Edit::Tree(std::mem::take(&mut record.tree)));
            editor.apply(Edit::Header(record.into()));
            editor.place = Place { node: NodeId::ROOT, tip: NodeId::ROOT };
            Ok(())
        })
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let mut header = self.record.header();
        header.overrule(rule);
        self.change(|editor| {
            editor.apply(Edit::Header(header.into()));
            Ok(())
        })
    }

    /// Turns or mirrors the whole record.
    pub(crate) fn turn(&mut self, symmetry: Symmetry) -> Result<()> {
        self.change(|editor| {
            editor.apply(Edit::Turn(symmetry));
            Ok(())
        })
    }

    /// Also tells how the record was turned by that.
    pub(crate) fn undo(&mut self) -> Result<Option<Symmetry>> {
        let (place, turn) =
            self.history.undo(&mut self.record).context("There is nothing to undo.")?;
        self.place = place;
        Ok(turn)
    }

    /// Also tells how the record was turned by that.
    pub(crate) fn redo(&mut self) -> Result<Option<Symmetry>> {
        let (place, turn) =
            self.history.redo(&mut self.record).context("There is nothing to redo.")?;
        self.place = place;
        Ok(turn)
    }

    fn go_to(&mut self, node: NodeId) -> Result<()> {
        self.record.line_to(node).game()?;
        self.settle_at(node);
        Ok(())
    }

    /// The line at hand stays if it runs through `node`.
    fn settle_at(&mut self, node: NodeId) {
        let is_on_line = node == NodeId::ROOT || self.line().contains(&node);
        let known_to =
            if is_on_line && self.place.tip != NodeId::ROOT { self.place.tip } else { node };
        let tip = self.record.tree.line_from(known_to).last().unwrap_or(known_to);
        self.place = Place { node, tip };
    }

    /// Goes to the last of `moves` that the tree has.
    fn settle_along(&mut self, moves: &[Move]) {
        let tree = &self.record.tree;
        let known = tree.find(moves).or_else(|count| tree.find(&moves[..count]));
        self.settle_at(known.expect("the tree has so many"));
    }

    fn follow_or_add(&mut self, played: Move) -> Result<()> {
        let (tree, mut node) = (&self.record.tree, self.place.node);
        let is_it = |child: &NodeId| tree.move_at(*child) == played;
        let on_line = self.line().get(self.ply()).copied().filter(is_it);
        if let Some(known) = on_line.or_else(|| tree.children(node).find(is_it)) {
            return self.go_to(known);
        }
        let mut game = self.game()?;
        ensure!(game.outcome().is_none(), Breach::Referee(GameError::GameOver));
        let last_two = tree.path_to(node).into_iter().rev().take(2).map(|node| tree.move_at(node));
        match played {
            Some(point) => game.play(point).map_err(Breach::Referee)?,
            None => ensure!(!last_two.eq([None, None]), "Both sides have passed already."),
        }
        // A game that was resigned stays as it was played: the new line repeats its last move.
        let is_closed = self.record.result.is_some() && node == self.record.last_node();
        if let Some(parent) = tree.parent(node).filter(|_| is_closed) {
            let last = tree.move_at(node);
            let twin = tree.children(parent).find(|&it| it != node && tree.move_at(it) == last);
            node = twin.unwrap_or_else(|| self.history.add(&mut self.record, parent, last));
            self.settle_at(node);
            return self.follow_or_add(played);
        }
        node = self.history.add(&mut self.record, node, played);
        self.settle_at(node);
        Ok(())
    }

    fn apply(&mut self, edit: Edit) {
        self.history.apply(&mut self.record, edit);
    }

    /// Makes all that `work` applies one step of the history.
    fn change(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (before, old_moves) = (self.place, Vec::from_iter(self.record.moves()));
        let outcome = work(self).and_then(|()| {
            if self.history.has_pending() {
                // Whatever is not applied as an edit must be undone too.
                self.apply(Edit::Header(self.record.header().into()));
                if self.history.pending_turn().is_none() {
                    self.record.follow_main_line(&old_moves);
                }
                let _ = self.record.fit_procedure();
                self.record.game()?;
            }
            self.game().map(drop)
        });
        if outcome.is_ok() {
            self.history.commit([before, self.place]);
        } else {
            self.history.roll_back(&mut self.record);
            self.place = before;
        }
        outcome
    }
}
