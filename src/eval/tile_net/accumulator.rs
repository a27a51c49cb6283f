//! The network's running sums: the channels of each empty cell and of each tile, and the line
//! features.

use super::TileNet;
use super::line_features::LineFeatures;
use super::network::{Channels, Perspectives, Surroundings};
use super::tiles::Tiling;
use crate::eval::VectorPath;
use crate::eval::inputs::{self, WindowTable};
use crate::eval::layer::{Summary, VALUES};
use crate::eval::network::Follower;
use crate::game::Direction;
use crate::position::{Cell, Position};

#[derive(Clone, Copy)]
struct AccumulatorPly {
    /// How many versions there are up to and including this ply's.
    versions: usize,
    summary: Option<Summary>,
}

/// Follows one [`Position`], catching up with its moves only when asked. A changed cell gets a new
/// version of its channels, so that going back takes no arithmetic.
pub(in crate::eval) struct Accumulator<'a> {
    network: &'a TileNet,
    windows: &'static WindowTable,
    /// Not yet clipped. Those past the last ply's are spare room.
    versions: Vec<Perspectives>,
    /// For each version: its cell, and that cell's version before.
    replaced: Vec<(Cell, u16)>,
    current: [u16; Cell::COUNT],
    tiling: Tiling,
    /// The sums of the cells' clipped channels, for one ply after another.
    tiles: Vec<Perspectives>,
    line_features: Box<LineFeatures>,
    /// How many versions the line features have followed. Only nodes that rate moves need them.
    featured: usize,
    plies: Vec<AccumulatorPly>,
    /// The last of `plies` that is on the position's path.
    known: usize,
}

/// A move changes its own cell, and four each way along four lines.
const MOST_CHANGES: usize = 33;
const NO_CHANNELS: Perspectives = [Channels::ZERO; 2];

