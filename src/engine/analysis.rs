//! Studying one position: its best lines, and proofs of a win.

use std::time::Duration;

use super::{Engine, Interrupt, Limits, Line, Purpose, Report, Request, Score};
use crate::game::{Game, Point, Situation};
use crate::search::Observer;
use crate::search::solver::{self, Meter};
pub(crate) use crate::search::solver::{Means, Solution};

/// Before a search, the solver gets one part in this many of its time and nodes.
const SOLVER_SHARE: u32 = 8;
/// However long the search may take, the solver holds it up for a fraction of a second at most.
const MOST_SOLVER_NODES: u64 = 400_000;

/// Looks for a forced win of the side to move, in a game that is not over. Also gives the number
/// of moves that it tried.
pub(crate) fn solve(
    game: &Game,
    means: Means,
    time: Duration,
    interrupt: &Interrupt,
) -> (Solution, u64) {
    let mut meter = Meter::new(Some(time), None, interrupt.clone());
    (solver::prove_win(game.situation(), means, &mut meter), meter.nodes())
}

/// The same by threats, within the time and the nodes of `limits`.
pub(crate) fn solve_under(game: &Game, limits: Limits, interrupt: &Interrupt) -> Solution {
    let time = limits.turn.or(limits.nodes.is_none().then_some(Limits::DEFAULT_TURN));
    solver::prove_win(
        game.situation(),
        Means::Threats,
        &mut Meter::new(time, limits.nodes, interrupt.clone()),
    )
}

/// The line of a win by threats, if the solver proves one within `nodes`.
pub(crate) fn win_within(game: &Game, nodes: u64, interrupt: &Interrupt) -> Option<Vec<Point>> {
    Some(
        proved_line(solve_under(game, Limits::default().nodes(nodes), interrupt), Score::win_in)?
            .moves,
    )
}

impl Engine {
    /// The best `lines` for the side to move, of which `observer` is told as they deepen. A score
    /// that is decisive is a proof. Of moves that are twins by symmetry, one stands for all. `None`
    /// if the game is over or no move is legal.
    pub(crate) fn best_lines(
        &mut self,
        game: &Game,
        lines: usize,
        limits: Limits,
        interrupt: &Interrupt,
        observer: Observer,
    ) -> Option<Report> {
        self.best_lines_without(&[], game, lines, limits, interrupt, observer)
    }

    /// As [`best_lines`](Self::best_lines), for the moves that are not `excluded`, unless no other is
    /// legal. With a move, its twins must be.
    pub(crate) fn best_lines_without(
        &mut self,
        excluded: &[Point],
        game: &Game,
        lines: usize,
        limits: Limits,
        interrupt: &Interrupt,
        observer: Observer,
    ) -> Option<Report> {
        if game.outcome().is_some() {
            return None;
        }
        let request = Request { lines, excluded, ..analysis_of(game, limits, interrupt) };
        self.in_canonical_form(&request, observer, |engine, request, observer| {
            let excluded = &[request.excluded, &later_twins(request.situation)].concat();
            let request = &Request { excluded, ..request.clone() };
            let win = quick_win(request).map(|line| from_first_twin(line, request.situation));
            let win = win.filter(|line| !excluded.contains(&line.moves[0]));
            let merged = |report| with_win(report, win.as_ref(), lines);
            engine.think(request, &mut |report| observer(&merged(report.clone()))).map(merged)
        })
    }
}

/// The points that a symmetry of `situation` takes to an earlier one.
pub(super) fn later_twins(situation: &Situation) -> Vec<Point> {
    let (size, symmetries) = (situation.board.size(), situation.symmetries());
    size.points().filter(|&at| symmetries.iter().any(|it| it.point(at, size) < at)).collect()
}

/// `line`, turned so that it starts with none of the [`later_twins`].
fn from_first_twin(line: Line, situation: &Situation) -> Line {
    let size = situation.board.size();
    let forms = situation.symmetries().into_iter();
    let forms = forms.map(|it| line.moves.iter().map(|&point| it.point(point, size)).collect());
    Line { moves: forms.min().expect("the identity is one"), ..line }
}

/// A request for one line, whose time runs from now.
pub(crate) fn analysis_of<'a>(
    game: &'a Game,
    limits: Limits,
    interrupt: &Interrupt,
) -> Request<'a> {
    let request = Request::new(game.situation(), limits);
    Request { interrupt: interrupt.clone(), purpose: Purpose::Analysis, ..request }
}

/// A win by threats, which the solver finds at lengths that the search does not reach.
pub(crate) fn quick_win(request: &Request) -> Option<Line> {
    let solution = solver::prove_win(request.situation, Means::Threats, &mut meter(request));
    proved_line(solution, Score::win_in)
}

/// A loss to a threat that already stands.
pub(crate) fn quick_loss(request: &Request) -> Option<Line> {
    proved_line(solver::prove_loss(request.situation, &mut meter(request)), Score::loss_in)
}

fn meter(Request { limits, interrupt, .. }: &Request) -> Meter {
    let nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / u64::from(SOLVER_SHARE));
    let time = limits.turn.map(|time| time / SOLVER_SHARE);
    Meter::new(time, Some(nodes.min(MOST_SOLVER_NODES)), interrupt.clone())
}

fn proved_line(solution: Solution, score: fn(usize) -> Score) -> Option<Line> {
    let Solution::Win(moves) = solution else { return None };
    Some(Line { score: score(moves.len()), depth: moves.len() as u32, moves })
}

/// The best `lines` of the report's and the solver's `win`.
fn with_win(mut report: Report, win: Option<&Line>, lines: usize) -> Report {
    let Some(win) = win else { return report };
    let starts_alike = |line: &Line| line.moves[0] == win.moves[0];
    if !report.lines.iter().any(|line| starts_alike(line) && line.score >= win.score) {
        report.lines.retain(|line| !starts_alike(line) && line.depth > 0);
        report.lines.push(win.clone());
        report.lines.sort_by_key(|line| -line.score);
        report.lines.truncate(lines.max(1));
    }
    report
}
