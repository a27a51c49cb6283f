//! The points where one stone would decide the game, as a learner is shown them.

use crate::game::{Colour, Point, Situation};
use crate::position::{Neighbourhood, Position, Threat};

const NAMES: [(Threat, &str); 4] = [
    (Threat::Five, "five"),
    (Threat::OpenFour, "open four"),
    (Threat::FourThree, "four-three"),
    (Threat::DoubleThree, "double three"),
];

/// Who would make what, and where. The stronger come first, and of equals the mover's. Two fours
/// count as an open one.
pub(crate) fn threats(situation: &Situation) -> Vec<(Colour, &'static str, Point)> {
    let position = Position::new(situation, Neighbourhood::WITHIN_TWO);
    let mut found = Vec::new();
    for (threat, name) in NAMES {
        for to_move in [situation.to_move, !situation.to_move] {
            let theirs = Situation { to_move, ..situation.clone() };
            let points = position.threats(to_move).cells(threat).iter().map(|cell| cell.point());
            found.extend(
                points.filter(|&at| theirs.ban(at).is_none()).map(|at| (to_move, name, at)),
            );
        }
    }
    found
}
