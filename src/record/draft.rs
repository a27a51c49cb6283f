//! A record while it is read: each stone is checked as it arrives, so that an error has a place.

use std::fmt;

use anyhow::{Context, Error, Result, bail, ensure};

use super::scan::Written;
use super::{Move, NodeId, Notation, Notes, Record};
use crate::game::{Board, Colour, GameError, Point, Rule, Size, Square};

const MAX_MOVES: usize = 20_000_000;
/// The largest board, filled with a pass between any two stones, takes half of this.
const MAX_LINE: usize = 4096;
/// Enough to tell what is wrong, however many faults a file has.
const MAX_WARNINGS: usize = 10;

/// Where in a file something stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Line(usize),
    /// Counted from 0.
    Byte(usize),
}

/// Is given each game of a file in turn, as a function that reads it.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&dyn Fn() -> Result<Draft>) -> Result<()>;

pub(super) struct Draft {
    pub(super) record: Record,
    pub(super) warnings: Vec<String>,
    /// Where the next move is added, after so many others.
    node: NodeId,
    depth: usize,
    board: Board,
    /// Until the reader first goes back, it is on the main line.
    has_branched: bool,
    main_line_places: Vec<Place>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

impl Draft {
    pub(super) fn new(size: Size) -> Self {
        Self {
            record: Record { size, ..Record::default() },
            warnings: Vec::new(),
            node: NodeId::ROOT,
            depth: 0,
            board: Board::new(size),
            has_branched: false,
            main_line_places: Vec::new(),
        }
    }

    pub(super) fn node(&self) -> NodeId {
        self.node
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Those of the latest move, or of the root.
    pub(super) fn notes(&mut self) -> &mut Notes {
        self.record.tree.notes_mut(self.node)
    }

    pub(super) fn is_on_main_line(&self) -> bool {
        !self.has_branched
    }

    /// Adds a move. `written` is the point as the file spells it, which may not count as we do.
    pub(super) fn play(
        &mut self,
        played: Move,
        written: impl fmt::Display,
        at: Place,
    ) -> Result<()> {
        ensure!(self.depth < MAX_LINE, "{at}: a line is longer than the limit of 4,096 moves");
        self.check_size(at)?;
        if let Some(point) = played {
            let (mover, number) = (self.record.mover(self.depth), self.depth + 1);
            self.place(mover, point, format_args!("move {number} ({written})")).context(at)?;
        }
        (self.node, self.depth) = (self.record.tree.add(self.node, played), self.depth + 1);
        if !self.has_branched {
            self.main_line_places.push(at);
        }
        Ok(())
    }

    /// Adds a move of a list.
    pub(super) fn play_written(
        &mut self,
        played: Option<Written>,
        notation: Notation,
        at: Place,
    ) -> Result<()> {
        let Some(written) = played else { return self.play(None, "pass", at) };
        let off_every_board = Point::new(u8::MAX, u8::MAX);
        self.play(Some(notation.point(written).unwrap_or(off_every_board)), written, at)
    }

    /// Goes back to `node`, which lies on the line to the latest move, to add a variation there.
    pub(super) fn back_to(&mut self, node: NodeId) {
        self.has_branched = true;
        while let Some(parent) = self.record.tree.parent(self.node).filter(|_| self.node != node) {
            if let Some(point) = self.record.tree.move_at(self.node) {
                self.board.set(point, Square::Empty);
            }
            (self.node, self.depth) = (parent, self.depth - 1);
        }
    }

    /// Takes the latest move away if it is a pass that nothing follows. Tells whether it did.
    pub(super) fn take_back_pass(&mut self) -> bool {
        let tree = &mut self.record.tree;
        let parent = tree.parent(self.node).filter(|_| tree.move_at(self.node).is_none());
        let Some(parent) = parent.filter(|_| tree.remove_leaf(self.node)) else { return false };
        (self.node, self.depth) = (parent, self.depth - 1);
        if !self.has_branched {
            self.main_line_places.pop();
            self.record.opening = self.record.opening.min(self.depth);
        }
        true
    }

    /// A fault in the main line spoils the record. In a variation it costs only the rest of that,
    /// which the reader must then skip.
    pub(super) fn forgive(&mut self, fault: Error, at: Place) -> Result<()> {
        self.check_size(at)?;
        if self.is_on_main_line() {
            return Err(fault);
        }
        self.warn(format_args!("{fault:#}; the variation is left out from there"));
        Ok(())
    }

    pub(super) fn set_up(&mut self, colour: Colour, point: Point, written: &str) -> Result<()> {
        let is_start = self.record.tree.move_count() == 0 && self.is_on_main_line();
        ensure!(is_start, "stones cannot be set up after the first move");
        self.place(colour, point, format_args!("the set-up stone {written}"))?;
        let stones = match colour {
            Colour::Black => &mut self.record.setup.black,
            Colour::White => &mut self.record.setup.white,
        };
        stones.insert(stones.partition_point(|old| (old.y, old.x) < (point.y, point.x)), point);
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: impl fmt::Display) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(warning.to_string()),
            MAX_WARNINGS => self.warnings.push("there are more such faults".to_owned()),
            _ => {}
        }
    }

    /// Fails if a move of the main line follows the end of the game under `rule`.
    pub(super) fn check_under(&self, rule: Rule) -> Result<()> {
        let played = self.record.replay(rule)?.played;
        let Some(at) = self.main_line_places.get(played) else { return Ok(()) };
        bail!("{at}: move {} comes after the end of the game under {rule}", played + 1)
    }

    fn check_size(&self, at: Place) -> Result<()> {
        let has_room = self.record.tree.move_count() < MAX_MOVES;
        ensure!(has_room, "{at}: it holds more than the limit of 20 million moves");
        Ok(())
    }

    fn place(&mut self, colour: Colour, point: Point, what: fmt::Arguments) -> Result<()> {
        match self.board.place(point, Square::Stone(colour)) {
            Ok(()) => Ok(()),
            Err(GameError::Taken(_)) => bail!("{what} is on a point that is already taken"),
            Err(_) => bail!("{what} is off the {} board", self.board.size()),
        }
    }
}
