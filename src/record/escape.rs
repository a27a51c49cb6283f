//! Keeps users' text mere text, wherever it is shown.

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
    // XML has no way at all to write these.
    let is_barred = |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(c);
    quick_xml::escape::escape(text.replace(is_barred, "\u{fffd}")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escape_markup("<a b='\"&\0'>"), "&lt;a b=&apos;&quot;&amp;\u{fffd}&apos;&gt;");
    }
}
