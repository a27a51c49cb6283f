//! Fixed positions to a fixed depth. On one thread the node count is a fingerprint of the search:
//! it is the same on every run and machine, and only a change of behaviour moves it.

use std::sync::Arc;
use std::time::Duration;

use super::{Engine, Level, Limits, Report, Request, Setting};
use crate::eval::{VectorPath, Weights};
use crate::game::{Game, Point, Rule, Size};

/// Middlegames from Quinta's own play. Each line is a board's side and the moves.
const POSITIONS: &str = include_str!("bench_positions.txt");

#[derive(Clone, Debug)]
pub(crate) struct Bench {
    pub(crate) rule: Rule,
    pub(crate) depth: u32,
    pub(crate) threads: usize,
    pub(crate) vector_path: VectorPath,
    pub(crate) weights: Arc<Weights>,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            rule: Rule::Freestyle,
            depth: 16,
            threads: 1,
            vector_path: VectorPath::fastest(),
            weights: Weights::shipped(),
        }
    }
}

impl Bench {
    /// Searches each position afresh. Returns the nodes and the time of all.
    pub(crate) fn run(&self, mut on_position: impl FnMut(&Report)) -> (u64, Duration) {
        let mut engine = Engine::new(Level::Max).with_seed(0).with_threads(self.threads);
        engine.set(Setting::TableBytes(Some(8 << 20)));
        engine.set(Setting::VectorPath(self.vector_path));
        engine.set(Setting::Weights(self.weights.clone()));
        let mut totals = (0, Duration::ZERO);
        for line in POSITIONS.lines() {
            let game = self.read_position(line).expect("the bench's positions are legal");
            engine.forget();
            let request = Request::new(game.situation(), Limits::default().depth(self.depth));
            let report = engine.think(&request, &mut |_| {}).expect("a middlegame has a move");
            on_position(&report);
            totals = (totals.0 + report.nodes, totals.1 + report.elapsed);
        }
        totals
    }

    fn read_position(&self, line: &str) -> Option<Game> {
        let (side, moves) = line.split_once(' ')?;
        let moves: Result<Vec<Point>, _> = moves.split(' ').map(str::parse).collect();
        Game::with_moves(side.parse::<Size>().ok()?, self.rule, &moves.ok()?).ok()
    }
}
