//! A book in its file, which other runs may be adding to as well.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Book;
use super::disk::read_bytes;
use crate::record::write_file;

/// Long work is saved this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub(crate) struct Store {
    pub(crate) book: Book,
    path: PathBuf,
    /// The length and checksum of the file, when it was last read or written here.
    fingerprint: (usize, u32),
    saved_at: Instant,
}

impl Store {
    /// A file that does not exist is an empty book. Errors name the file.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let bytes = read(path)?;
        let book = Book::read(&bytes).with_context(|| path.display().to_string())?;
        Ok(Self {
            book,
            path: path.into(),
            fingerprint: fingerprint(&bytes),
            saved_at: Instant::now(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn has_changed(&self) -> bool {
        !self.book.changed.is_empty()
    }

    /// Replaces the file whole, if the book has changed. What another run has saved meanwhile is
    /// taken in first.
    pub(crate) fn save(&mut self) -> Result<()> {
        if !self.has_changed() {
            return Ok(());
        }
        let cannot_write = || format!("cannot write {}", self.path.display());
        let _lock = lock(&self.path).with_context(cannot_write)?;
        let on_disk = read(&self.path)?;
        if fingerprint(&on_disk) != self.fingerprint {
            let mut theirs = Book::read(&on_disk).with_context(cannot_write)?;
            let overruled = self.book.overruled.intersection(&self.book.changed);
            overruled.for_each(|key| theirs.remove(key));
            // With its file gone, this is the only copy of all the rest.
            let is_ours = |key: &&_| on_disk.is_empty() || self.book.changed.contains(key);
            let ours = self.book.entries.iter().filter(|(key, _)| is_ours(key));
            theirs.add_entries(ours.map(|(key, entry)| (key.clone(), entry.clone())));
            // So that a save which fails from here on is tried again.
            theirs.changed.append(&mut self.book.changed);
            (self.book, self.fingerprint) = (theirs, fingerprint(&on_disk));
        }
        drop(on_disk);
        let bytes = self.book.to_file().with_context(cannot_write)?;
        write_file(&self.path, &bytes)?;
        self.book.changed.clear();
        self.book.overruled.clear();
        (self.fingerprint, self.saved_at) = (fingerprint(&bytes), Instant::now());
        Ok(())
    }

    pub(crate) fn is_save_due(&self) -> bool {
        self.saved_at.elapsed() >= SAVE_INTERVAL
    }

    /// A failure is only warned of, since the work goes on and a later save may succeed.
    pub(crate) fn save_if_due(&mut self) {
        if self.is_save_due() {
            self.save().unwrap_or_else(|error| say!("warning: {error:#}"));
            self.saved_at = Instant::now();
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    if path.exists() { read_bytes(path) } else { Ok(Vec::new()) }
}

fn fingerprint(bytes: &[u8]) -> (usize, u32) {
    (bytes.len(), crc32fast::hash(bytes))
}

/// Held until it is dropped. It is on a file beside the book, since that itself is replaced.
fn lock(path: &Path) -> Result<File> {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    name.push(".lock");
    let file = File::options().create(true).append(true).open(name)?;
    file.lock()?;
    Ok(file)
}
