//! The review of a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::analysis::LONGEST_SEARCH;
use super::link::colour_name;
use super::play::Plain;
use super::view::{Xy, pair, pairs, point};
use super::{Outcome, search, strongest_engine};
use crate::engine::Limits;
use crate::game::{Colour, Size, Symmetry};
use crate::record::Record;
use crate::study::review;

/// Less in a game so long that the review would exceed [`LONGEST_SEARCH`].
const TIME_PER_MOVE: Duration = Duration::from_millis(250);

/// A finished one, as a study keeps it.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Review {
    /// The line that it is of. `None` is a pass.
    turns: Vec<Option<Xy>>,
    verdicts: Vec<Verdict>,
    /// Under another, it is kept but not shown.
    pub(super) rule: String,
}

/// The position after `ply` moves, and the move that was played from it.
#[derive(Clone, Deserialize, Serialize)]
struct Verdict {
    ply: usize,
    to_move: String,
    /// Black's.
    win_rate: f64,
    fault: Option<Fault>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Fault {
    mark: String,
    better: Xy,
    /// It starts with the better move.
    better_line: Vec<Xy>,
    /// The best play after the move.
    refutation: Vec<Xy>,
}

impl Review {
    /// From a board of `size`.
    pub(super) fn turn(&mut self, symmetry: Symmetry, size: Size) {
        let faults = self.verdicts.iter_mut().filter_map(|verdict| verdict.fault.as_mut());
        let of_faults = faults.flat_map(|Fault { better, better_line, refutation, .. }| {
            better_line.iter_mut().chain(refutation).chain([better])
        });
        for at in
            self.turns.iter_mut().flatten().chain(of_faults).filter(|at| size.contains(point(**at)))
        {
            *at = pair(symmetry.point(point(*at), size));
        }
    }
}

pub(super) fn of_game(request: Plain) -> Outcome {
    verdicts(&request.link.read()?.whole.record())
}

/// Either side may have passed in it.
pub(super) fn of_line(request: Plain) -> Outcome {
    verdicts(&request.link.line()?.0)
}

/// Answers with a verdict on each position, from the last to the first.
fn verdicts(record: &Record) -> Outcome {
    let stretches = record.stretches()?;
    let time = TIME_PER_MOVE.min(LONGEST_SEARCH / (record.moves().count() as u32 + 1));
    search(move |interrupt, send| {
        let (mut engine, limits) = (strongest_engine(), Limits::default().time(time));
        for stretch in stretches.iter().rev() {
            let (moves, mut later) = (stretch.game.moves(), None);
            review(&mut engine, &stretch.game, limits, interrupt, &mut |ply, before| {
                let fault = later.replace(before.clone()).and_then(|after| {
                    before.fault_of(moves[ply], &after).map(|fault| Fault {
                        mark: fault.mark.name().into(),
                        better: pair(fault.better),
                        better_line: pairs(&before.line),
                        refutation: pairs(&after.line),
                    })
                });
                send(Verdict {
                    ply: stretch.first + ply,
                    to_move: colour_name(before.to_move).into(),
                    win_rate: before.win_rate(Colour::Black),
                    fault,
                });
            });
        }
    })
}
