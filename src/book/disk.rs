//! Reading a book's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Book;
use super::file::MAX_BYTES;

impl Book {
    /// Errors name the file.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        Self::read(&read_bytes(path)?).with_context(|| path.display().to_string())
    }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        ensure!(length <= MAX_BYTES, "it is larger than the limit of 1 GB");
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
