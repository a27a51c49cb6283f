//! What each reader accepts and refuses.

use super::{line, read, refusal};
use crate::game::testing::points;
use crate::game::{Colour, Outcome, Point, Rule};
use crate::record::*;

/// Black's first five is closed at both ends; its second, at move 19, is open.
const CARO: &str = "b1 a1 c1 g1 d1 a9 e1 c9 f1 e9 b3 g9 c3 i9 d3 k9 e3 m9 f3";

fn moves(bytes: impl AsRef<[u8]>) -> Vec<Point> {
    read(bytes).points().collect()
}

#[test]
fn no_character_of_windows_1252_swallows_the_bracket_after_it() {
    let unassigned = [0x81, 0x8d, 0x8f, 0x90, 0x9d];
    for byte in (0x80..=0xff).filter(|byte| !unassigned.contains(byte)) {
        let file = [b"(;GM[4]SZ[15]PB[1", &[byte][..], b"];B[hh];W[ii])"].concat();
        let record = read_record(&file, ReadOptions::default()).unwrap().record;
        assert_eq!(record.moves().count(), 2, "{byte:x}");
    }
}

#[test]
fn psq_footers_of_every_writer() {
    let game = |footer: &str| read(format!("Piskvorky 15x15, 11:11, 0\n8,8,5\n9,9,0\n{footer}"));
    assert!(game("").timed_moves().eq([(Some(Point::new(7, 7)), 5), (Some(Point::new(8, 8)), 0)]));
    assert_eq!(game("-1"), game("homo-1\nhomo-2\n0"));
    let timed_out = game("a.exe\n2b.zip\n15");
    assert_eq!((&*timed_out.info.black, &*timed_out.info.white), ("a.exe", "2b.zip"));
    assert_eq!(timed_out.finish, Finish::Timeout);
    let judged = game("a\nb\n-1\n0,Renju");
    assert_eq!((judged.rule, judged.result), (Some(Rule::Renju), Some(Outcome::Draw)));
    assert_eq!(game("a\nb\n-1\n1,Experimental").rule, None);
}

#[test]
fn the_seat_that_began_is_black() {
    assert_eq!(read("Piskvorky 20x20, 1:1, 1\n1,1,0\na\nb\n0").info.black, "b");
}

#[test]
fn rec_is_known_by_its_contents() {
    let record = read("a\nb\n19,0,7\n0,0,9\n0\n");
    assert_eq!((&*record.info.white, record.size.width()), ("b", 20));
    assert!(record.points().eq(points("19,0 0,0")));
}

#[test]
fn sgf_gives_its_tree() {
    let text =
        "From: a (friend)\n(;SZ[15]DT[x];C[one\\\n line]B[hh](;W[ii](;B[jj])(;B[aa]))(;W[bb]))";
    let record = read(text);
    let first = record.main_line().next().unwrap();
    assert_eq!((&*line(&record), record.tree.move_count()), ("h8 i9 j10", 5));
    assert_eq!([&record.tree.notes(first).comment, &record.info.date], ["one line", "x"]);
}

#[test]
fn sgf_in_any_case_or_age() {
    for text in [
        "(;sz[15];b[ah];w[ii])",
        "(;SZ[15];B[AH];W[II];B[];W[tt])",
        "( ;SiZe [ 15 ];Black[ah];White[ii];)",
    ] {
        assert_eq!(moves(text), points("0,7 8,8"), "{text}");
    }
    assert_eq!(moves("(;SZ[27];B[Aa])"), points("26,0"));
}

#[test]
fn sgf_set_up_stones_and_rectangles() {
    let game = read("(;AB[pa:qb]AW[cc]SZ[20];W[dd])").game().unwrap();
    assert_eq!(game.stone(Point::new(16, 1)), Some(Colour::Black));
    assert_eq!((game.moves(), game.to_move()), (&points("3,3")[..], Colour::Black));
}

#[test]
fn sgf_in_legacy_encodings() {
    // In Shift JIS the second byte of 表 is a backslash, which must not escape the bracket.
    for (label, name) in [("Shift_JIS", "表"), ("gb2312", "五子棋"), ("windows-1251", "Иван")]
    {
        let text = format!("(;PB[{name}]CA[{label}];B[hh])");
        let (bytes, ..) = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text);
        assert_eq!(read(&bytes).info.black, name);
        // An editor saved it again as UTF-8, and left the label.
        assert_eq!(read(&text).info.black, name);
    }
    assert_eq!(read(b"(;SZ[15]PB[Zo\xeb])").info.black, "Zoë");
}

