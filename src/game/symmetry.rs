//! Turning and mirroring a board.

use super::{Point, Size};

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { mirror_x: n & 1 != 0, mirror_y: n & 2 != 0, transpose: n & 4 != 0 })
    }

    /// The size of the turned board.
    pub(crate) fn size(self, size: Size) -> Size {
        if self.transpose {
            Size::new(size.height(), size.width()).expect("both sides have the same limits")
        } else {
            size
        }
    }

    /// Where `point`, on a board of `size`, lies on the turned board.
    pub(crate) fn point(self, point: Point, size: Size) -> Point {
        let x = if self.mirror_x { size.width() - 1 - point.x } else { point.x };
        let y = if self.mirror_y { size.height() - 1 - point.y } else { point.y };
        if self.transpose { Point::new(y, x) } else { Point::new(x, y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_symmetries_differ_and_stay_on_the_board() {
        let size = Size::new(9, 6).unwrap();
        let mut images = std::collections::HashSet::new();
        for symmetry in Symmetry::all() {
            assert!(size.points().all(|p| symmetry.size(size).contains(symmetry.point(p, size))));
            images.insert(symmetry.point(Point::new(1, 0), size));
        }
        assert_eq!(images.len(), 8);
    }
}
