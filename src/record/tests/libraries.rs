//! RenLib's two formats, byte by byte.

use super::{line, read, reading, refusal, written};
use crate::game::Point;
use crate::record::*;

fn library(minor: u8, nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03"[..], &[minor], &[0xff; 10], nodes].concat()
}

fn sgf_moves(record: &Record) -> String {
    write_sgf(record).replace('\n', "").replace("(;FF[4]GM[4]CA[UTF-8]SZ[15]", "(")
}

#[test]
fn a_label_belongs_to_the_position_before_its_move() {
    let file = library(0, b"\x78\x08hi\0\0\x68\xc1\0\x01a\0\x69\x40");
    let record = read(&file);
    assert_eq!(sgf_moves(&record), "(;B[hh]C[hi]LB[hg:a](;W[hg])(;W[ig]))");
    assert_eq!(written(Format::Lib, &record), file);
}

#[test]
fn a_root_passes_marks_and_labels_without_moves() {
    let file = library(4, b"\0\x08t\x08a\r\nb\0\0\x01\x14\0\x80\xef\x40\x02\x43\0\x01ok\0\0");
    let record = read(&file);
    assert_eq!(sgf_moves(&record), "(C[tab];B[aa]HO[1]LB[ba:ok];W[];B[oo])");
    assert_eq!(record.tree.notes(NodeId::ROOT).comment, "t\na\nb");
    assert_eq!(record.tree.start(), record.main_line().next());
    assert_eq!(written(Format::Lib, &record), file);
}

#[test]
fn old_and_loosely_ended_files() {
    let options = ReadOptions { format: Some(Format::Lib), ..ReadOptions::default() };
    let headless = read_record(b"\x78\x20p}\xa1\0\x79\0\n", options).unwrap().record;
    assert_eq!(sgf_moves(&headless), "(;B[hh]C[på!];W[ih])");
}

#[test]
fn text_keeps_its_code_page_and_its_unreadable_bytes() {
    let text = encoding_rs::GBK.encode("黑棋必胜，白棋没有好的防守").0;
    let file = library(0, &[b"\x78\x48", &*text, b"\xff\0"].concat());
    let Reading { record, warnings, .. } = reading(&file);
    assert_eq!(written(Format::Lib, &record), file);
    assert!(warnings[0].contains("guessed"), "{warnings:?}");

    let file = library(0, &[b"\x78\x48", &*text, b"\0\0"].concat());
    let sgf = write_sgf(&read(&file));
    assert!(sgf.contains("黑棋必胜"), "{sgf}");
    assert_eq!(written(Format::Lib, &read(sgf)), file);
}

#[test]
fn a_bad_variation_costs_only_itself() {
    let Reading { record, warnings, .. } =
        reading(library(0, b"\x78\0\x79\xc0\x78\x80\x01\x40\x02\x40"));
    assert_eq!(sgf_moves(&record), "(;B[hh](;W[ih])(;W[ba]))");
    assert!(warnings[0].starts_with("byte 24: move 2 (0x78) is on a point that is already taken"));
}

#[test]
fn a_broken_file_gets_its_byte_and_cause() {
    for (file, format, message) in [
        (
            library(0, b"\x78\0\x10\x40"),
            Format::Lib,
            "byte 22: move 2 (0x10) is off the 15x15 board",
        ),
        (library(0, b"\x78\x08cut"), Format::Lib, "byte 20: the file is cut off inside this move"),
        (
            library(0, b"\x78\0\x79\xc0"),
            Format::Lib,
            "byte 24: the file is cut off, with variations",
        ),
        (
            library(0, b"\x78\x80\x79\0"),
            Format::Lib,
            "byte 24: the file is cut off, with variations",
        ),
        (library(5, b""), Format::Lib, "RenLib's version 3.5 is newer"),
        (library(0, b"")[..12].into(), Format::Lib, "the file is cut off inside its header"),
        (library(4, &[0; 20_000]), Format::Lib, "byte 8214: a line is longer than the limit"),
        (b"\x01\x02\x03\x04".into(), Format::Lib, "it does not start as a RenLib library does"),
        (
            b"\x02\x70\x70".into(),
            Format::Pos,
            "byte 2: move 2 (0x70) is on a point that is already",
        ),
        (b"\x03\x70\x71".into(), Format::Pos, "its length does not fit"),
    ] {
        let error = refusal(&file, format);
        assert!(error.starts_with(message), "{file:x?} gave {error:?}");
    }
}

#[test]
fn a_position_is_a_count_and_its_moves() {
    let record = read(b"\x03\x70\xf0\x62");
    assert_eq!(line(&record), "h8 pass i7");
    assert_eq!(record.game().unwrap().last_move(), Some(Point::new(8, 6)));
    assert_eq!(written(Format::Pos, &record), b"\x03\x70\xf0\x62");
}
