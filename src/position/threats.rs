//! Where one colour could make each kind of threat.

use super::{Cell, CellSet, Threat};

/// The entries for [`Threat::None`] mean nothing: keeping them spares a branch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threats {
    cells: [CellSet; Threat::ALL.len()],
    counts: [u16; Threat::ALL.len()],
    /// One bit for each threat that has a cell.
    kinds: u8,
}

impl Threats {
    #[inline]
    pub(super) fn change(&mut self, cell: Cell, from: Threat, to: Threat) {
        let (from, to) = (from as usize, to as usize);
        self.cells[from].toggle(cell);
        self.counts[from] = self.counts[from].wrapping_sub(1);
        self.kinds &= !(u8::from(self.counts[from] == 0) << from);
        self.cells[to].toggle(cell);
        self.counts[to] = self.counts[to].wrapping_add(1);
        self.kinds |= 1 << to;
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
