//! Keeps the network's board up to date along a search.

use super::ThreatNet;
use super::board::{Board, Saved, Windows};
use super::cells::CellOutputs;
use super::sizes::WIDTH;
use crate::eval::VectorPath;
use crate::eval::inputs::{self, WindowTable};
use crate::eval::layer::{Summary, VALUES};
use crate::eval::network::Follower;
use crate::game::{Colour, Direction};
use crate::position::{Cell, CellSet, Combo, Position};

#[derive(Clone, Copy, Default)]
struct Ply {
    /// How many cells have been saved, up to and including this ply's move.
    saved: usize,
    channel_sums: [u16; WIDTH],
    threat_cells: CellSet,
    summary: Option<Summary>,
}

/// Follows one [`Position`], catching up with its moves only when asked.
pub(in crate::eval) struct Accumulator<'a> {
    network: &'a ThreatNet,
    windows: &'static WindowTable,
    board: Board,
    /// Those past the last ply's are spare room.
    saved: Vec<Saved>,
    plies: Vec<Ply>,
    /// The last of `plies` that is on the position's path.
    known: usize,
}

impl<'a> Accumulator<'a> {
    /// No move may have been made on `position`.
    #[inline(always)]
    pub(in crate::eval) fn new(position: &Position, network: &'a ThreatNet) -> Self {
        let (windows, mut board) = (inputs::window_table(), Board::new());
        let (cell_layer, mut root) = (network.cells.under(position.rule()), Ply::default());
        for cell in position.live_cells().iter() {
            let mut seen = Windows::default();
            for direction in Direction::ALL {
                let [window, _] = windows[usize::from(position.flanks(cell, direction).0)];
                seen = seen.with(direction as usize, window);
            }
            let outputs = match position.stone(cell) {
                Some(colour) => stone(network, colour),
                None => cell_layer(seen, position.combos(cell)),
            };
            board.replace(cell, (seen, outputs), &mut Saved::default(), &mut root.channel_sums);
            root.threat_cells.toggle_if(cell, Combo::either_threatens(position.combos(cell)));
        }
        let mut plies = Vec::with_capacity(Position::USUAL_PLIES);
        plies.push(root);
        let saved = Vec::with_capacity(Position::MOST_CHANGES * Position::USUAL_PLIES);
        Self { network, windows, board, saved, plies, known: 0 }
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position) {
        let stale = self.plies[self.known].saved..self.plies[self.plies.len() - 1].saved;
        self.board.restore(&self.saved[stale]);
        self.plies.truncate(self.known + 1);
        while self.known < position.ply() {
            self.follow_move(position);
        }
    }

    #[inline(always)]
    fn follow_move(&mut self, position: &Position) {
        let Ply { saved, channel_sums, threat_cells, .. } = self.plies[self.known];
        self.plies.push(Ply { saved, channel_sums, threat_cells, summary: None });
        self.known += 1;
        let (ply, board) = (&mut self.plies[self.known], &mut self.board);
        if self.saved.len() < ply.saved + Position::MOST_CHANGES {
            self.saved.resize(ply.saved + Position::MOST_CHANGES, Saved::default());
        }
        let (changes, saved) = (position.changes(self.known), &mut self.saved[ply.saved..]);
        ply.saved += changes.len();
        let (cell_layer, mut sums) = (self.network.cells.under(position.rule()), channel_sums);

        let (played, colour) = (changes[0].cell(), position.mover_of(self.known));
        let outputs = (Windows::default(), stone(self.network, colour));
        board.replace(played, outputs, &mut saved[0], &mut sums);
        ply.threat_cells.toggle_if(played, Combo::either_threatens(changes[0].combos().0));
        let (lines, window_table) = (position.lines_after(self.known), self.windows);
        for (change, saved) in changes[1..].iter().zip(&mut saved[1..]) {
            let (cell, (before, after)) = (change.cell(), change.combos());
            let (direction, flanks) = lines.flanks(cell);
            let windows =
                board.windows(cell).with(direction, window_table[usize::from(flanks.0)][0]);
            board.replace(cell, (windows, cell_layer(windows, after)), saved, &mut sums);
            let differs = Combo::either_threatens(before) != Combo::either_threatens(after);
            ply.threat_cells.toggle_if(cell, differs);
        }
        ply.channel_sums = sums;
    }

    #[inline(always)]
    fn summary(&mut self, position: &Position, value: i32, path: VectorPath) -> Summary {
        self.catch_up(position);
        let ply = &mut self.plies[self.known];
        if let Some(summary) = ply.summary {
            return summary;
        }
        let mut pool = self.network.pool(position);
        for cell in ply.threat_cells.iter() {
            pool.add(&self.board.surroundings(position, cell), path);
        }
        let global_features = inputs::global_features(position, value);
        *ply.summary.insert(pool.summary(&ply.channel_sums, &global_features, path))
    }
}

#[inline(always)]
fn stone(network: &ThreatNet, colour: Colour) -> CellOutputs {
    CellOutputs { signals: [network.cells.stones[colour as usize]; 4], channels: [0; _] }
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
        let (query, board) = (self.network.query(position, &summary, path), &self.board);
        #[inline(always)]
        move |cell| query.policy(&board.surroundings(position, cell), path)
    }
}
