//! The quiescence search: wins by consecutive fours (VCF), as looked for at the leaves. It tries only fours that lead
//! somewhere, so it misses some wins, but each one that it finds is a proof.

use super::worker::Worker;
use crate::game::{Colour, Rule};
use crate::position::{Cell, StaticWin, Threat};

impl Worker<'_> {
    /// A win of at most `plies` for the side to move, who has no static win and no five to block.
    /// After a first four, only those in line with the `previous` one are tried.
    #[inline]
    pub(super) fn win_by_fours(
        &mut self,
        plies: usize,
        previous: Option<Cell>,
    ) -> Option<StaticWin> {
        // A plain four wins in Renju where its block is banned.
        let can_trap =
            self.position.rule() == Rule::Renju && self.position.to_move() == Colour::White;
        let weakest = if can_trap { Threat::Four } else { Threat::FourPlus };
        let own = self.position.own_threats();
        if plies < 5 || !own.has_at_least(weakest) {
            return None;
        }
        let mut fours = *own.cells(Threat::FourPlus) | *own.cells(Threat::FourThree);
        if can_trap {
            fours = fours | *own.cells(Threat::Four);
        }
        let follows = |&cell: &Cell| previous.is_none_or(|previous| previous.shares_row_with(cell));
        let skips_dead_ends = self.mode.prunes() && !can_trap;
        fours.iter().filter(follows).find_map(|cell| {
            let is_dead_end = skips_dead_ends && !self.position.four_has_follow_up(cell);
            if is_dead_end { None } else { self.win_by_four_on(cell, plies) }
        })
    }

    fn win_by_four_on(&mut self, cell: Cell, plies: usize) -> Option<StaticWin> {
        if self.position.is_banned(cell) || self.is_aborted() {
            return None;
        }
        let plies_after_block = self.after(cell, |worker| {
            let mut blocks = worker.position.blocks().into_iter().flatten();
            blocks.try_fold(1, |longest, block| {
                let win = worker.after(block, |worker| worker.go_on_with_fours(plies - 2, cell))?;
                Some(win.plies.max(longest))
            })
        })?;
        Some(StaticWin { cell, plies: plies_after_block + 2 })
    }

    fn go_on_with_fours(&mut self, plies: usize, previous: Cell) -> Option<StaticWin> {
        if let Some(win) = self.position.static_win() {
            return Some(win).filter(|win| win.plies <= plies);
        }
        if !self.position.opposing_threats().has(Threat::Five) {
            return self.win_by_fours(plies, Some(previous));
        }
        // The block made a four in return. The attack goes on only if blocking that makes one too.
        self.position.blocks().into_iter().flatten().find_map(|block| {
            let is_four = self.position.combo(block, self.position.to_move()).makes_four();
            (is_four && plies >= 3).then(|| self.win_by_four_on(block, plies)).flatten()
        })
    }
}
