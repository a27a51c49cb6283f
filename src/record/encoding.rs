//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, so it sees this much from the first byte that is not ASCII.
const DETECTED_BYTES: usize = 1 << 16;

/// What a file says or suggests of its encoding.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    pub(super) declared: Option<&'static Encoding>,
    /// Whether its syntax is whole only if a backslash is half of a character.
    pub(super) has_trailing_backslash: bool,
}

/// Text with no byte order mark, its lines ending in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    decode_with(bytes, Clues::default()).0
}

/// As [`decode`], with a warning where the text may be garbled. Unicode overrules a declaration,
/// since editors convert a file and leave that.
pub(super) fn decode_with(bytes: &[u8], clues: Clues) -> (String, Option<String>) {
    let known = match bytes {
        // The detector knows no UTF-16. Every format here starts with ASCII, which serves as a mark.
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ if str::from_utf8(bytes).is_ok() => Some(UTF_8),
        _ => clues.declared.filter(|&declared| declared != UTF_8),
    };
    // A byte order mark overrules all that.
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(known);
    let (text, encoding, has_errors) =
        known.unwrap_or_else(|| detected(bytes, clues)).decode(bytes);
    let warning = match (has_errors, known) {
        (true, _) => Some(format!("some of its text could not be read as {}", encoding.name())),
        (false, None) => Some(guess_warning(encoding)),
        (false, Some(_)) => None,
    };
    // Joined files keep their marks, and DOS ended text with Ctrl-Z.
    let mut text = Cow::from(text.trim_end_matches(['\u{1a}', '\0']));
    for (from, to) in [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    (text.into_owned(), warning)
}

pub(super) fn guess_warning(encoding: &'static Encoding) -> String {
    format!(
        "its encoding was guessed to be {}, so names and comments may be garbled",
        encoding.name()
    )
}

/// The encoding that a file's own `label` names.
pub(super) fn labelled(label: &[u8]) -> Option<&'static Encoding> {
    // Windows programs give code pages, of which the web's labels know only some.
    let label: &[u8] = match &label.to_ascii_lowercase()[..] {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk",
        b"cp949" => b"euc-kr",
        b"cp950" => b"big5",
        _ => label,
    };
    // The label was read as ASCII, so the file is not in an encoding that spells it otherwise.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

pub(super) fn detected(bytes: &[u8], clues: Clues) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // The domain is a hint: where a short name leaves doubt, it is Windows-1252.
    let guess = |domain: &[u8]| detector.guess(Some(domain), Utf8Detection::Deny);
    let mut eastern =
        [b"jp", b"cn"].into_iter().filter(|_| clues.has_trailing_backslash).map(|it| guess(it));
    eastern.find(|encoding| !encoding.decode(bytes).0.contains("\\]")).unwrap_or(guess(b"fr"))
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
    fn names_in_an_undeclared_encoding_are_read() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
        for (encoding, names) in [
            (WINDOWS_1252, "José Muñoz\nJürgen Weiß"),
            (WINDOWS_1252, "Søren\nFrançois"),
            (WINDOWS_1252, "Hélène\nBob"),
            (WINDOWS_1252, "Ñu\nBob"),
            (WINDOWS_1251, "Владимир\nАлександр"),
            (GBK, "中国五子棋选手\n北京大学"),
            (SHIFT_JIS, "なかむら名人\nコンピュータ"),
        ] {
            let text = format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{names}\n0\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
