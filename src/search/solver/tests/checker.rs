//! Checks a claimed win on the referee's board, against every legal defence.
//!
//! The solver only suggests the attacker's moves. Whether they win is decided here, without its
//! zones, its tables or the fast position.

use std::collections::HashSet;

use super::super::{Means, Solution, Solver};
use super::meter;
use crate::game::{Point, Situation, Square};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unconfirmed {
    /// After these moves the attacker fouls, is beaten to the five, or is left without a win.
    Refuted(Vec<Point>),
    /// The proof is larger than the checker was allowed to follow.
    TooLarge,
}

pub(super) struct Checker {
    situation: Situation,
    path: Vec<Point>,
    solver: Solver,
    means: Means,
    /// The positions, with the attacker to move, that have passed.
    won: HashSet<Vec<u8>>,
    nodes_left: u64,
}

/// What a position costs the checker, in the solver's nodes.
const POSITION_NODES: u64 = 200;

impl Checker {
    /// `nodes` limits the work.
    pub(super) fn new(situation: &Situation, means: Means, nodes: u64) -> Self {
        let (situation, solver) = (situation.clone(), Solver::default());
        Self { situation, path: Vec::new(), solver, means, won: HashSet::new(), nodes_left: nodes }
    }

    /// Checks that the side to move wins by `line[0]`. The rest of the line is a suggestion.
    pub(super) fn check_attack(&mut self, line: &[Point]) -> Result<(), Unconfirmed> {
        let point = line[0];
        if self.makes_five(point) {
            return Ok(());
        }
        if self.situation.board.check_empty(point).is_err() || self.situation.ban(point).is_some() {
            return Err(self.refuted(Some(point)));
        }
        self.after(point, |checker| checker.check_defences(&line[1..]))
    }

    /// Checks that the side to move loses, whatever it plays.
    pub(super) fn check_defences(&mut self, line: &[Point]) -> Result<(), Unconfirmed> {
        let defender = self.situation.to_move;
        let five = self.situation.five_points(defender).next();
        if five.is_some() || self.situation.board.is_full() {
            return Err(self.refuted(five));
        }
        let fives: Vec<_> = self.situation.five_points(!defender).collect();
        let replies: Vec<_> = self.situation.board.points_with(Square::Empty).collect();
        for reply in replies {
            let is_too_late = self.after(reply, |c| fives.iter().any(|&five| c.makes_five(five)));
            if !is_too_late && self.situation.ban(reply).is_none() {
                let rest = line.strip_prefix(&[reply]).unwrap_or_default();
                self.after(reply, |checker| checker.check_position(rest))?;
            }
        }
        Ok(())
    }

    fn check_position(&mut self, line: &[Point]) -> Result<(), Unconfirmed> {
        let stones = self.stones();
        if !self.won.contains(&stones) {
            let line = if line.is_empty() { self.suggestion()? } else { line.to_vec() };
            self.check_attack(&line)?;
            self.won.insert(stones);
        }
        Ok(())
    }

    fn suggestion(&mut self) -> Result<Vec<Point>, Unconfirmed> {
        let mut meter = meter(None, Some(self.nodes_left));
        let solution = self.solver.prove_win(&self.situation, self.means, &mut meter);
        self.nodes_left = self.nodes_left.saturating_sub(meter.nodes() + POSITION_NODES);
        match solution {
            Solution::Win(line) => Ok(line),
            Solution::None => Err(self.refuted(None)),
            Solution::Unknown => Err(Unconfirmed::TooLarge),
        }
    }

    fn makes_five(&self, point: Point) -> bool {
        let Situation { board, rule, to_move } = &self.situation;
        board.check_empty(point).is_ok() && rule.winning_row(board, point, *to_move).is_some()
    }

    fn stones(&self) -> Vec<u8> {
        let board = &self.situation.board;
        let code = |point| match board.get(point) {
            Square::Stone(colour) => 1 + colour as u8,
            Square::Empty | Square::Dead => 0,
        };
        board.size().points().map(code).collect()
    }

    fn refuted(&self, last: Option<Point>) -> Unconfirmed {
        Unconfirmed::Refuted(self.path.iter().copied().chain(last).collect())
    }

    fn after<T>(&mut self, point: Point, work: impl FnOnce(&mut Self) -> T) -> T {
        self.situation.place(point);
        self.path.push(point);
        let result = work(self);
        self.path.pop();
        self.situation.lift(point);
        result
    }
}
