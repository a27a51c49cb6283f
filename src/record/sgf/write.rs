//! Writes SGF in the dialect of c-gomoku-cli.

use super::{COORDINATES, OPENING_MOVE};
use crate::game::{Colour, Point};
use crate::record::model::initial;
use crate::record::{Record, one_line};

/// One game, ending in a line break. A file of many games is these one after another.
pub(crate) fn write_sgf(record: &Record) -> String {
    let mut sgf = root(record);
    for (index, played) in record.moves.iter().enumerate() {
        let remarks = [
            (index < record.opening).then(|| OPENING_MOVE.to_owned()),
            (played.millis > 0).then(|| format!("{}ms", played.millis)),
            (!played.comment.is_empty()).then(|| played.comment.clone()),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        sgf += &format!("\n;{}{}", initial(record.mover(index)), point_value(played.point));
        sgf += &property("C", &remarks.join("\n"));
    }
    sgf + ")\n"
}

fn root(record: &Record) -> String {
    let (width, height) = (record.size.width(), record.size.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let stones = |name: &str, points: &[Point]| match points {
        [] => String::new(),
        _ => points.iter().fold(name.to_owned(), |list, &point| list + &point_value(point)),
    };
    [
        format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]"),
        property("RU", &record.rule.map(|rule| rule.code().to_string()).unwrap_or_default()),
        property("PB", &one_line(&record.black)),
        property("PW", &one_line(&record.white)),
        property("RE", &record.result_code().unwrap_or_default()),
        property("GC", &record.comment),
        stones("AB", &record.setup.black),
        stones("AW", &record.setup.white),
        property("PL", if record.setup.to_move == Colour::White { "W" } else { "" }),
    ]
    .concat()
}

/// Nothing, if `text` is empty.
fn property(name: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]")),
    }
}

fn point_value(point: Point) -> String {
    let letter = |index: u8| char::from(COORDINATES[usize::from(index)]);
    format!("[{}{}]", letter(point.x), letter(point.y))
}
