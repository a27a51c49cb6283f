//! Text in and out of files: limits, encodings, escaping and safe writing.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// The text of a file, as [`decode`] gives it. Errors name the file.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_file(path)?))
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_length(file.metadata()?.len())?;
        read_limited(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// All of `source`, which may be a pipe that never ends.
pub(crate) fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
    Ok(())
}

/// UTF-8, UTF-16 or else Windows-1252 as text with no byte order mark, its lines ending in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    decode_or(bytes, || WINDOWS_1252)
}

/// As [`decode`], asking `legacy` for the encoding of what is not Unicode.
pub(super) fn decode_or(bytes: &[u8], legacy: impl FnOnce() -> &'static Encoding) -> String {
    // Every format here starts with ASCII, which gives away UTF-16 that has no mark.
    let guess = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => legacy(),
    };
    // A mark overrules the guess.
    let (text, ..) = guess.decode(bytes);
    // Joined files keep their marks, and DOS ended text with Ctrl-Z.
    let mut text = Cow::from(text.trim_end_matches(['\u{1a}', '\0']));
    for (from, to) in [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    text.into_owned()
}

/// The lines that are not blank, trimmed, each with its number counted from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The start of `text` in quotes, short and safe enough for an error message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `text` with a space for each line break or other control character, so that it can neither
/// start a line in a file nor command a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
        .trim()
        .into()
}

/// `text` as it must be written to stay text in HTML, XML or SVG, also inside a quoted attribute.
pub(crate) fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(c),
            // XML has no way at all to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Writes a file whole or not at all: a kill or a full disk leaves what was there before.
pub(crate) fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return Ok(fs::write(path, contents)?);
    }
    let permissions = old.map(|old| old.permissions());
    ensure!(!permissions.as_ref().is_some_and(|old| old.readonly()), "it is read-only");
    // Through a link, so that the link stays one.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = target.with_file_name(format!(".quinta-{:016x}.tmp", rand::random::<u64>()));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(contents)
        .and_then(|()| permissions.map_or(Ok(()), |old| file.set_permissions(old)))
        .and_then(|()| file.sync_all());
    drop(file);
    let replaced = written.and_then(|()| fs::rename(&draft, &target));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    Ok(replaced?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_ends_change_nothing() {
        let (saved, clean) = ("Zoë\r\nb\rc\n", "Zoë\nb\nc\n");
        for text in [saved.to_owned(), format!("\u{feff}{saved}")] {
            let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
            let forms: [Vec<u8>; 3] =
                [text.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
            for bytes in forms {
                assert_eq!(decode(&bytes), clean);
            }
        }
        assert_eq!(decode(b"Zo\xeb\r\nb\rc\n\x1a"), clean);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(escape_markup("<a b='\"&\0'>"), "&lt;a b=&#39;&quot;&amp;\u{fffd}&#39;&gt;");
    }

    #[test]
    fn an_endless_source_is_refused() {
        let error = read_limited(std::io::repeat(b' ')).unwrap_err();
        assert!(error.to_string().contains("64 MB"), "{error}");
    }

    #[test]
    fn writing_replaces_a_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.psq");
        write_file(&path, "a longer text").unwrap();
        write_file(&path, "new").unwrap();
        assert_eq!(read_text(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_keeps_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_file(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read_text(&file).unwrap(), "new");
    }
}
