//! What every reader of text shares: the limit on its size, and its lines.

use anyhow::{Result, ensure};

pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

pub(super) fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
    Ok(())
}

/// The lines that are not blank, trimmed, each with its number counted from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
