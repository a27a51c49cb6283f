//! Records on disk, as commands name, read and save them.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::record::{self, Format, ReadOptions, Record, Rows};

/// The bytes of a file, or of standard input for `-`.
pub(super) struct Source {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

/// A file to save a record in.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) path: PathBuf,
    pub(super) format: Format,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<Self> {
        if path != "-" {
            return Ok(Self { name: path.display().to_string(), bytes: record::read_file(path)? });
        }
        let name = "standard input";
        Ok(Self { name: name.into(), bytes: record::read_limited(std::io::stdin()).context(name)? })
    }

    /// Gives `take` every game. A broken one is skipped with a warning, unless all are.
    pub(super) fn for_each_game(
        &self,
        options: ReadOptions,
        mut take: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let (mut number, mut taken) = (0, 0);
        let warning = record::read_collection(&self.bytes, options, |entry| {
            number += 1;
            let (record, warnings) = match entry {
                Ok((record, warnings)) => (Some(record), warnings),
                Err(cause) => (None, vec![format!("{cause:#}")]),
            };
            self.warn(warnings.iter().map(|warning| format!("game {number}: {warning}")));
            taken += usize::from(record.is_some());
            record.map_or(Ok(()), &mut take)
        });
        self.warn(warning.with_context(|| self.name.clone())?);
        ensure!(taken > 0, "{}: no game of it could be read", self.name);
        Ok(())
    }

    pub(super) fn warn(&self, warnings: impl IntoIterator<Item = impl Display>) {
        warnings.into_iter().for_each(|warning| say!("warning: {}: {warning}", self.name));
    }
}

impl std::str::FromStr for Target {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let format = Format::of_path(text.as_ref());
        let format =
            format.with_context(|| format!("the name must end in {}", Format::EXTENSIONS))?;
        Ok(Self { path: text.into(), format })
    }
}

impl Target {
    /// Fails, writing nothing, if the format cannot hold `record`'s position.
    pub(super) fn bytes(&self, record: &Record, rows: Rows) -> Result<Vec<u8>> {
        self.format
            .write(record, rows)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Warns of what the format leaves out.
    pub(super) fn save(&self, record: &mut Record, rows: Rows) -> Result<()> {
        let dropped = self.format.drops(record);
        record.result = record.result.or(record.game().ok().and_then(|game| game.outcome()));
        record::write_file(&self.path, self.bytes(record, rows)?)?;
        if !dropped.is_empty() {
            say!("warning: {} leaves out {}", self.path.display(), dropped.join(", "));
        }
        Ok(())
    }
}
