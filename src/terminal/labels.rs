//! What each form of the board calls a point: what its edges read, which can be typed back.

use crate::game::Point;
use crate::record::{Notation, Rows, lettered_label};

/// `h8`, or `9,10` on a board too large for letters.
pub(super) fn screen_label(notation: Notation, point: Point) -> String {
    if notation.has_letters() { notation.name(point) } else { point.to_string() }
}

/// `(j,k)` or `(9,10)`, unless rows are numbered from the bottom.
pub(super) fn plain_label(notation: Notation, point: Point) -> String {
    let [x, y] = [point.x, point.y].map(|index| lettered_label(notation.size, index));
    match notation.rows {
        Rows::Bottom if notation.has_letters() => notation.name(point),
        _ => format!("({x},{y})"),
    }
}
