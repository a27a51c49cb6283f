//! What the threats say of a position, so that the teacher need not be asked.

use crate::position::{Cell, CellSet, Position, Threat};
use crate::train::fours::win_by_fours;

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
        if let Some(win) = win_by_fours(position) {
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
