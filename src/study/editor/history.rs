//! Undo and redo. Each edit of a record gives the edit that reverses it, so that a step costs no
//! copy of a large library.

use std::mem::{replace, swap, take};

use crate::game::Symmetry;
use crate::record::{Move, NodeId, Notes, Record, Tree};

pub(super) enum Edit {
    /// Puts a detached node back, at this index among its siblings.
    Attach(NodeId, usize),
    Detach(NodeId),
    Notes(NodeId, Box<Notes>),
    /// Replaces all but the tree.
    Header(Box<Record>),
    Tree(Tree),
    Turn(Symmetry),
}

impl Edit {
    /// Returns its reverse.
    fn apply(self, record: &mut Record) -> Self {
        match self {
            Self::Attach(node, index) => {
                record.tree.attach(node, index);
                Self::Detach(node)
            }
            Self::Detach(node) => Self::Attach(node, record.tree.detach(node)),
            Self::Notes(node, notes) => {
                Self::Notes(node, replace(record.tree.notes_mut(node), *notes).into())
            }
            Self::Header(mut header) => {
                swap(record, &mut header);
                swap(&mut record.tree, &mut header.tree);
                Self::Header(header)
            }
            Self::Tree(tree) => Self::Tree(replace(&mut record.tree, tree)),
            Self::Turn(symmetry) => {
                record.turn(symmetry);
                Self::Turn(symmetry.inverse())
            }
        }
    }
}

/// `P` is the reader's place in the record.
pub(super) struct History<P> {
    /// The reverses of the edits since the last step.
    pending: Vec<Edit>,
    done: Vec<Step<P>>,
    undone: Vec<Step<P>>,
    revision: u64,
    /// Where the last step wrote a comment, and the revision after it.
    typing: Option<(NodeId, u64)>,
}

struct Step<P> {
    /// To be applied from the last to the first.
    edits: Vec<Edit>,
    /// Where that leads, and where its reverse does.
    places: [P; 2],
}

impl<P> Default for History<P> {
    fn default() -> Self {
        Self {
            pending: Vec::new(),
            done: Vec::new(),
            undone: Vec::new(),
            revision: 0,
            typing: None,
        }
    }
}

impl<P: Copy> History<P> {
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    pub(super) fn apply(&mut self, record: &mut Record, edit: Edit) {
        self.pending.push(edit.apply(record));
    }

    /// Adds a last variation.
    pub(super) fn add(&mut self, record: &mut Record, parent: NodeId, played: Move) -> NodeId {
        let node = record.tree.add(parent, played);
        self.pending.push(Edit::Detach(node));
        node
    }

    pub(super) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn pending_turn(&self) -> Option<Symmetry> {
        turn_in(&self.pending)
    }

    /// Ends a step that led from one place to another, if it has any edits.
    pub(super) fn commit(&mut self, places: [P; 2]) {
        if self.has_pending() {
            self.done.push(Step { edits: take(&mut self.pending), places });
            self.undone.clear();
            self.revision += 1;
        }
    }

    pub(super) fn roll_back(&mut self, record: &mut Record) {
        reverse(take(&mut self.pending), record);
    }

    pub(super) fn is_typing_at(&self, node: NodeId) -> bool {
        self.typing == Some((node, self.revision))
    }

    /// The last step wrote a comment. A sequel needs no step: undoing the one before covers it.
    pub(super) fn note_typing(&mut self, node: NodeId, is_sequel: bool) {
        self.done.truncate(self.done.len() - usize::from(is_sequel));
        self.typing = Some((node, self.revision));
    }

    /// The place before the step, and how the record was turned to get back there.
    pub(super) fn undo(&mut self, record: &mut Record) -> Option<(P, Option<Symmetry>)> {
        let step = self.done.pop()?;
        self.revision += 1;
        Some(step.take(record, &mut self.undone))
    }

    /// The place after the step, and how the record was turned to get there.
    pub(super) fn redo(&mut self, record: &mut Record) -> Option<(P, Option<Symmetry>)> {
        let step = self.undone.pop()?;
        self.revision += 1;
        Some(step.take(record, &mut self.done))
    }
}

impl<P: Copy> Step<P> {
    fn take(self, record: &mut Record, reverses: &mut Vec<Self>) -> (P, Option<Symmetry>) {
        let ([to, from], turn) = (self.places, turn_in(&self.edits));
        reverses.push(Self { edits: reverse(self.edits, record), places: [from, to] });
        (to, turn)
    }
}

fn reverse(edits: Vec<Edit>, record: &mut Record) -> Vec<Edit> {
    edits.into_iter().rev().map(|edit| edit.apply(record)).collect()
}

fn turn_in(edits: &[Edit]) -> Option<Symmetry> {
    edits.iter().find_map(|edit| match edit {
        Edit::Turn(symmetry) => Some(*symmetry),
        _ => None,
    })
}