impl<'a> Accumulator<'a> {
    /// No move may have been made on `position`.
    #[inline(always)]
    pub(in crate::eval) fn new(position: &Position, network: &'a TileNet) -> Self {
        let (windows, mut current) = (inputs::window_table(), [0; _]);
        let room = Cell::COUNT + MOST_CHANGES * Position::USUAL_PLIES;
        let (mut versions, mut line_features) = (Vec::with_capacity(room), LineFeatures::new());
        let tiling = Tiling::new(position);
        let mut tiles = Vec::with_capacity(tiling.count * Position::USUAL_PLIES);
        tiles.resize(tiling.count, NO_CHANNELS);
        for cell in position.empty_cells().iter() {
            let mut perspectives = [network.bias; 2];
            for direction in Direction::ALL {
                let seen = windows[usize::from(position.flanks(cell, direction).0)];
                for perspective in 0..2 {
                    perspectives[perspective] = perspectives[perspective]
                        .changed(&Channels::ZERO, network.row(seen[perspective]));
                }
            }
            for (tile, channels) in tiles[tiling.tile_of(cell)].iter_mut().zip(perspectives) {
                *tile = tile.changed(&Channels::ZERO, &channels.clipped());
            }
            line_features.set(cell, &perspectives);
            current[cell.index()] = versions.len() as u16;
            versions.push(perspectives);
        }
        let mut plies = Vec::with_capacity(Position::USUAL_PLIES);
        plies.push(AccumulatorPly { versions: versions.len(), summary: None });
        Self {
            network,
            windows,
            featured: versions.len(),
            versions,
            replaced: Vec::with_capacity(room),
            current,
            tiling,
            tiles,
            line_features,
            plies,
            known: 0,
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position) {
        let stale = self.plies[self.known].versions..self.plies[self.plies.len() - 1].versions;
        while self.featured > stale.start {
            self.featured -= 1;
            let (cell, before) = self.replaced[self.featured];
            self.line_features.set(cell, &self.versions[usize::from(before)]);
        }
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
        let (mut count, tiling) = (self.plies[self.known].versions, self.tiling);
        self.known += 1;
        if self.replaced.len() < count + MOST_CHANGES {
            self.versions.resize(count + MOST_CHANGES, NO_CHANNELS);
            self.replaced.resize(count + MOST_CHANGES, Default::default());
        }
        self.tiles.truncate(self.known * tiling.count);
        self.tiles.extend_from_within((self.known - 1) * tiling.count..);
        let tiles = &mut self.tiles[self.known * tiling.count..];
        let (network, versions) = (self.network, self.versions.as_mut_slice());

        let played = position.changes(self.known)[0].cell();
        let version = std::mem::replace(&mut self.current[played.index()], count as u16);
        let tile = &mut tiles[tiling.tile_of(played)];
        for (tile, channels) in tile.iter_mut().zip(versions[usize::from(version)]) {
            *tile = tile.changed(&channels.clipped(), &Channels::ZERO);
        }
        (versions[count], self.replaced[count]) = (NO_CHANNELS, (played, version));
        count += 1;
        for (cell, before, after) in position.lines_after(self.known).flank_changes() {
            let version = std::mem::replace(&mut self.current[cell.index()], count as u16);
            let before = self.windows[usize::from(before.0)];
            let after = self.windows[usize::from(after.0)];
            let tile = &mut tiles[tiling.tile_of(cell)];
            for perspective in 0..2 {
                let old = versions[usize::from(version)][perspective];
                let new =
                    old.changed(network.row(before[perspective]), network.row(after[perspective]));
                tile[perspective] = tile[perspective].changed(&old.clipped(), &new.clipped());
                versions[count][perspective] = new;
            }
            self.replaced[count] = (cell, version);
            count += 1;
        }
        self.plies.push(AccumulatorPly { versions: count, summary: None });
    }

    #[inline(always)]
    fn summary(&mut self, position: &Position, value: i32, path: VectorPath) -> Summary {
        self.catch_up(position);
        let ply = &mut self.plies[self.known];
        if let Some(summary) = ply.summary {
            return summary;
        }
        let tiles = &self.tiles[self.known * self.tiling.count..][..self.tiling.count];
        let global_features = inputs::global_features(position, value);
        *ply.summary.insert(self.network.summary(tiles, position.to_move(), &global_features, path))
    }

    /// The accumulator must have caught up.
    #[inline(always)]
    fn catch_up_line_features(&mut self) {
        while self.featured < self.plies[self.known].versions {
            self.line_features.set(self.replaced[self.featured].0, &self.versions[self.featured]);
            self.featured += 1;
        }
    }

    /// Of an empty cell. The line features must have caught up.
    #[inline(always)]
    fn surroundings(&self, position: &Position, cell: Cell) -> Surroundings<'_> {
        Surroundings {
            cell: &self.versions[usize::from(self.current[cell.index()])],
            tile: &self.tiles[self.known * self.tiling.count + self.tiling.tile_of(cell)],
            shape_pairs: position.shape_pairs(cell, position.to_move()),
            line_features: self.line_features.around(cell),
        }
    }
}

impl Follower for Accumulator<'_> {
    #[inline(always)]
    fn follow_undo(&mut self, position: &Position) {
        self.known = self.known.min(position.ply());
    }

    #[inline(always)]
    fn values(&mut self, position: &Position, value: i32, path: VectorPath) -> [i32; VALUES] {
        let summary = self.summary(position, value, path);
        self.network.value_head.values(&summary, path)
    }

    #[inline(always)]
    fn policy(
        &mut self,
        position: &Position,
        value: i32,
        path: VectorPath,
    ) -> impl Fn(Cell) -> i32 {
        let summary = self.summary(position, value, path);
        self.catch_up_line_features();
        let query = self.network.query(&summary, position.to_move(), path);
        #[inline(always)]
        move |cell| query.policy(&self.surroundings(position, cell), path)
    }
}
