//! A desk's book: what it knows of a position, and adding to it.

use anyhow::Result;
use serde::Serialize;

use super::analysis::Candidate;
use super::view::{Xy, pair, point};
use crate::book::{Book, BookMove};
use crate::engine::{Line, Score};
use crate::game::Situation;
use crate::study::Editor;

#[derive(Serialize)]
pub(super) struct BookView {
    positions: usize,
    comment: String,
    /// The best first.
    moves: Vec<MoveView>,
}

#[derive(Serialize)]
struct MoveView {
    point: Xy,
    /// `W`, `L`, `D` or a win rate, for the side that makes it.
    value: Option<String>,
    label: Option<String>,
    comment: String,
}

impl BookView {
    pub(super) fn of(book: &Book, situation: &Situation) -> Self {
        let notes = book.notes(situation);
        let view = |known: BookMove| MoveView {
            point: pair(known.point),
            value: known.value.and_then(|value| value.label(situation.rule)),
            label: notes.labels.get(known.point).cloned(),
            comment: book.comment(&known.key),
        };
        let moves = book.moves(situation).into_iter().map(view).collect();
        Self { positions: book.len(), comment: notes.comment, moves }
    }
}

/// Adds the whole record, and the `candidates` of an analysis of the position on the board.
pub(super) fn add(book: &mut Book, editor: &Editor, candidates: &[Candidate]) -> Result<()> {
    let (game, mut lines) = (editor.game()?, Vec::new());
    for Candidate { moves, depth, score, .. } in candidates.iter().filter(|it| !it.moves.is_empty())
    {
        let (moves, mut trial) = (Vec::from_iter(moves.iter().copied().map(point)), game.clone());
        moves.iter().try_for_each(|&at| trial.play(at).map(drop))?;
        lines.push(Line { moves, score: Score((*score).into()), depth: *depth });
    }
    book.add_record(editor.record(), false)?;
    book.learn(&game, &lines, true);
    Ok(())
}
