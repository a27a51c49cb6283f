//! Piskvork's records.

use super::text::one_line;
use super::{Finish, Record};

/// The version of the last line, where we add what PSQ has no place for. Piskvork stops reading
/// before it, as it does before GomocupJudge's result line.
const NOTE_VERSION: u32 = 1;

/// The record as Piskvork saves it. PSQ holds no comments and no set-up stones.
pub(crate) fn write_psq(record: &Record) -> String {
    // Level 0 makes both seats human, so that Piskvork starts no engine on opening the file.
    let mut lines = vec![format!("Piskvorky {}, 0:0, 0", record.size)];
    lines.extend(
        record.moves.iter().map(|played| {
            format!("{},{},{}", played.point.x + 1, played.point.y + 1, played.millis)
        }),
    );
    if !(record.black.is_empty() && record.white.is_empty()) {
        lines.extend([&record.black, &record.white].map(|name| name_line(name)));
    }
    let code = match record.finish {
        Finish::Normal | Finish::Resignation => "0",
        Finish::Timeout => "15",
        Finish::Forfeit => "-2",
    };
    lines.push(code.to_owned());
    let facts = [
        record.rule.map(|rule| format!(" rule={rule}")),
        record.result_code().map(|code| format!(" result={code}")),
        (record.opening > 0).then(|| format!(" opening={}", record.opening)),
    ];
    let facts: String = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        lines.push(format!("quinta={NOTE_VERSION}{facts}"));
    }
    lines.join("\r\n") + "\r\n"
}

/// A name is put in quotes where it could pass for a move, a code or a blank line.
fn name_line(name: &str) -> String {
    let name = one_line(name);
    let is_plain = name.starts_with(char::is_alphabetic) && !name.contains('=');
    if is_plain { name } else { format!("\"{name}\"") }
}
