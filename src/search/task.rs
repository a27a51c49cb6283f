//! What a search is asked, and what it answers.

use std::time::Duration;

use super::{Interrupt, Mode, Params, TimeManager};
use crate::eval::{Network, Score, Tables, VectorPath};
use crate::game::{Point, Situation};

pub(crate) struct Task<'a> {
    /// It must have a legal move.
    pub(crate) situation: &'a Situation,
    pub(crate) tables: &'a Tables,
    pub(crate) network: Option<&'a Network>,
    pub(crate) vector_path: VectorPath,
    pub(crate) params: &'a Params,
    pub(crate) mode: Mode,
    /// The longest win by fours and double threats that is seen beyond the depth, in plies.
    pub(crate) longest_win_seen: usize,
    /// Each root move's score gains a random amount up to this.
    pub(crate) noise: i32,
    pub(crate) seed: u64,
    pub(crate) time_manager: TimeManager,
    pub(crate) max_depth: Option<u32>,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) interrupt: &'a Interrupt,
    /// How many of the best moves get an exact score.
    pub(crate) lines: usize,
    /// Not played, unless no other move is legal.
    pub(crate) excluded: &'a [Point],
}

/// A move, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Never empty.
    pub(crate) moves: Vec<Point>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    /// The best first. Never empty.
    pub(crate) lines: Vec<Line>,
    /// Root moves that lose by force.
    pub(crate) lost: Vec<Point>,
    /// Those, and the root moves that lose against all that the search tried.
    pub(crate) hopeless: Vec<Point>,
    /// The most plies from the root that any line reached.
    pub(crate) deepest_ply: usize,
    /// Moves made, by all threads.
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Report {
    /// A move chosen without a search.
    pub(crate) fn unsearched(point: Point) -> Self {
        Self {
            lines: vec![Line { moves: vec![point], score: Score::DRAW, depth: 0 }],
            lost: Vec::new(),
            hopeless: Vec::new(),
            deepest_ply: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    pub(crate) fn best(&self) -> &Line {
        &self.lines[0]
    }

    pub(crate) fn best_move(&self) -> Point {
        self.best().moves[0]
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// Is told of each finished iteration, on the thread that started the search.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Report);
