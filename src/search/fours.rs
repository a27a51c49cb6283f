//! The quiescence search: wins by consecutive fours (VCF), as looked for at the leaves. It tries
//! only fours that lead somewhere, so it misses some wins, but each one that it finds is a proof.

use super::worker::Worker;
use crate::game::{Colour, Rule};
use crate::position::{Cell, Position, StaticWin, Threat};

/// What has a position to look for such wins in, and counts the moves that this takes.
pub(crate) trait FourSearch: Sized {
    fn position(&mut self) -> &mut Position;

    /// Makes `cell`, calls `look`, and takes the move back.
    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T;

    fn must_stop(&self) -> bool;

    fn skips_dead_ends(&self) -> bool;

    /// A win of at most `plies` for the side to move, who has no static win and no five to block.
    /// After a first four, only those in line with the `previous` one are tried.
    #[inline]
    fn win_by_fours(&mut self, plies: usize, previous: Option<Cell>) -> Option<StaticWin> {
        let position = self.position();
        // A plain four wins in Renju where its block is banned.
        let can_trap = position.rule() == Rule::Renju && position.to_move() == Colour::White;
        let weakest = if can_trap { Threat::Four } else { Threat::FourPlus };
        let own = position.own_threats();
        if plies < 5 || !own.has_at_least(weakest) {
            return None;
        }
        let mut fours = *own.cells(Threat::FourPlus) | *own.cells(Threat::FourThree);
        if can_trap {
            fours = fours | *own.cells(Threat::Four);
        }
        let follows = |&cell: &Cell| previous.is_none_or(|previous| previous.shares_row_with(cell));
        let skips_dead_ends = self.skips_dead_ends() && !can_trap;
        fours.iter().filter(follows).find_map(|cell| {
            let is_dead_end = skips_dead_ends && !self.position().four_has_follow_up(cell);
            if is_dead_end { None } else { win_by_four_on(self, cell, plies) }
        })
    }
}

fn win_by_four_on(search: &mut impl FourSearch, cell: Cell, plies: usize) -> Option<StaticWin> {
    if search.position().is_banned(cell) || search.must_stop() {
        return None;
    }
    let plies_after_block = search.after(cell, |search| {
        let mut blocks = search.position().blocks().into_iter().flatten();
        blocks.try_fold(1, |longest, block| {
            let win = search.after(block, |search| go_on(search, plies - 2, cell))?;
            Some(win.plies.max(longest))
        })
    })?;
    Some(StaticWin { cell, plies: plies_after_block + 2 })
}

fn go_on(search: &mut impl FourSearch, plies: usize, previous: Cell) -> Option<StaticWin> {
    let position = search.position();
    if let Some(win) = position.static_win() {
        return Some(win).filter(|win| win.plies <= plies);
    }
    if !position.opposing_threats().has(Threat::Five) {
        return search.win_by_fours(plies, Some(previous));
    }
    // The block made a four in return. The attack goes on only if blocking that makes one too.
    let attacker = position.to_move();
    position.blocks().into_iter().flatten().find_map(|block| {
        let is_four = search.position().combo(block, attacker).makes_four();
        (is_four && plies >= 3).then(|| win_by_four_on(search, block, plies)).flatten()
    })
}

impl FourSearch for Worker<'_> {
    #[inline]
    fn position(&mut self) -> &mut Position {
        &mut self.position
    }

    #[inline]
    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        Worker::after(self, cell, look)
    }

    #[inline]
    fn must_stop(&self) -> bool {
        self.is_aborted()
    }

    #[inline]
    fn skips_dead_ends(&self) -> bool {
        self.mode.prunes()
    }
}
