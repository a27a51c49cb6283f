//! The canonical form of a position: the same one for all eight of its symmetric forms. The network
//! and the order of ties are not symmetric, so analysis searches this form and turns its lines back.

use super::{Engine, Report, Request};
use crate::game::{Point, Situation, Size, Square, Symmetry};
use crate::search::Observer;

/// The way from one form of a position to its canonical form, and back.
#[derive(Clone, Copy)]
pub(crate) struct Canonical {
    symmetry: Symmetry,
    size: Size,
}

impl Canonical {
    /// `points` decide among forms of `situation` that look alike.
    pub(crate) fn of(situation: &Situation, points: &[Point]) -> Self {
        let size = situation.board.size();
        let order = |&symmetry: &Symmetry| {
            let board = symmetry.situation(situation).board;
            let code = |point| match board.get(point) {
                Square::Stone(colour) => colour as u8,
                Square::Dead => 2,
                Square::Empty => 3,
            };
            let squares: Vec<_> = board.size().points().map(code).collect();
            (board.size().height(), squares, Self { symmetry, size }.points(points))
        };
        Self { symmetry: Symmetry::all().min_by_key(order).expect("there are eight"), size }
    }

    pub(crate) fn situation(self, situation: &Situation) -> Situation {
        self.symmetry.situation(situation)
    }

    pub(crate) fn points(self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.symmetry.point(point, self.size)).collect()
    }

    pub(crate) fn point_back(self, point: Point) -> Point {
        self.symmetry.inverse().point(point, self.symmetry.size(self.size))
    }

    fn report_back(self, mut report: Report) -> Report {
        let lines = report.lines.iter_mut().flat_map(|line| &mut line.moves);
        let points = lines.chain(&mut report.lost).chain(&mut report.hopeless);
        points.for_each(|point| *point = self.point_back(*point));
        report
    }
}

impl Engine {
    /// Has `think` answer for the canonical form of `request`, and turns all its reports back.
    pub(crate) fn in_canonical_form(
        &mut self,
        request: &Request,
        observer: Observer,
        think: impl FnOnce(&mut Self, &Request, Observer) -> Option<Report>,
    ) -> Option<Report> {
        // A point that was excluded on a larger board means nothing on this one.
        let size = request.situation.board.size();
        let excluded: Vec<_> =
            request.excluded.iter().copied().filter(|&p| size.contains(p)).collect();
        let form = Canonical::of(request.situation, &excluded);
        let (situation, excluded) = (&form.situation(request.situation), &form.points(&excluded));
        let request = Request { situation, excluded, ..request.clone() };
        let report =
            think(self, &request, &mut |report| observer(&form.report_back(report.clone())));
        report.map(|report| form.report_back(report))
    }
}
