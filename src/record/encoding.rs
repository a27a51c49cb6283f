//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, so it sees this much from the first byte that is not ASCII.
const DETECTED_BYTES: usize = 1 << 16;

/// Text with no byte order mark, its lines ending in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    decode_declared(bytes, None)
}

/// As [`decode`], for a file that may have `declared` its encoding. Unicode overrules that, since
/// editors convert a file and leave its declaration.
pub(super) fn decode_declared(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    let encoding = match bytes {
        // The detector knows no UTF-16. Every format here starts with ASCII, which serves as a mark.
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared.unwrap_or_else(|| detected(bytes)),
    };
    // A byte order mark overrules all that.
    let (text, ..) = encoding.decode(bytes);
    // Joined files keep their marks, and DOS ended text with Ctrl-Z.
    let mut text = Cow::from(text.trim_end_matches(['\u{1a}', '\0']));
    for (from, to) in [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    text.into_owned()
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A Western domain as the hint: where a short name leaves doubt, it is Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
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
