//! The position, and beside it the same stones as if the defender had passed.

use crate::game::{Colour, Situation};
use crate::position::{Cell, Neighbourhood, Position};

pub(super) struct Boards<'a> {
    root: &'a Situation,
    attacker: Colour,
    pub(super) position: Position,
    /// It is set up at the defender's first turn, and then takes each stone of the attacker before
    /// the defender's stone that preceded it. So it always has the attacker to move.
    passed: Option<Position>,
}

impl<'a> Boards<'a> {
    pub(super) fn new(root: &'a Situation, attacker: Colour) -> Self {
        let position = Position::new(root, Neighbourhood::WIDE);
        Self { root, attacker, position, passed: None }
    }

    pub(super) fn is_attackers_turn(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    /// The position once the defender, whose turn it must be, has passed.
    pub(super) fn after_pass(&mut self) -> &mut Position {
        debug_assert!(!self.is_attackers_turn());
        self.passed.get_or_insert_with(|| passed_from(self.root, self.attacker, &self.position))
    }

    pub(super) fn make(&mut self, cell: Cell) {
        if self.is_attackers_turn()
            && let Some(defence) = self.position.earlier_move(1)
        {
            let passed = self
                .passed
                .get_or_insert_with(|| passed_from(self.root, self.attacker, &self.position));
            passed.make(cell);
            passed.make(defence);
        }
        self.position.make(cell);
    }

    pub(super) fn undo(&mut self) {
        self.position.undo();
        if !self.is_attackers_turn() {
            return;
        }
        if self.position.ply() == 0 {
            self.passed = None;
        } else if let Some(passed) = &mut self.passed {
            passed.undo();
            passed.undo();
        }
    }
}

/// The stones at the defender's first turn, with the attacker to move.
fn passed_from(root: &Situation, attacker: Colour, position: &Position) -> Position {
    let mut situation = root.clone();
    if root.to_move == attacker {
        situation
            .place(position.earlier_move(position.ply()).expect("the attacker has moved").point());
    }
    situation.to_move = attacker;
    Position::new(&situation, Neighbourhood::WIDE)
}
