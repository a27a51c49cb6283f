//! The search's one door to the evaluation.

use super::network::{Follower, NoNetwork};
use super::table_sums::TableSums;
use super::{Network, Score, Stance, Tables, VectorPath, threat_net, tile_net};
use crate::position::{Cell, CellSet, Position};

/// How much further than usual a search may find a static evaluation to be off, in units of a
/// score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Uncertainty {
    pub(crate) fall: i32,
    pub(crate) rise: i32,
}

impl Uncertainty {
    /// With no uncertainty, one search in ten falls this far below the static evaluation, and one
    /// rises as far.
    pub(crate) const USUAL_ERROR: i32 = 160;

    fn new(fall: i32, rise: i32) -> Self {
        let [fall, rise] =
            [fall, rise].map(|by| by.clamp(-Self::USUAL_ERROR, 3 * Self::USUAL_ERROR));
        Self { fall, rise }
    }

    pub(crate) fn either_way(self) -> i32 {
        self.fall + self.rise
    }
}

enum Accumulator<'a> {
    None,
    Threats(threat_net::Accumulator<'a>),
    Tiles(Box<tile_net::Accumulator<'a>>),
}

/// Follows one [`Position`]. It notices new moves by itself, but must be told of each undo.
pub(crate) struct Evaluator<'a> {
    path: VectorPath,
    table_sums: TableSums<'a>,
    accumulator: Accumulator<'a>,
}

impl<'a> Evaluator<'a> {
    /// No move may have been made on `position`.
    pub(crate) fn new(
        position: &Position,
        tables: &'a Tables,
        network: Option<&'a Network>,
        path: VectorPath,
    ) -> Self {
        let accumulator = path.run(
            #[inline(always)]
            |_| match network {
                None => Accumulator::None,
                Some(Network::Threats(network)) => {
                    Accumulator::Threats(threat_net::Accumulator::new(position, network))
                }
                Some(Network::Tiles(network)) => {
                    Accumulator::Tiles(Box::new(tile_net::Accumulator::new(position, network)))
                }
            },
        );
        Self { path, table_sums: TableSums::new(position, tables), accumulator }
    }

    #[inline(always)]
    pub(crate) fn follow_undo(&mut self, position: &Position) {
        self.table_sums.follow_undo(position);
        match &mut self.accumulator {
            Accumulator::None => {}
            Accumulator::Threats(accumulator) => accumulator.follow_undo(position),
            Accumulator::Tiles(accumulator) => accumulator.follow_undo(position),
        }
    }

    pub(crate) fn evaluate(&mut self, position: &Position) -> (Score, Uncertainty) {
        let (sums, path) = (&mut self.table_sums, self.path);
        match &mut self.accumulator {
            Accumulator::None => evaluate(&mut NoNetwork, sums, position, path),
            Accumulator::Threats(accumulator) => evaluate(accumulator, sums, position, path),
            Accumulator::Tiles(accumulator) => evaluate(&mut **accumulator, sums, position, path),
        }
    }

    /// The empty cells whose policy, at a glance, is at most `margin` below the best-looking
    /// cell's.
    pub(crate) fn shortlist(&mut self, position: &Position, margin: i32) -> CellSet {
        self.path.run(
            #[inline(always)]
            |path| {
                self.table_sums.catch_up(position);
                self.table_sums.shortlist(position, margin, path)
            },
        )
    }

    /// Tells `visit` how good each of the empty `cells` looks as a move.
    #[inline]
    pub(crate) fn rate(
        &mut self,
        position: &Position,
        cells: &CellSet,
        stance: Stance,
        visit: impl FnMut(Cell, i32),
    ) {
        let (sums, path, moves) = (&mut self.table_sums, self.path, (cells, stance));
        match &mut self.accumulator {
            Accumulator::None => rate(&mut NoNetwork, sums, position, moves, path, visit),
            Accumulator::Threats(network) => rate(network, sums, position, moves, path, visit),
            Accumulator::Tiles(network) => rate(&mut **network, sums, position, moves, path, visit),
        }
    }
}

fn evaluate(
    network: &mut impl Follower,
    sums: &mut TableSums,
    position: &Position,
    path: VectorPath,
) -> (Score, Uncertainty) {
    path.run(
        #[inline(always)]
        |path| {
            sums.catch_up(position);
            let value = sums.value(position);
            let [correction, fall, rise] = network.values(position, value, path);
            (Score::from_eval(value + correction), Uncertainty::new(fall, rise))
        },
    )
}

#[inline]
fn rate(
    network: &mut impl Follower,
    sums: &mut TableSums,
    position: &Position,
    (cells, stance): (&CellSet, Stance),
    path: VectorPath,
    mut visit: impl FnMut(Cell, i32),
) {
    path.run(
        #[inline(always)]
        |path| {
            sums.catch_up(position);
            let by_tables = sums.tables.policy(position, stance);
            let by_network = network.policy(position, sums.value(position), path);
            for cell in cells.iter() {
                visit(cell, by_tables(cell) + by_network(cell));
            }
        },
    );
}
