//! The solver and the search, side by side: each proves wins that the other cannot.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::analysis::{Means, Solution, analysis_of, solve};
use crate::engine::{Engine, Interrupt, Level, Limits, Report, Score};
use crate::game::{Game, Point};

/// Once the search has a win, the solver has this long to find one by threats alone.
const SOLVER_GRACE: Duration = Duration::from_secs(1);
/// Once the solver has ruled out threats, the search goes on only for a side that is ahead.
const LEAST_DEPTH: u32 = 12;
const PROMISING: Score = Score(150);
const LOOK_INTERVAL: Duration = Duration::from_millis(5);

pub(super) struct Findings {
    pub(super) by_solver: Solution,
    /// A win that the solver lacks.
    pub(super) by_search: Option<Vec<Point>>,
    pub(super) nodes: u64,
}

pub(super) fn prove(game: &Game, means: Means, time: Duration, ctrl_c: &Interrupt) -> Findings {
    if means == Means::Fours {
        let (by_solver, nodes) = solve(game, means, time, ctrl_c);
        return Findings { by_solver, by_search: None, nodes };
    }
    let (stop_solver, stop_search) = (Interrupt::default(), Interrupt::default());
    let (sender, reports) = mpsc::channel();
    thread::scope(|scope| {
        let search = scope.spawn(|| {
            let request = analysis_of(game, Limits::default().time(time), &stop_search);
            let observer = &mut |report: &Report| drop(sender.send(report.best().clone()));
            let mut engine = Engine::new(Level::Max).with_threads(1);
            engine.in_canonical_form(&request, observer, Engine::think)
        });
        let mut solver = Some(scope.spawn(|| solve(game, means, time, &stop_solver)));
        let (mut solved, mut won_at, mut is_promising) = (None, None, true);
        while solved.is_none() || !search.is_finished() {
            if let Ok(best) = reports.recv_timeout(LOOK_INTERVAL) {
                is_promising =
                    !best.score.is_win() && (best.depth < LEAST_DEPTH || best.score >= PROMISING);
                won_at = won_at.or(best.score.is_win().then(Instant::now));
            }
            if let Some(solver) = solver.take_if(|solver| solver.is_finished()) {
                solved = Some(solver.join().expect("the solver does not panic"));
            }
            if ctrl_c.is_stopped() || won_at.is_some_and(|at| at.elapsed() >= SOLVER_GRACE) {
                stop_solver.stop();
            }
            match solved {
                Some((Solution::None, _)) if is_promising && !ctrl_c.is_stopped() => {}
                Some(_) => stop_search.stop(),
                None => {}
            }
        }
        let (by_solver, solver_nodes) = solved.expect("the loop has waited for it");
        let report = search.join().expect("the engine catches its panics");
        let nodes = solver_nodes + report.as_ref().map_or(0, |report| report.nodes);
        let is_news = |report: &Report| {
            report.best().score.is_win() && !matches!(by_solver, Solution::Win(_))
        };
        let by_search = report.filter(is_news).map(|report| report.best().moves.clone());
        Findings { by_solver, by_search, nodes }
    })
}
