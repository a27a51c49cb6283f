//! The search's quiescence search, for a position outside any search.

use crate::position::{Cell, Position, StaticWin};
use crate::search::FourSearch;

/// It gives up after this many moves.
const MOST_MOVES: usize = 200;

/// For the side to move, who has no static win and no five to block.
pub(super) fn win_by_fours(position: &mut Position) -> Option<StaticWin> {
    Fours { position, moves_left: MOST_MOVES }.win_by_fours(MOST_MOVES, None)
}

struct Fours<'a> {
    position: &'a mut Position,
    moves_left: usize,
}

impl FourSearch for Fours<'_> {
    fn position(&mut self) -> &mut Position {
        self.position
    }

    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.moves_left = self.moves_left.saturating_sub(1);
        self.position.make(cell);
        let seen = look(self);
        self.position.undo();
        seen
    }

    fn must_stop(&self) -> bool {
        self.moves_left == 0
    }

    fn skips_dead_ends(&self) -> bool {
        true
    }
}
