//! Cuts an engine's output into lines, in bounded memory.

/// In bytes. No answer is nearly this long, so the rest of a longer line is dropped.
const LONGEST: usize = 1024;

#[derive(Default)]
pub(super) struct LineBuffer {
    bytes: Vec<u8>,
    /// How many of the bytes have been handed out.
    used: usize,
}

impl LineBuffer {
    /// Adds output, once [`next_line`](Self::next_line) has run dry.
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.used));
        self.bytes.truncate(LONGEST);
        self.bytes.extend_from_slice(bytes);
    }

    /// The next whole line that is not blank, trimmed. CR ends a line as LF does.
    pub(super) fn next_line(&mut self) -> Option<String> {
        loop {
            let rest = &self.bytes[self.used..];
            let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
            self.used += length + 1;
            let line = rest[..length.min(LONGEST)].trim_ascii();
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            if !line.is_empty() {
                return Some(String::from_utf8_lossy(line).into_owned());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let output = [b"\xef\xbb\xbfOK\r\n\n", &[b'x'; 5000][..], b"\n\xff\r 7,7 \nhalf"].concat();
        for chunk in [1, 2, 700, 9000] {
            let (mut lines, mut found) = (LineBuffer::default(), Vec::new());
            for bytes in output.chunks(chunk) {
                lines.push(bytes);
                assert!(lines.bytes.len() <= LONGEST + chunk);
                found.extend(std::iter::from_fn(|| lines.next_line()));
            }
            assert_eq!(found, ["OK", &"x".repeat(LONGEST), "\u{fffd}", "7,7"]);
        }
    }
}
