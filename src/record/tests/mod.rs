//! Tests that cross formats.

mod corpus;
mod faults;
mod libraries;
mod properties;
mod readers;
mod samples;

use super::{Format, ReadOptions, Reading, Record, Rows, read_record};

fn reading(bytes: impl AsRef<[u8]>) -> Reading {
    read_record(bytes.as_ref(), ReadOptions::default()).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Record {
    reading(bytes).record
}

fn refusal(bytes: impl AsRef<[u8]>, format: Format) -> String {
    let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    format!("{:#}", read_record(bytes.as_ref(), options).unwrap_err())
}

fn written(format: Format, record: &Record) -> Vec<u8> {
    format.write(record, Rows::Top).unwrap()
}

/// The main line, with rows from the top.
fn line(record: &Record) -> String {
    Rows::Top.on(record.size).line(record.moves())
}
