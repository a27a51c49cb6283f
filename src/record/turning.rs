//! Turning and mirroring a whole record.

use super::Record;
use crate::game::{Act, Point, Symmetry};

impl Record {
    /// Its nodes keep their ids.
    pub(crate) fn turn(&mut self, symmetry: Symmetry) {
        let size = self.size;
        let turned = |point: Point| symmetry.point(point, size);
        self.size = symmetry.size(size);
        self.tree.move_points(turned);
        for stones in [&mut self.setup.black, &mut self.setup.white] {
            stones.iter_mut().for_each(|point| *point = turned(*point));
            stones.sort_by_key(|point| (point.y, point.x));
        }
        for choice in self.procedure.iter_mut().flat_map(|it| &mut it.choices) {
            *choice = choice.point().map_or(*choice, |offer| Act::Point(turned(offer)));
        }
    }
}
