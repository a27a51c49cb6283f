//! The formats that a record is saved in, and what each can hold.

use std::path::Path;

use anyhow::{Result, ensure};

use super::psq::{REC_SIDE, write_psq, write_rec};
use super::{Finish, Notes, Record, Rows, Setup, list, pos, renlib, write_sgf};
use crate::game::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Psq,
    Rec,
    Sgf,
    /// A bare list of moves.
    List,
    /// RenLib's library.
    Lib,
    /// RenLib's and Yixin-Board's position.
    Pos,
}

impl Format {
    pub(crate) const ALL: [Self; 6] =
        [Self::Psq, Self::Rec, Self::Sgf, Self::List, Self::Lib, Self::Pos];
    pub(crate) const EXTENSIONS: &str = ".sgf, .lib, .pos, .psq, .rec or .txt";

    /// The format that a file's extension names, in any letter case.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Psq => "psq",
            Self::Rec => "rec",
            Self::Sgf => "sgf",
            Self::List => "txt",
            Self::Lib => "lib",
            Self::Pos => "pos",
        }
    }

    /// Fails where the file would read back as another position. See also [`drops`](Self::drops).
    /// Only a list heeds `rows`.
    pub(crate) fn write(self, record: &Record, rows: Rows) -> Result<Vec<u8>> {
        ensure!(
            self == Self::Sgf || record.setup == Setup::default(),
            "only SGF can hold set-up stones or a first move by White"
        );
        let name = self.extension().to_ascii_uppercase();
        let side = match self {
            Self::Rec => Some(REC_SIDE),
            Self::Lib | Self::Pos => Some(renlib::SIDE),
            _ => None,
        };
        if let Some(side) = side.filter(|&side| Size::new(side, side) != Ok(record.size)) {
            anyhow::bail!("{name} holds only {side}x{side} games, not {}", record.size);
        }
        let has_inner_pass = record.moves().skip_while(Option::is_some).any(|it| it.is_some());
        ensure!(self.holds_passes() || !has_inner_pass, "{name} cannot hold a pass");
        let is_bare = matches!(self, Self::List | Self::Rec) && record.points().next().is_none();
        ensure!(!is_bare, "there are no moves to list");
        Ok(match self {
            Self::Psq => write_psq(record).into(),
            Self::Rec => write_rec(record).into(),
            Self::Sgf => write_sgf(record).into(),
            Self::List => list::write_list(record, rows).into(),
            Self::Lib => renlib::write_library(record),
            Self::Pos => pos::write_position(record)?,
        })
    }

    /// What `record` holds that this format has no place for.
    pub(crate) fn drops(self, record: &Record) -> Vec<&'static str> {
        use Format::{Lib, List, Pos, Psq, Rec, Sgf};
        let (tree, info) = (&record.tree, &record.info);
        let any = |has: fn(&Notes) -> bool| tree.all_notes().any(has);
        let is_given = |texts: &[&String]| texts.iter().any(|text| !text.is_empty());
        let has_only_cause = record.result.is_none() && record.finish != Finish::Normal;
        let has_comments = is_given(&[&info.comment]) || any(|notes| !notes.comment.is_empty());
        let has_rule_name = is_given(&[&info.rule_name]);
        let rule_name_homes: &[_] = if record.rule_word() == info.rule_name { &[Sgf] } else { &[] };
        let parts: [(_, bool, &[Self]); _] = [
            ("the board size", record.size != Size::default(), &[Psq, Rec, Sgf, Lib, Pos]),
            ("the rule", record.rule.is_some(), &[Psq, Sgf]),
            ("the rule's name", has_rule_name, rule_name_homes),
            ("the result", record.result.is_some(), &[Psq, Sgf]),
            ("why the game stopped", has_only_cause, &[Psq]),
            ("the length of the opening", record.opening > 0, &[Psq, Sgf]),
            ("the opening rule", record.procedure.is_some(), &[Psq, Sgf]),
            ("the names", is_given(&[&info.black, &info.white]), &[Psq, Rec, Sgf]),
            ("the date", is_given(&[&info.date]), &[Sgf]),
            ("the event", is_given(&[&info.event, &info.round, &info.place]), &[Sgf]),
            ("the times", any(|notes| notes.millis > 0), &[Psq, Rec, Sgf]),
            ("the comments", has_comments, &[Sgf, Lib]),
            ("the variations", record.has_variations(), &[Sgf, Lib]),
            ("the passes", record.moves().any(|it| it.is_none()), &[Sgf, List, Lib, Pos]),
            ("the labels", any(|notes| !notes.labels.is_empty()), &[Sgf, Lib]),
            ("the marks on the board", any(|notes| !notes.marks.is_empty()), &[Sgf]),
            ("the marks on moves", any(|notes| notes.is_marked), &[Sgf, Lib]),
            ("the grades of moves", any(|notes| notes.grade.is_some()), &[Sgf]),
            ("the position to open at", any(|notes| notes.is_start), &[Lib]),
            ("other SGF properties", any(|notes| !notes.foreign.is_empty()), &[Sgf]),
        ];
        let dropped = parts.into_iter().filter(|(_, has, homes)| *has && !homes.contains(&self));
        dropped.map(|(what, ..)| what).collect()
    }

    fn holds_passes(self) -> bool {
        !matches!(self, Self::Psq | Self::Rec)
    }
}
