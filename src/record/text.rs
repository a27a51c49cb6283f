//! What every reader of text shares: the limit on its size, and its lines.

use anyhow::{Result, ensure};

pub(crate) const MAX_FILE_BYTES: u64 = 128 << 20;

pub(super) fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
    Ok(())
}

/// The lines that are not blank, trimmed, each with its number counted from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// What follows `word`, in any letter case, at the start of `text`.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Where `word`, which is ASCII, first stands in any letter case.
pub(super) fn find_word(text: &[u8], word: &str) -> Option<usize> {
    text.windows(word.len()).position(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

/// Tells the line of offsets that never go back.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub(super) fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += self.text[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
