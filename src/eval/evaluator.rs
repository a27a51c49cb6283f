//! The search's one door to the evaluation.

use super::accumulator::Accumulator;
use super::tally::Tally;
use super::{Network, Score, Stance, Tables, VectorPath};
use crate::position::{Cell, CellSet, Position};

/// How much further than usual a search may find an estimate to be off, in units of a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub(crate) fall: i32,
    pub(crate) rise: i32,
}

impl Doubt {
    /// With no doubt, one search in ten falls this far below the estimate, and one rises as far.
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
    tally: Tally<'a>,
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
        Self { path, tally: Tally::new(position, tables), accumulator }
    }

    #[inline(always)]
    pub(crate) fn follow_undo(&mut self, position: &Position) {
        self.tally.follow_undo(position);
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.follow_undo(position);
        }
    }

    pub(crate) fn estimate(&mut self, position: &Position) -> (Score, Doubt) {
        self.path.run(
            #[inline(always)]
            |path| {
                self.tally.catch_up(position);
                let value = self.tally.value(position);
                let Some(accumulator) = &mut self.accumulator else {
                    return (Score::estimate(value), Doubt::default());
                };
                accumulator.catch_up(position);
                let summary = accumulator.summary(position, value, path);
                let [correction, fall, rise] = accumulator.network.values(&summary, path);
                (Score::estimate(value + correction), Doubt::new(fall, rise))
            },
        )
    }

    /// The empty cells that appeal, at a glance, at most `margin` less than the best-looking cell.
    pub(crate) fn shortlist(&mut self, position: &Position, margin: i32) -> CellSet {
        self.path.run(
            #[inline(always)]
            |path| {
                self.tally.catch_up(position);
                self.tally.shortlist(position, margin, path)
            },
        )
    }

    /// Tells `hear` how good each of the empty `cells` looks as a move.
    #[inline]
    pub(crate) fn rate(
        &mut self,
        position: &Position,
        cells: &CellSet,
        stance: Stance,
        mut hear: impl FnMut(Cell, i32),
    ) {
        self.path.run(
            #[inline(always)]
            |path| {
                let appeal = self.tally.tables.appeal(position, stance);
                let Some(accumulator) = &mut self.accumulator else {
                    for cell in cells.iter() {
                        hear(cell, appeal(cell));
                    }
                    return;
                };
                self.tally.catch_up(position);
                accumulator.catch_up(position);
                let summary = accumulator.summary(position, self.tally.value(position), path);
                accumulator.catch_up_signals();
                let query = accumulator.network.query(&summary, position.to_move(), path);
                for cell in cells.iter() {
                    let surroundings = accumulator.surroundings(position, cell);
                    hear(cell, appeal(cell) + query.appeal(&surroundings, path));
                }
            },
        );
    }
}
