//! Tests that cross formats.

mod corpus;
mod properties;
mod readers;

use super::{ReadOptions, Record, read_record};

fn read(bytes: impl AsRef<[u8]>) -> Record {
    read_record(bytes.as_ref(), ReadOptions::default()).unwrap().record
}
