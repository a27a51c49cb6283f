//! Where one colour could make each kind of threat.

use super::{Cell, CellSet, Combo, Threat};

/// The entries for [`Threat::None`] mean nothing: keeping them spares a branch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threats {
    cells: [CellSet; Threat::ALL.len()],
    counts: [u16; Threat::ALL.len()],
    /// One bit for each threat that has a cell.
    kinds: u8,
}

impl Threats {
    /// [`settle`](Self::settle) must follow the last change.
    #[inline(always)]
    pub(super) fn change(&mut self, cell: Cell, from: Combo, to: Combo) {
        let (from, to) = (from.threat() as usize, to.threat() as usize);
        self.cells[from].toggle(cell);
        self.counts[from] = self.counts[from].wrapping_sub(1);
        self.cells[to].toggle(cell);
        self.counts[to] = self.counts[to].wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn settle(&mut self) {
        self.kinds = 0;
        for kind in 1..Threat::ALL.len() {
            self.kinds |= u8::from(self.counts[kind] != 0) << kind;
        }
    }

    pub(crate) fn has(&self, threat: Threat) -> bool {
        self.kinds >> threat as u8 & 1 != 0
    }

    pub(crate) fn has_at_least(&self, threat: Threat) -> bool {
        self.kinds >> threat as u8 != 0
    }

    /// One bit for each threat that can be made, from [`Threat::DoubleThree`] in bit 0.
    pub(crate) fn kinds(&self) -> usize {
        usize::from(self.kinds >> 1)
    }

    pub(crate) fn count(&self, threat: Threat) -> usize {
        usize::from(self.counts[threat as usize])
    }

    pub(crate) fn cells(&self, threat: Threat) -> &CellSet {
        &self.cells[threat as usize]
    }

    pub(crate) fn first(&self, threat: Threat) -> Option<Cell> {
        self.has(threat).then(|| self.cells(threat).iter().next()).flatten()
    }

    /// The cells that make a four of any kind.
    pub(crate) fn fours(&self) -> CellSet {
        *self.cells(Threat::Four)
            | *self.cells(Threat::FourPlus)
            | *self.cells(Threat::FourThree)
            | *self.cells(Threat::OpenFour)
    }
}
