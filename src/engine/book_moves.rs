//! Playing from a book.

use super::{Engine, Line, Report, Request};
use crate::book::{Basis, Book, Value};
use crate::game::{Colour, Point};
use crate::search::Observer;

/// A move of the book may be this much worse than its position, since both scores are rounded.
const ROUNDING: i32 = 2;

/// A move to play, and the book's value of it if it is the book's.
pub(crate) struct Choice {
    pub(crate) report: Report,
    pub(crate) from_book: Option<Value>,
}

impl Engine {
    /// Plays the book's best move where that wins or is as good as its position. Otherwise it
    /// searches the moves that the book does not know to lose. `None` if no move is legal.
    pub(crate) fn think_with_book(
        &mut self,
        book: &Book,
        request: &Request,
        observer: Observer,
    ) -> Option<Choice> {
        let situation = request.situation;
        let searched = |report| Choice { report, from_book: None };
        // With a five to make or to block, no book knows better.
        if Colour::BOTH.into_iter().any(|side| situation.five_points(side).next().is_some()) {
            return self.think(request, observer).map(searched);
        }
        let mut firm = book.firm_moves(situation);
        firm.retain(|(known, _)| !known.is_barred && !request.excluded.contains(&known.point));
        let best = firm.first().map(|(known, value)| (known.point, *value));
        let own = book.value(situation).filter(Value::is_firm);
        let is_good = |value: Value| match value.basis {
            _ if value.is_lost() => false,
            Basis::Proof | Basis::Imported if !value.score.is_open() => true,
            _ => own.is_some_and(|own| value.score + ROUNDING >= own.score),
        };
        if let Some((point, value)) = best.filter(|&(_, value)| is_good(value)) {
            return Some(from_book(point, value));
        }
        let moves = book.moves(situation).into_iter();
        let bad = moves.filter(|known| known.is_barred || known.value.is_some_and(Value::is_lost));
        let excluded: Vec<_> =
            bad.map(|known| known.point).chain(request.excluded.iter().copied()).collect();
        let report = self.think(&Request { excluded: &excluded, ..request.clone() }, observer)?;
        // Where all else loses too, the book may have the longest defence, or a mark may be wrong.
        let is_last_hope =
            |value: &Value| report.best().score.is_loss() && value.score > report.best().score;
        Some(match best.filter(|(_, value)| is_last_hope(value)) {
            Some((point, value)) => from_book(point, value),
            None => searched(report),
        })
    }
}

fn from_book(point: Point, value: Value) -> Choice {
    let line = Line { moves: vec![point], score: value.score, depth: value.depth };
    Choice {
        report: Report { lines: vec![line], ..Report::unsearched(point) },
        from_book: Some(value),
    }
}
