//! What `fuzz/` calls. Each function takes any bytes, and panics only on a fault of Quinta's.

use crate::eval::{Evaluator, VectorPath, Weights};
use crate::game::{Rule, Situation, Size};
use crate::position::{Neighbourhood, Position};
use crate::record::{self, Format, ReadOptions, read_record};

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

/// A list of moves, and a file of openings, which is such lists.
pub fn list(bytes: &[u8]) {
    record_as(Format::List, bytes);
    let _ = record::read_openings(&record::decode(bytes), Size::default(), Rule::Renju);
}

/// What is read can be played and drawn, and has the same stones once saved in any format.
fn record_as(format: Format, bytes: &[u8]) {
    let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    let Ok(record) = read_record(bytes, options).map(|reading| reading.record) else { return };
    record::svg_diagram(&record, &record.game().expect("a reading is a game"));
    for format in [Format::Psq, Format::Rec, Format::Sgf, Format::List] {
        let Ok(text) = format.write(&record) else { continue };
        let options = ReadOptions { format: Some(format), size: Some(record.size), ..options };
        let again = read_record(text.as_bytes(), options).expect("what is written reads").record;
        let is_same =
            again.points().eq(record.points()) && again.setup.stones().eq(record.setup.stones());
        assert!(is_same, "{format:?} changes the stones:\n{text}");
    }
}

/// A whole file is too long to arise by chance, so the bytes are also repeated behind a true header.
pub fn weights(bytes: &[u8]) {
    let _ = Weights::read(bytes);
    let header = b"QUINTA-W\x01\0\x20\0";
    let numbers = bytes.iter().cycle().take(Weights::LARGEST_FILE - header.len());
    let file: Vec<u8> = header.iter().chain(numbers).copied().collect();
    let Ok(weights) = Weights::read(&file) else { return };
    assert!(weights.to_file() == file);

    let empty = Situation::new(Size::default(), Rule::Freestyle);
    let mut position = Position::new(&empty, Neighbourhood::WIDE);
    let network = weights.network.as_deref();
    let mut evaluator = Evaluator::new(&position, &weights.tables, network, VectorPath::fastest());
    for point in record::read_moves("h8i9j8g7h9").expect("these are moves") {
        position.make(point.into());
        assert!(evaluator.evaluate(&position).0.is_open());
    }
}
