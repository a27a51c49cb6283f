//! The search's one door to the evaluation.

use super::accumulator::Accumulator;
use super::table_sums::TableSums;
use super::{Network, Score, Stance, Tables, VectorPath};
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

/// Follows one [`Position`]. It notices new moves by itself, but must be told of each undo.
pub(crate) struct Evaluator<'a> {
    path: VectorPath,
    table_sums: TableSums<'a>,
    accumulator: Option<Accumulator<'a>>,
}

impl<'a> Evaluator<'a> {
    /// No move may have been made on `position`.
    pub(crate) fn new(
        position: &Position,
        tables: &'a Tables,
        network: Option<&'a Network>,
        path: VectorPath,
    ) -> Self {
        let accumulator = network.map(|network| {
            path.run(
                #[inline(always)]
                |_| Accumulator::new(position, network),
            )
        });
        Self { path, table_sums: TableSums::new(position, tables), accumulator }
    }

    #[inline(always)]
    pub(crate) fn follow_undo(&mut self, position: &Position) {
        self.table_sums.follow_undo(position);
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.follow_undo(position);
        }
    }

    pub(crate) fn evaluate(&mut self, position: &Position) -> (Score, Uncertainty) {
        self.path.run(
            #[inline(always)]
            |path| {
                self.table_sums.catch_up(position);
                let value = self.table_sums.value(position);
                let Some(accumulator) = &mut self.accumulator else {
                    return (Score::from_eval(value), Uncertainty::default());
                };
                accumulator.catch_up(position);
                let summary = accumulator.summary(position, value, path);
                let [correction, fall, rise] = accumulator.network.values(&summary, path);
                (Score::from_eval(value + correction), Uncertainty::new(fall, rise))
            },
        )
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
        mut visit: impl FnMut(Cell, i32),
    ) {
        self.path.run(
            #[inline(always)]
            |path| {
                let policy = self.table_sums.tables.policy(position, stance);
                let Some(accumulator) = &mut self.accumulator else {
                    for cell in cells.iter() {
                        visit(cell, policy(cell));
                    }
                    return;
                };
                self.table_sums.catch_up(position);
                accumulator.catch_up(position);
                let summary = accumulator.summary(position, self.table_sums.value(position), path);
                accumulator.catch_up_line_features();
                let query = accumulator.network.query(&summary, position.to_move(), path);
                for cell in cells.iter() {
                    let surroundings = accumulator.surroundings(position, cell);
                    visit(cell, policy(cell) + query.policy(&surroundings, path));
                }
            },
        );
    }
}
