//! The formats of a record, and what each can hold.

use std::path::Path;

use anyhow::{Result, ensure};

use super::psq::{REC_SIDE, write_psq, write_rec};
use super::{Finish, Record, Setup, write_moves, write_sgf};
use crate::game::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Psq,
    Rec,
    Sgf,
    /// A bare list of moves.
    List,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "psq" => Some(Self::Psq),
            "rec" => Some(Self::Rec),
            "sgf" => Some(Self::Sgf),
            "txt" => Some(Self::List),
            _ => None,
        }
    }

    /// Fails where the text would read back as another position. See also [`drops`](Self::drops).
    pub(crate) fn write(self, record: &Record) -> Result<String> {
        ensure!(
            self == Self::Sgf || record.setup == Setup::default(),
            "only SGF can hold set-up stones or a first move by White"
        );
        let sides = (record.size.width(), record.size.height());
        ensure!(
            self != Self::Rec || sides == (REC_SIDE, REC_SIDE),
            "REC holds only {REC_SIDE}x{REC_SIDE} games, not {}",
            record.size
        );
        ensure!(self != Self::List || !record.moves.is_empty(), "there are no moves to list");
        Ok(match self {
            Self::Psq => write_psq(record),
            Self::Rec => write_rec(record),
            Self::Sgf => write_sgf(record),
            Self::List => write_moves(&record.points().collect::<Vec<_>>()) + "\n",
        })
    }

    /// What `record` holds that this format has no place for.
    pub(crate) fn drops(self, record: &Record) -> Vec<&'static str> {
        let is_list = self == Self::List;
        let is_bare = is_list || self == Self::Rec;
        let has_comments = !record.comment.is_empty()
            || record.moves.iter().any(|played| !played.comment.is_empty());
        let has_only_cause = record.result.is_none() && record.finish != Finish::Normal;
        [
            ("the board size", is_list && record.size != Size::default()),
            ("the rule", is_bare && record.rule.is_some()),
            ("the result", is_bare && record.result.is_some()),
            ("why the game stopped", self != Self::Psq && has_only_cause),
            ("the length of the opening", is_bare && record.opening > 0),
            ("the names", is_list && !(record.black.is_empty() && record.white.is_empty())),
            ("the times", is_list && record.moves.iter().any(|played| played.millis > 0)),
            ("the comments", self != Self::Sgf && has_comments),
        ]
        .into_iter()
        .filter_map(|(what, is_dropped)| is_dropped.then_some(what))
        .collect()
    }
}
