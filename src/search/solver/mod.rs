//! Proves wins by unbroken threats. Unlike the search, it never leaves out a defence.
//!
//! `fours` finds wins by fours alone (VCF), and `zone` says which stones could spoil one. A threat
//! is any move after which such a win would follow, so the zone holds its defences. `expansion`
//! builds a tree from threats and defences, which `proof` searches by proof numbers (VCT).

mod boards;
mod expansion;
mod fours;
mod meter;
mod proof;
mod table;
#[cfg(test)]
mod tests;
mod zone;

use crate::game::{Point, Situation};
use crate::position::{Cell, Position, Threat};
use boards::Boards;
use expansion::Scope;
use fours::{FourSearch, Reach};
pub(crate) use meter::Meter;
use proof::{ProofNode, Prover, Standing};
use table::ProofTable;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Means {
    Fours,
    /// Fours, and every move that threatens to win by fours, as an open three does.
    Threats,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solution {
    /// Both sides' moves through the five, against one of the longest defences.
    Win(Vec<Point>),
    /// No win exists by these means.
    None,
    /// A limit came first.
    Unknown,
}

/// The nodes for each quick look for a win by fours, before the search that finds them all.
const GLANCE_NODES: u64 = 100_000;

/// Looks for a win of the side to move, in a game that is not over.
pub(crate) fn prove_win(situation: &Situation, means: Means, meter: &mut Meter) -> Solution {
    Solver::default().prove_win(situation, means, meter)
}

/// Looks for a win of the other side, by a threat that already stands. The line starts with a
/// defence.
pub(crate) fn prove_loss(situation: &Situation, meter: &mut Meter) -> Solution {
    let mut boards = Boards::new(situation, !situation.to_move);
    let line = Solver::default().win_by_threats(&mut boards, meter);
    solution(line, &mut boards, meter)
}

/// What it has found stays true for as long as the same side attacks.
#[derive(Default)]
struct Solver {
    fours: FourSearch,
    nodes: ProofTable<ProofNode>,
}

impl Solver {
    fn prove_win(&mut self, situation: &Situation, means: Means, meter: &mut Meter) -> Solution {
        let mut boards = Boards::new(situation, situation.to_move);
        let line = self.win_by_fours(&mut boards.position, means, meter).or_else(|| {
            (means == Means::Threats).then(|| self.win_by_threats(&mut boards, meter))?
        });
        solution(line, &mut boards, meter)
    }

    fn win_by_fours(
        &mut self,
        position: &mut Position,
        means: Means,
        meter: &mut Meter,
    ) -> Option<Vec<Cell>> {
        let fours = &mut self.fours;
        let win = (meter.within(GLANCE_NODES, |meter| fours.deepen(position, meter)))
            .or_else(|| meter.within(GLANCE_NODES, |m| fours.find(position, Reach::CHAINS, m)))
            .or_else(|| {
                // The search by threats tries every four too.
                let nodes = if means == Means::Fours { u64::MAX } else { GLANCE_NODES };
                meter.within(nodes, |meter| fours.find(position, Reach::ALL, meter))
            })?;
        Some(win.moves)
    }

    fn win_by_threats(&mut self, boards: &mut Boards, meter: &mut Meter) -> Option<Vec<Cell>> {
        Scope::WIDENING.into_iter().find_map(|scope| {
            // A failure says nothing about a wider scope.
            self.nodes.retain(|node| matches!(node.standing, Standing::Won { .. }));
            let (fours, nodes) = (&mut self.fours, &mut self.nodes);
            Prover { boards, fours, nodes, meter, scope }.winning_line()
        })
    }
}

/// `line` stops where the five can no longer be stopped.
fn solution(line: Option<Vec<Cell>>, boards: &mut Boards, meter: &Meter) -> Solution {
    match line {
        Some(line) => Solution::Win(finished(boards, line).into_iter().map(Cell::point).collect()),
        None if meter.is_spent() => Solution::Unknown,
        None => Solution::None,
    }
}

/// Adds the last reply and the five to `moves`.
fn finished(boards: &mut Boards, mut moves: Vec<Cell>) -> Vec<Cell> {
    moves.iter().for_each(|&cell| boards.position.make(cell));
    if !boards.is_attackers_turn() {
        let position = &mut boards.position;
        let (fives, near) =
            (*position.opposing_threats().cells(Threat::Five), position.candidates());
        let empty = *position.empty_cells();
        let mut replies = fives.iter().chain(near.iter()).chain(empty.iter());
        let Some(reply) = replies.find(|&cell| !position.is_banned(cell)) else {
            // Every point that is left is banned, and the foul ends the game.
            moves.extend(empty.iter().next());
            return moves;
        };
        moves.push(reply);
        position.make(reply);
    }
    moves.extend(boards.position.own_threats().first(Threat::Five));
    moves
}
