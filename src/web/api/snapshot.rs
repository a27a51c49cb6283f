//! A study as the browser stores it. `docs/page.md` gives the format.

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::desk::Desk;
use super::link::Link;
use super::review::Review;
use super::view::{Xy, moves, pair};
use crate::record::{Format, ReadOptions, read_record, write_sgf};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(super) struct Snapshot {
    version: u32,
    sgf: String,
    /// SGF has no place for these two of a RenLib library: the moves to the position that it opens
    /// at, and its code page.
    start: Option<Vec<Option<Xy>>>,
    code_page: Option<String>,
    review: Option<Review>,
}

impl Snapshot {
    pub(super) fn of(desk: &Desk) -> Self {
        let (record, tree) = (desk.editor.record(), &desk.editor.record().tree);
        let moves_to = |node| tree.path_to(node).into_iter().map(|it| tree.move_at(it).map(pair));
        Self {
            version: VERSION,
            sgf: write_sgf(record),
            start: tree.start().map(|node| moves_to(node).collect()),
            code_page: record.code_page.map(|encoding| encoding.name().into()),
            review: desk.review.clone(),
        }
    }

    /// Opens at the line of `link`, if the study still has that.
    pub(super) fn restore(self, link: &Link) -> Result<Desk> {
        ensure!(self.version == VERSION, "this study was stored by a newer Quinta");
        let options = ReadOptions { format: Some(Format::Sgf), ..ReadOptions::default() };
        let mut record =
            read_record(self.sgf.as_bytes(), options).context("the stored study")?.record;
        record.code_page = self.code_page.and_then(|name| Encoding::for_label(name.as_bytes()));
        if let Some(node) = self.start.and_then(|turns| record.tree.find(&moves(turns)).ok()) {
            record.tree.notes_mut(node).is_start = true;
        }
        let (line, ply) = link.line()?;
        let mut desk = Desk { review: self.review, ..Desk::of(record) };
        // If that cannot be shown, the study still opens.
        let _ = desk.editor.visit(&Vec::from_iter(line.moves()), ply);
        Ok(desk)
    }
}
