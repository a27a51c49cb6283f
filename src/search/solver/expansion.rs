//! The moves of each node: the attacker's threats, and every defence that might work.

use super::fours::{FoursWin, Reach};
use super::proof::{Numbers, ProofMove, ProofNode, Prover, Standing};
use super::zone::Zone;
use crate::game::Direction;
use crate::position::{Cell, CellSet, Position, Shape, Threat};

/// Which threats the attacker tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Moves that build on a line or take a four away, and then threaten a short chain of fours.
    Likely,
    All,
}

impl Scope {
    pub(super) const WIDENING: [Self; 2] = [Self::Likely, Self::All];

    fn reach(self) -> Reach {
        match self {
            Self::Likely => Reach { fours: 4, is_chained: true },
            Self::All => Reach::ALL,
        }
    }
}

/// The wins by fours that every new position is checked for.
const QUICK: Reach = Reach { fours: 10, is_chained: true };
/// The guess for a position that has been made but not expanded.
const UNEXPLORED: Standing = Standing::Open(Numbers { proof: 8, disproof: 4 });

impl Prover<'_, '_> {
    /// The node of a position that the table does not hold.
    pub(super) fn expand(&mut self) -> ProofNode {
        if self.boards.is_attackers_turn() { self.attacks() } else { self.defences() }
    }

    fn attacks(&mut self) -> ProofNode {
        if let Some(win) = self.fours.find_shortest(&mut self.boards.position, QUICK, self.meter) {
            return ProofNode::new(won_by(&win));
        }
        let mut node = ProofNode::new(UNEXPLORED);
        let is_forced = self.boards.position.opposing_threats().has(Threat::Five);
        for cell in self.attacking_cells().iter() {
            if node.is_open() && !self.boards.position.is_banned(cell) {
                let cost = if is_forced { 0 } else { cost_of_attack(&self.boards.position, cell) };
                node.add(self.move_on(cell, cost), self.after(cell, Self::judge_attack), true);
            }
        }
        node
    }

    fn attacking_cells(&mut self) -> CellSet {
        let position = &mut self.boards.position;
        if position.opposing_threats().has(Threat::Five) {
            return position.blocks().into_iter().flatten().collect();
        }
        if self.scope == Scope::All {
            return *position.empty_cells();
        }
        let fours = position.own_threats().fours();
        let builds = |&cell: &Cell| shapes(position, cell).any(|shape| shape >= Shape::OpenTwo);
        let builders: CellSet = position.candidates().iter().filter(builds).collect();
        let cells = builders | position.opposing_threats().fours();
        position.defences().map_or(cells, |defences| cells & defences.cells) | fours
    }

    /// A first guess at the attacking move that has just been made.
    fn judge_attack(&mut self) -> Standing {
        if let Some(node) = self.nodes.get(self.boards.position.key()) {
            return node.standing;
        }
        let Some(zone) = self.threatened_zone() else { return Standing::Failed };
        let defences = (zone.cells & *self.boards.position.empty_cells()).iter().count() as u32;
        Standing::Open(Numbers { proof: 1 + 2 * defences, disproof: 1 })
    }

    /// Where the defender must play, or `None` if the attack has run out or comes too late.
    fn threatened_zone(&mut self) -> Option<Zone> {
        let position = &mut self.boards.position;
        if position.static_win().is_some_and(|win| win.plies <= 3) || position.is_full() {
            return None;
        }
        if position.opposing_threats().has(Threat::Five) {
            let cells = position.blocks().into_iter().flatten().collect();
            return Some(Zone { cells, turns_on_ban: false });
        }
        let reach = self.scope.reach();
        Some(self.fours.find_shortest(self.boards.after_pass(), reach, self.meter)?.zone)
    }

    fn defences(&mut self) -> ProofNode {
        let Some(zone) = self.threatened_zone() else { return ProofNode::new(Standing::Failed) };
        if self.fours.find(&mut self.boards.position, QUICK, self.meter).is_some() {
            return ProofNode::new(Standing::Failed);
        }
        let mut node =
            ProofNode { needs_every_cell: zone.turns_on_ban, ..ProofNode::new(UNEXPLORED) };
        self.add_defences(&mut node, zone.cells & *self.boards.position.empty_cells());
        // Where the whole zone is banned, the line still needs a move to go on with.
        let is_four = self.boards.position.opposing_threats().has(Threat::Five);
        node.needs_every_cell |= !is_four && node.beaten.is_none() && node.branches.is_empty();
        node
    }

    pub(super) fn add_defences(&mut self, node: &mut ProofNode, cells: CellSet) {
        for cell in cells.iter() {
            if node.is_open() && !self.boards.position.is_banned(cell) {
                node.add(self.move_on(cell, 0), self.after(cell, Self::judge_defence), false);
            }
        }
    }

    fn move_on(&self, cell: Cell, cost: u16) -> ProofMove {
        let position = &self.boards.position;
        ProofMove { cell, cost, is_four: position.combo(cell, position.to_move()).makes_four() }
    }

    /// A first guess at the defence that has just been made.
    fn judge_defence(&mut self) -> Standing {
        if let Some(node) = self.nodes.get(self.boards.position.key()) {
            return node.standing;
        }
        let win = self.fours.find(&mut self.boards.position, QUICK, self.meter);
        win.map_or(UNEXPLORED, |win| won_by(&win))
    }
}

fn won_by(win: &FoursWin) -> Standing {
    Standing::Won { next: win.moves.first().copied(), plies: win.plies() as u16 }
}

/// What the mover's stone would make along each line.
fn shapes(position: &Position, cell: Cell) -> impl Iterator<Item = Shape> {
    Direction::ALL.into_iter().map(move |d| position.shape(cell, position.to_move(), d))
}

/// Low for a move that works on several lines, since that leaves something to go on with.
fn cost_of_attack(position: &Position, cell: Cell) -> u16 {
    let worth = |shape| match shape {
        Shape::ClosedTwo => 1,
        Shape::OpenTwo | Shape::WideTwo | Shape::FreeTwo => 3,
        Shape::ClosedThree => 4,
        Shape::OpenThree | Shape::WideThree => 5,
        Shape::Four => 2,
        _ => 0,
    };
    2 * 12_u16.saturating_sub(shapes(position, cell).map(worth).sum())
}
