//! What the threats say of a position, so that the teacher need not be asked.

use crate::position::{Cell, CellSet, Position, Threat};
use crate::search::FourSearch;

/// A search for a win by fours gives up after this many moves.
const FOUR_MOVES: usize = 200;

pub(super) enum Verdict {
    /// By this move.
    Won(Cell),
    Lost,
    Drawn,
    /// Only these moves stop a five.
    Forced(CellSet),
    /// Any other moves than these lose, are banned, or are far from every stone.
    Open(CellSet),
}

impl Verdict {
    /// For the side to move. The board has a stone, and no five.
    pub(super) fn of(position: &mut Position) -> Self {
        if let Some(win) = position.static_win() {
            return Self::Won(win.cell);
        }
        if position.opposing_threats().has(Threat::Five) {
            let blocks: CellSet = position.blocks().into_iter().flatten().collect();
            return if blocks.is_empty() { Self::Lost } else { Self::Forced(blocks) };
        }
        let mut fours = Fours { position, moves_left: FOUR_MOVES };
        if let Some(win) = fours.win_by_fours(FOUR_MOVES, None) {
            return Self::Won(win.cell);
        }
        let (mut moves, without_any) = match position.defences() {
            Some(defences) => (defences.cells, Self::Lost),
            None => (position.candidates(), Self::Drawn),
        };
        if position.rule().has_bans_for(position.to_move()) {
            moves = moves.iter().filter(|&cell| !position.is_banned(cell)).collect();
        }
        if moves.is_empty() { without_any } else { Self::Open(moves) }
    }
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
