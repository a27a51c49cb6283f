//! What `fuzz/` calls. Each function takes any bytes, and panics only on a fault of Quinta's.

use crate::book::Book;
use crate::eval::{Evaluator, Stance, TileNet, VectorPath, Weights, features};
use crate::game::{Rule, Situation, Size};
use crate::position::{Neighbourhood, Position};
use crate::record::{self, Format, ReadOptions, Rows, read_record};

pub use crate::protocol::fuzz as protocol;
pub use crate::train::fuzz_games as games;
pub use crate::web::fuzz_link as link;

pub fn psq(bytes: &[u8]) {
    record_as(Format::Psq, bytes);
}

pub fn rec(bytes: &[u8]) {
    record_as(Format::Rec, bytes);
}

pub fn sgf(bytes: &[u8]) {
    record_as(Format::Sgf, bytes);
}

pub fn library(bytes: &[u8]) {
    record_as(Format::Lib, bytes);
    record_as(
        Format::Lib,
        &[b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", bytes].concat(),
    );
}

pub fn pos(bytes: &[u8]) {
    record_as(Format::Pos, &[&[bytes.len() as u8], bytes].concat());
}

/// The formats that are only read. Each gets a true start, which is too long to arise by chance.
pub fn imports(bytes: &[u8]) {
    let starts = [
        "<database><games><game><move>",
        "[Black \"a\"]\n",
        "{[C5]",
        "gomocalc.com/#/",
        "#v=1&",
        "a b c d e\na . o . . .\nb . . x . .\nc . . . . .\nd . . . . .\ne . . . . .\n",
    ];
    starts.iter().for_each(|start| record_as(Format::List, &[start.as_bytes(), bytes].concat()));
}

/// A list of moves, and a file of openings, which is such lists.
pub fn list(bytes: &[u8]) {
    record_as(Format::List, bytes);
    let _ = record::read_openings(&record::decode(bytes), Size::default(), Rule::Renju);
}

/// What is read can be played and drawn, and has the same stones once saved in any format.
fn record_as(format: Format, bytes: &[u8]) {
    let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    let Ok(record) = read_record(bytes, options).map(|reading| reading.record) else { return };
    record::svg_diagram(&record, &record.game().expect("a reading is a game"), Rows::Bottom);
    for format in Format::ALL {
        let Ok(file) = format.write(&record, Rows::Top) else { continue };
        let options = ReadOptions { format: Some(format), size: Some(record.size), ..options };
        let again = read_record(&file, options).expect("what is written reads").record;
        let is_same =
            again.points().eq(record.points()) && again.setup.stones().eq(record.setup.stones());
        assert!(is_same, "{format:?} changes the stones:\n{}", file.escape_ascii());
        let has_all_moves = again.tree.move_count() == record.tree.move_count();
        assert!(has_all_moves || !matches!(format, Format::Sgf | Format::Lib));
    }
}

/// What is read can be exported and saved, and is then the same.
pub fn book(bytes: &[u8]) {
    let Ok(book) = Book::read(bytes) else { return };
    for (rule, size) in book.boards() {
        let start = record::Record { size, rule: Some(rule), ..Default::default() };
        book.export(start).expect("an empty board is a game");
    }
    let Ok(file) = book.to_file() else { return };
    assert!(Book::read(&file).and_then(|again| again.to_file()).expect("it reads") == file);
}

/// A whole file is too long to arise by chance, so the bytes are also repeated behind a true header.
pub fn weights(bytes: &[u8]) {
    let _ = Weights::read(bytes);
    let Some(first) = bytes.first() else { return };
    let (header, length) = match first % 2 {
        0 => (b"QUINTA-W\x02\0\x01\0", Weights::LARGEST_FILE - 4),
        _ => (b"QUINTA-W\x02\0\x20\0", 12 + 2 * (features::COUNT + TileNet::NUMBERS)),
    };
    let mut file: Vec<u8> =
        header.iter().chain(bytes.iter().cycle()).take(length).copied().collect();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let weights = Weights::read(&file).expect("any numbers are weights");
    assert!(weights.to_file() == file);

    let empty = Situation::new(Size::default(), Rule::Freestyle);
    let mut position = Position::new(&empty, Neighbourhood::WIDE);
    let network = weights.network.as_ref();
    let mut evaluator = Evaluator::new(&position, &weights.tables, network, VectorPath::fastest());
    for point in record::read_moves("h8i9j8g7h9").expect("these are moves") {
        position.make(point.into());
        assert!(evaluator.evaluate(&position).0.is_open());
        evaluator.rate(&position, &position.candidates(), Stance::Free, |_, _| {});
    }
}
