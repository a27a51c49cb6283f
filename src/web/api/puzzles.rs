//! The built-in puzzles, and the answer to a try at one.

use serde_json::json;

use super::link::Link;
use super::play::Plain;
use super::view::pairs;
use super::{Outcome, json, search, strongest_engine};
use crate::record::NodeId;
use crate::study::{best_defence, built_in_puzzles};

/// Each with the number of its winner's moves, through the five.
pub(super) fn list() -> Outcome {
    json(Vec::from_iter(built_in_puzzles().iter().map(|puzzle| {
        let link = Link::of_line(&puzzle.line_to(NodeId::ROOT), 0);
        json!({ "link": link, "length": puzzle.moves().count().div_ceil(2) })
    })))
}

/// Answers whether the last move wins, and with the best play against it.
pub(super) fn defence(request: Plain) -> Outcome {
    let game = request.link.game()?;
    search(move |interrupt, send| {
        send(match best_defence(&mut strongest_engine(), &game, interrupt) {
            Some(line) => json!({
                "is_lost": line.score.is_hopeless(),
                "is_won": line.score.is_win(),
                "line": pairs(&line.moves),
            }),
            None => json!({ "is_lost": true, "is_won": false, "line": [] }),
        });
    })
}
