//! The text of a RenLib library or an old database is in its writer's Windows code page, which the
//! file does not name.
//!
//! A byte that the code page cannot read becomes a private character, and is written back as it was.

use encoding_rs::{
    DecoderResult, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};

use super::encoding::{Clues, detected};

/// Plus a byte, the character that stands for it.
const KEPT_BYTES: u32 = 0xf700;

/// `texts` are all of a library's, one after another.
pub(crate) fn guess(texts: &[u8]) -> &'static Encoding {
    if str::from_utf8(texts).is_ok() { UTF_8 } else { detected(texts, Clues::default()) }
}

/// A code page that holds `texts` and will be guessed from them, since RenLib knows no Unicode.
/// Where there is none, UTF-8 at least loses nothing.
pub(super) fn choose(texts: &str, original: Option<&'static Encoding>) -> &'static Encoding {
    let holds = |encoding: &&'static Encoding| decode(&encode(texts, encoding), encoding) == texts;
    let reads_back = |encoding: &&'static Encoding| {
        let bytes = encode(texts, encoding);
        decode(&bytes, guess(&bytes)) == texts
    };
    let mut usual = [WINDOWS_1252, WINDOWS_1251, SHIFT_JIS, GBK, EUC_KR].into_iter();
    original.filter(holds).or_else(|| usual.find(reads_back)).unwrap_or(UTF_8)
}

pub(crate) fn decode(mut bytes: &[u8], encoding: &'static Encoding) -> String {
    if let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        return text.into_owned();
    }
    let mut text = String::with_capacity(3 * bytes.len() + 16);
    loop {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        let DecoderResult::Malformed(length, after) = result else { return text };
        let (good, rest) = bytes.split_at(read - usize::from(after));
        let bad = &good[good.len() - usize::from(length)..];
        text.extend(bad.iter().filter_map(|&byte| char::from_u32(KEPT_BYTES + u32::from(byte))));
        bytes = rest;
    }
}

pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let kept =
        |c: char| u8::try_from(u32::from(c).checked_sub(KEPT_BYTES)?).ok().filter(|&b| b > 0);
    let mut bytes = Vec::with_capacity(text.len());
    for piece in text.split_inclusive(|c| kept(c).is_some()) {
        let last = piece.chars().next_back().and_then(kept);
        let readable = piece.strip_suffix(|c| kept(c).is_some()).unwrap_or(piece);
        bytes.extend(encoding.encode(readable).0.iter().chain(&last));
    }
    bytes
}
