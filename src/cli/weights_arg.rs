//! Weights named on the command line.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::eval::Weights;

/// The weights in `path`, or else those built in.
pub(super) fn load(path: Option<&Path>) -> Result<Arc<Weights>> {
    let Some(path) = path else { return Ok(Weights::shipped()) };
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Weights::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Weights::read(&bytes)
    };
    read().map(Arc::new).with_context(|| path.display().to_string())
}
