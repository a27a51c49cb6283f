//! What rows, columns and points are called: the same as on `record`'s text diagram.

use crate::game::{Point, Size};

/// Letters run out on a board with a side over 26, which has the protocol's numbers instead.
pub(super) fn has_letters(size: Size) -> bool {
    size.width().max(size.height()) <= 26
}

pub(super) fn axis_label(size: Size, index: u8) -> String {
    if has_letters(size) { char::from(b'a' + index).into() } else { index.to_string() }
}

/// `(j,k)` or `(9,10)`, which can be typed back.
pub(super) fn point_label(size: Size, point: Point) -> String {
    format!("({},{})", axis_label(size, point.x), axis_label(size, point.y))
}
