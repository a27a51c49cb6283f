//! Turning and mirroring a board.

use super::{Board, Point, Situation, Size};

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// Clockwise.
    #[cfg(feature = "page")]
    pub(crate) const QUARTER_TURN: Self = Self { mirror_x: false, mirror_y: true, transpose: true };
    /// Left and right change places.
    #[cfg(feature = "page")]
    pub(crate) const MIRROR: Self = Self { mirror_x: true, mirror_y: false, transpose: false };

    /// All eight, the identity first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { mirror_x: n & 1 != 0, mirror_y: n & 2 != 0, transpose: n & 4 != 0 })
    }

    /// The one that turns this one's result back.
    pub(crate) fn inverse(self) -> Self {
        let Self { mirror_x, mirror_y, transpose } = self;
        if transpose { Self { mirror_x: mirror_y, mirror_y: mirror_x, transpose } } else { self }
    }

    pub(crate) fn situation(self, situation: &Situation) -> Situation {
        let size = situation.board.size();
        let mut board = Board::new(self.size(size));
        size.points().for_each(|p| board.set(self.point(p, size), situation.board.get(p)));
        Situation { board, ..*situation }
    }

    /// The size of the turned board.
    pub(crate) fn size(self, size: Size) -> Size {
        if self.transpose {
            Size::new(size.height(), size.width()).expect("both sides have the same limits")
        } else {
            size
        }
    }

    /// What becomes of a step of so many columns and rows.
    pub(super) fn offset(self, (x, y): (i32, i32)) -> (i32, i32) {
        let (x, y) = (if self.mirror_x { -x } else { x }, if self.mirror_y { -y } else { y });
        if self.transpose { (y, x) } else { (x, y) }
    }

    /// Where `point`, on a board of `size`, lies on the turned board.
    pub(crate) fn point(self, point: Point, size: Size) -> Point {
        let x = if self.mirror_x { size.width() - 1 - point.x } else { point.x };
        let y = if self.mirror_y { size.height() - 1 - point.y } else { point.y };
        if self.transpose { Point::new(y, x) } else { Point::new(x, y) }
    }
}

impl Situation {
    /// The symmetries that leave it as it is, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all().filter(|symmetry| symmetry.situation(self) == *self).collect()
    }

    /// The other points that are the same move as `point`, by its symmetries.
    #[cfg(feature = "study")]
    pub(crate) fn twins(&self, point: Point) -> Vec<Point> {
        let images = self.symmetries().into_iter().map(|it| it.point(point, self.board.size()));
        let images: std::collections::BTreeSet<_> = images.filter(|&it| it != point).collect();
        images.into_iter().collect()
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
            let back = |p| symmetry.inverse().point(symmetry.point(p, size), symmetry.size(size));
            assert!(size.points().all(|p| back(p) == p));
            images.insert(symmetry.point(Point::new(1, 0), size));
        }
        assert_eq!(images.len(), 8);
    }
}
