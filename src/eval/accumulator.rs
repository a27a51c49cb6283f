//! The network's running sums: the lanes of each empty cell, and their pool.

use super::inputs::{self, WindowTable};
use super::network::{Lanes, Summary};
use super::{Network, VectorPath};
use crate::game::{Colour, Direction};
use crate::position::{Cell, Position};

/// Black's view and White's.
type Views = [Lanes; 2];

#[derive(Clone, Copy)]
struct Ply {
    pooled: Views,
    /// How many versions there are up to and including this ply's.
    versions: usize,
    summary: Option<Summary>,
}

/// Follows one [`Position`], catching up with its moves only when asked. A changed cell gets a new
/// version of its lanes, so that going back takes no arithmetic.
pub(super) struct Accumulator<'a> {
    pub(super) network: &'a Network,
    windows: &'static WindowTable,
    /// Not yet clipped. Those past the last ply's are spare room.
    versions: Vec<Views>,
    /// For each version: its cell, and that cell's version before.
    replaced: Vec<(Cell, u16)>,
    current: [u16; Cell::COUNT],
    plies: Vec<Ply>,
    /// The last of `plies` that is on the position's path.
    known: usize,
}

/// A move changes four cells each way along four lines.
const MOST_CHANGES: usize = 32;

impl<'a> Accumulator<'a> {
    /// No move may have been made on `position`.
    #[inline(always)]
    pub(super) fn new(position: &Position, network: &'a Network) -> Self {
        let (windows, mut current) = (inputs::window_table(), [0; _]);
        let room = Cell::COUNT + MOST_CHANGES * Position::USUAL_PLIES;
        let (mut versions, mut pooled) = (Vec::with_capacity(room), [Lanes::ZERO; 2]);
        for cell in position.empty_cells().iter() {
            let mut views = [network.bias; 2];
            for direction in Direction::ALL {
                let seen = windows[usize::from(position.flanks(cell, direction).0)];
                for view in 0..2 {
                    views[view] = views[view].changed(&Lanes::ZERO, network.row(seen[view]));
                }
            }
            for view in 0..2 {
                pooled[view] = pooled[view].changed(&Lanes::ZERO, &views[view].clipped());
            }
            current[cell.index()] = versions.len() as u16;
            versions.push(views);
        }
        let mut plies = Vec::with_capacity(Position::USUAL_PLIES);
        plies.push(Ply { pooled, versions: versions.len(), summary: None });
        Self {
            network,
            windows,
            versions,
            replaced: Vec::with_capacity(room),
            current,
            plies,
            known: 0,
        }
    }

    #[inline(always)]
    pub(super) fn follow_undo(&mut self, position: &Position) {
        self.known = self.known.min(position.ply());
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) {
        let stale = self.plies[self.known].versions..self.plies[self.plies.len() - 1].versions;
        for &(cell, before) in self.replaced.get(stale).unwrap_or_default().iter().rev() {
            self.current[cell.index()] = before;
        }
        self.plies.truncate(self.known + 1);
        while self.known < position.ply() {
            self.follow_move(position);
        }
    }

    #[inline(always)]
    fn follow_move(&mut self, position: &Position) {
        let Ply { mut pooled, versions: mut count, .. } = self.plies[self.known];
        self.known += 1;
        if self.replaced.len() < count + MOST_CHANGES {
            self.versions.resize(count + MOST_CHANGES, [Lanes::ZERO; 2]);
            self.replaced.resize(count + MOST_CHANGES, Default::default());
        }
        let (network, versions) = (self.network, self.versions.as_mut_slice());
        let played =
            &versions[usize::from(self.current[position.changes(self.known)[0].cell().index()])];
        for view in 0..2 {
            pooled[view] = pooled[view].changed(&played[view].clipped(), &Lanes::ZERO);
        }
        for (cell, before, after) in position.flank_changes(self.known) {
            let version = std::mem::replace(&mut self.current[cell.index()], count as u16);
            let before = self.windows[usize::from(before.0)];
            let after = self.windows[usize::from(after.0)];
            for view in 0..2 {
                let old = versions[usize::from(version)][view];
                let new = old.changed(network.row(before[view]), network.row(after[view]));
                pooled[view] = pooled[view].changed(&old.clipped(), &new.clipped());
                versions[count][view] = new;
            }
            self.replaced[count] = (cell, version);
            count += 1;
        }
        self.plies.push(Ply { pooled, versions: count, summary: None });
    }

    /// `value` is the tables' score. The accumulator must have caught up.
    #[inline(always)]
    pub(super) fn summary(&mut self, position: &Position, value: i32, path: VectorPath) -> Summary {
        let ply = &mut self.plies[self.known];
        if let Some(summary) = ply.summary {
            return summary;
        }
        let pooled = for_mover(&ply.pooled, position.to_move());
        *ply.summary.insert(self.network.summary(pooled, &inputs::facts(position, value), path))
    }

    /// The mover's view of an empty cell, and the waiter's.
    #[inline(always)]
    pub(super) fn lanes(&self, cell: Cell, mover: Colour) -> [&Lanes; 2] {
        for_mover(&self.versions[usize::from(self.current[cell.index()])], mover)
    }
}

#[inline(always)]
fn for_mover(views: &Views, mover: Colour) -> [&Lanes; 2] {
    [&views[mover as usize], &views[!mover as usize]]
}
