//! Wins by consecutive fours (VCF), depth first.

use super::meter::Meter;
use super::table::ProofTable;
use super::zone::Zone;
use crate::position::{Cell, CellSet, Key, Position, Threat};

/// Which wins are looked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub(super) fours: u16,
    /// Each four must be in line with the one before, unless it is a forced block.
    pub(super) is_chained: bool,
}

impl Reach {
    pub(super) const ALL: Self = Self { fours: u16::MAX, is_chained: false };
    pub(super) const CHAINS: Self = Self { fours: u16::MAX, is_chained: true };
}

#[derive(Default)]
pub(super) struct FoursWin {
    /// Both sides' moves through the last four. Empty if a five can be made at once.
    pub(super) moves: Vec<Cell>,
    pub(super) zone: Zone,
}

impl FoursWin {
    /// Both sides' moves through the five.
    pub(super) fn plies(&self) -> usize {
        if self.moves.is_empty() { 1 } else { self.moves.len() + 2 }
    }
}

/// A smaller failure is found again sooner than it is fetched from memory.
const NODES_WORTH_STORING: u64 = 4;

#[derive(Default)]
pub(super) struct FourSearch {
    /// With how many fours a position has no win.
    failures: ProofTable<u16>,
    /// How often the limit on fours has ended a line.
    cuts: u64,
}

impl FourSearch {
    /// Some win for the side to move.
    pub(super) fn find(
        &mut self,
        position: &mut Position,
        reach: Reach,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        if position.own_threats().has(Threat::Five) {
            return Some(FoursWin::default());
        }
        self.attack(position, reach, None, meter)
    }

    /// The shortest win within `reach`, at little cost where there is none.
    pub(super) fn find_shortest(
        &mut self,
        position: &mut Position,
        reach: Reach,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        let win = self.find(position, reach, meter)?;
        let mut fewer = 1..win.moves.len().div_ceil(2) as u16;
        fewer.find_map(|fours| self.find(position, Reach { fours, ..reach }, meter)).or(Some(win))
    }

    /// The shortest win of all, without first trying long lines.
    pub(super) fn deepen(
        &mut self,
        position: &mut Position,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        (1..).find_map(|fours| {
            let cuts = self.cuts;
            let win = self.find(position, Reach { fours, is_chained: false }, meter);
            (win.is_some() || self.cuts == cuts || meter.is_spent()).then_some(win)
        })?
    }

    fn attack(
        &mut self,
        position: &mut Position,
        reach: Reach,
        previous: Option<Cell>,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        let own = position.own_threats();
        if !own.has_at_least(Threat::Four) {
            return None;
        }
        let key = failure_key(position.key(), reach, previous);
        if let Some(&fours) = self.failures.get(key).filter(|&&fours| fours >= reach.fours) {
            self.cuts += u64::from(fours < u16::MAX);
            return None;
        }

        let (cuts, nodes) = (self.cuts, meter.nodes());
        let is_forced = position.opposing_threats().has(Threat::Five);
        let blocks: Option<CellSet> =
            is_forced.then(|| position.blocks().into_iter().flatten().collect());
        let is_linked = |cell| is_forced || previous.is_none_or(|p| p.shares_row_with(cell));
        let groups = [true, false].into_iter().take(if reach.is_chained { 1 } else { 2 });
        for wants_linked in groups {
            for threat in [Threat::OpenFour, Threat::FourThree, Threat::FourPlus, Threat::Four] {
                if !position.own_threats().has(threat) {
                    continue;
                }
                let cells = *position.own_threats().cells(threat);
                for cell in cells.iter() {
                    if is_linked(cell) == wants_linked
                        && blocks.as_ref().is_none_or(|blocks| blocks.contains(cell))
                        && self.is_worth_trying(position, cell, reach)
                        && let Some(win) = self.try_four(position, cell, reach, meter)
                    {
                        return Some(win);
                    }
                }
            }
        }
        let work = meter.nodes() - nodes;
        if work >= NODES_WORTH_STORING && !meter.is_spent() {
            self.failures.insert(key, if self.cuts == cuts { u16::MAX } else { reach.fours }, work);
        }
        None
    }

    /// False for a four that cannot win at once and that nothing may follow.
    fn is_worth_trying(&mut self, position: &Position, cell: Cell, reach: Reach) -> bool {
        let (attacker, defender) = (position.to_move(), !position.to_move());
        let threat = position.combo(cell, attacker).threat();
        let leads_on = threat > Threat::Four || !reach.is_chained;
        if threat == Threat::OpenFour || leads_on && reach.fours > 1 {
            return true;
        }
        self.cuts += u64::from(leads_on);
        if position.rule().has_bans_for(defender) {
            let block = position.five_point_after(cell, attacker);
            block.is_some_and(|block| position.combo(block, defender).threat() != Threat::None)
        } else {
            // Black's open four with two threes, one of them false, is filed as a four-three.
            threat == Threat::FourThree && position.rule().has_bans_for(attacker)
        }
    }

    fn try_four(
        &mut self,
        position: &mut Position,
        cell: Cell,
        reach: Reach,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        if meter.is_spent() || position.is_banned(cell) {
            return None;
        }
        meter.count_node();
        position.make(cell);
        let win = self.answer_blocks(position, cell, reach, meter);
        position.undo();
        let mut win = win?;
        win.moves.insert(0, cell);
        win.zone.add_move(position, cell);
        Some(win)
    }

    /// The longest of the wins that follow the blocks of `four`, with the zone of them all.
    fn answer_blocks(
        &mut self,
        position: &mut Position,
        four: Cell,
        reach: Reach,
        meter: &mut Meter,
    ) -> Option<FoursWin> {
        let blocks = position.blocks();
        if blocks[0].is_some() && reach.fours == 1 {
            self.cuts += 1;
            return None;
        }
        let rest = Reach { fours: reach.fours - 1, ..reach };
        let mut longest = FoursWin::default();
        for block in blocks.into_iter().flatten() {
            position.make(block);
            let win = self.attack(position, rest, Some(four), meter);
            position.undo();
            let mut win = win?;
            win.moves.insert(0, block);
            longest.zone.join(&win.zone);
            if win.moves.len() > longest.moves.len() {
                longest.moves = win.moves;
            }
        }
        longest.zone.add_four(position, blocks[0].is_none());
        Some(longest)
    }
}

/// A chained search fails only for the four that it came from.
fn failure_key(Key(key): Key, reach: Reach, previous: Option<Cell>) -> Key {
    let link = previous.map_or(Cell::COUNT, Cell::index) as u64 + 1;
    Key(if reach.is_chained { key ^ link.wrapping_mul(0x9e37_79b9_7f4a_7c15) } else { key })
}