#[test]
fn sgf_may_nest_10_000_deep_and_run_to_any_length() {
    let nested = |depth: usize| "(;".repeat(depth) + "B[hh]" + &")".repeat(depth);
    assert_eq!(moves(nested(10_000)), points("7,7"));
    assert!(refusal(nested(10_001), Format::Sgf).contains("limit of 10,000"));
    assert!(refusal("(".repeat(10_001), Format::Sgf).contains("limit of 10,000"));
    assert_eq!(moves(format!("({};B[hh])", ";C[]".repeat(100_000))), points("7,7"));
}

#[test]
fn the_moves_give_away_an_unnamed_rule() {
    let record = read(CARO);
    let game = record.game().unwrap();
    assert_eq!((game.rule(), game.outcome()), (Rule::Caro, Some(Outcome::Win(Colour::Black))));
    let record = record.line_to(record.main_line().nth(8).unwrap());
    assert_eq!(record.game().unwrap().outcome(), None);

    let overline = read("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1 k9");
    assert_eq!(overline.game().unwrap().rule(), Rule::Standard);
}

#[test]
fn a_record_that_fits_no_rule_is_read_whole() {
    let record = read(format!("{CARO} o15"));
    assert_eq!(record.moves().count(), 20);
    assert_eq!(record.game().unwrap().stone(Point::new(14, 14)), Some(Colour::White));
}

#[test]
fn a_broken_record_gets_its_line_and_cause() {
    let psq = |body: &str| format!("Piskvorky 15x15, 0:0, 0\n\n8,8,0\n{body}");
    let past_five = "(;RU[0]AB[aa:da]\n;B[ea]\n;W[hh])";
    for (format, text, message) in [
        (Format::Psq, &*psq("16,1,0"), "line 4: move 2 (16,1) is off the 15x15 board"),
        (Format::Psq, &psq("0,1,0"), "line 4: move 2 (0,1) is off the 15x15 board"),
        (Format::Psq, &psq("8,8,0"), "line 4: move 2 (8,8) is on a point that is already taken"),
        (Format::Psq, &psq("9,x,0"), "line 4: expected a move as x,y,ms, found \"9,x,0\""),
        (Format::Psq, &psq("oops\n9,9,0"), "line 4: expected a move as x,y,ms, found \"oops\""),
        (Format::Psq, &psq("0\nquinta=2"), "line 5: note version \"2\" needs a newer Quinta"),
        (Format::Psq, "Piskvorky 40x40, 0:0, 0", "line 1: bad board size \"40x40\""),
        (Format::Psq, "8,8,0", "line 1: expected a header"),
        (Format::Psq, " \n", "it is empty"),
        (Format::Rec, "a\nb\n1,1,0\n20,0,0", "line 4: move 2 (20,0) is off the 20x20 board"),
        (Format::Rec, "a\nb\nc", "line 3: expected a move"),
        (Format::Sgf, "(;\n;B[hh]\n;B[ii])", "line 3: Black moves twice in a row"),
        (Format::Sgf, "(;C[\n]\n;B[zz])", "line 3: move 1 (zz) is off the 15x15 board"),
        (Format::Sgf, "(;\nB[h8])", "line 2: expected a point such as hh, found \"h8\""),
        (Format::Sgf, "(;\nB[hh", "line 2: the value of \"B\" has no closing ]"),
        (Format::Sgf, "\n(;B[hh]", "line 2: the game that starts here has no closing )"),
        (Format::Sgf, "(;B[hh])\n;W[ii])", "line 2: expected a property"),
        (Format::Sgf, "(;B[hh]\n;AW[ii])", "line 2: stones cannot be set up after"),
        (Format::Sgf, "(;SZ[big])", "line 1: bad board size"),
        (Format::Sgf, past_five, "line 3: move 2 comes after the end of the game under freestyle"),
        (Format::List, "# ()", "it holds no moves"),
        (Format::List, "h8\nh16", "line 2: move 2 (h16) is off the 15x15 board"),
    ] {
        let error = refusal(text, format);
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
    }
}
