//! The moves at the root, and what the iterations so far have found of each.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::picker::{Pick, Picker};
use super::worker::Worker;
use crate::eval::{Score, Stance};
use crate::position::{Cell, CellSet, Threat};

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub(super) pick: Pick,
    /// The level's blur, which its score includes.
    pub(super) noise: i32,
    /// Its score when it was last the best, or the bound that showed it to be hopeless.
    pub(super) score: Score,
    pub(super) depth: u32,
    /// Spent on it in all iterations, by all workers.
    pub(super) nodes: u64,
    pub(super) line: Vec<Cell>,
}

impl RootMove {
    fn new(pick: Pick, noise: i32) -> Self {
        Self { pick, noise, score: Score::DRAW, depth: 0, nodes: 0, line: vec![pick.cell] }
    }
}

impl Worker<'_> {
    /// The moves worth a search, the best-looking first. Never empty.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let task = self.shared.task;
        let excluded: CellSet = task.excluded.iter().map(|&point| point.into()).collect();
        let (likely, empty) = (self.likely_root_moves(), *self.position.empty_cells());
        let choices =
            [likely - excluded, self.position.candidates() - excluded, empty - excluded, empty];
        let mut cells = (choices.iter())
            .map(|cells| cells.iter().filter(|&cell| !self.position.is_banned(cell)).collect())
            .find(|cells: &Vec<Cell>| !cells.is_empty())
            .expect("a task has a legal move");

        let is_defending = self.position.defences().is_some();
        let stance = if is_defending { Stance::Defending } else { Stance::Free };
        let (mut policies, rated) = ([0; Cell::COUNT], cells.iter().copied().collect());
        self.evaluator.rate(&self.position, &rated, stance, |cell, a| policies[cell.index()] = a);
        let policy = |cell: Cell| policies[cell.index()];
        // Where all is lost, a block is still the move that people expect.
        let is_block = |cell| self.position.opposing_threats().cells(Threat::Five).contains(cell);
        let centre = Cell::from(task.situation.board.size().centre());
        cells.sort_by_cached_key(|&cell| (!is_block(cell), -policy(cell), cell.distance(centre)));
        cells.truncate(task.mode.breadth().unwrap_or(usize::MAX));

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(task.seed ^ self.position.key().0);
        let top_policy = policy(cells[0]);
        let root_move = |cell| {
            // Without this, a weak level would often answer a three with an idle four.
            let is_evasion = is_defending && self.position.own_threats().fours().contains(cell);
            let noise = if is_evasion { 0 } else { rng.random_range(0..=task.noise) };
            RootMove::new(Pick { cell, policy_gap: (top_policy - policy(cell)).max(0) }, noise)
        };
        let mut moves: Vec<_> = cells.into_iter().map(root_move).collect();
        // The search for the move before has usually been here.
        let known = self.shared.table.probe(self.position.key()).and_then(|entry| entry.best);
        if self.mode.prunes()
            && let Some(index) = moves.iter().position(|root| Some(root.pick.cell) == known)
        {
            moves[index].pick.policy_gap = 0;
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// The legal moves that are neither among `moves` nor excluded.
    pub(super) fn other_root_moves(&mut self, moves: &[RootMove]) -> Vec<RootMove> {
        let excluded = self.shared.task.excluded.iter().map(|&point| point.into());
        let known = moves.iter().map(|root| root.pick.cell).chain(excluded).collect();
        let others = *self.position.empty_cells() - known;
        let legal = others.iter().filter(|&cell| !self.position.is_banned(cell));
        legal.map(|cell| RootMove::new(Pick { cell, policy_gap: 0 }, 0)).collect()
    }

    fn likely_root_moves(&mut self) -> CellSet {
        if self.position.own_threats().has(Threat::Five) {
            return *self.position.own_threats().cells(Threat::Five);
        }
        if self.position.opposing_threats().has(Threat::Five) {
            return self.position.blocks().into_iter().flatten().collect();
        }
        let mut picker = Picker::new(self, None, None);
        let cells = std::iter::from_fn(|| picker.next(self)).map(|pick| pick.cell).collect();
        picker.finish(self);
        cells
    }
}
