//! Files as they really come: from spreadsheets, cut off, or typed by hand.

use super::{line, read, reading, refusal};
use crate::game::{Colour, Outcome, Point, Rule};
use crate::record::*;

fn psq(body: &str) -> String {
    format!("Piskvorky 15x15, 0:0, 0\n{body}")
}

fn only_warning(bytes: impl AsRef<[u8]>) -> String {
    let [warning] = reading(bytes).warnings.try_into().unwrap();
    warning
}

#[test]
fn psq_from_a_spreadsheet() {
    let clean = psq("8,8,5\n9,9,0\na\nb\n0");
    for separator in [";", "\t"] {
        assert_eq!(read(clean.replace(',', separator)), read(&clean));
    }
    assert_eq!(read(psq("8 8 5\n9 9 0\na,,\nb,,\n0,,")), read(&clean));
}

#[test]
fn a_move_that_is_cut_off_is_never_played() {
    for last in ["10,1", "10,1\n", "10,", "1"] {
        let text = psq(&format!("8,8,0\n{last}"));
        assert_eq!(line(&read(&text)), "h8");
        assert!(only_warning(&text).starts_with("line 3: the last move is cut off"));
    }
    assert_eq!(line(&read(psq("8,8\n10,1"))), "h8 j1");
}

#[test]
fn names_that_look_like_numbers() {
    for [black, white] in [["2048", "Smith, 2"], ["Smith, 2", "2048"], ["7", "15"]] {
        let record = read(psq(&format!("8,8,0\n{black}\n{white}\n-1")));
        assert_eq!([&record.info.black, &record.info.white], [black, white]);
    }
    assert_eq!(read(psq("8,8,0\n2048\nSmith, 2")).info.black, "2048");
}

#[test]
fn the_illegal_move_that_lost_a_judged_game_is_a_forfeit() {
    for last in ["8,8,3", "16,1,3"] {
        let record = read(psq(&format!("8,8,0\n{last}\na\nb\n-1\n1,Freestyle")));
        assert_eq!(line(&record), "h8");
        assert_eq!(
            (record.result, record.finish),
            (Some(Outcome::Win(Colour::Black)), Finish::Forfeit)
        );
    }
}

#[test]
fn what_holds_no_game_is_refused() {
    for (text, format, message) in [
        (&*psq("Dear all,\nhere it is."), Format::Psq, "no moves follow its header"),
        ("some\nwords", Format::Rec, "it holds no moves"),
        ("(;C[hello])", Format::Sgf, "it holds no moves, no stones and no board size"),
        (
            "\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>",
            Format::Sgf,
            "it is not a game record. Quinta reads PSQ",
        ),
    ] {
        let error = refusal(text, format);
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn names_in_a_legacy_encoding_are_read_or_warned_of() {
    use encoding_rs::{GBK, SHIFT_JIS};
    for (encoding, label, name) in [
        (SHIFT_JIS, "", "表"),
        (GBK, "", "王淺"),
        (SHIFT_JIS, "CA[UTF-8]", "なかむら名人"),
        (GBK, "CA[UTF-8]", "中国五子棋选手"),
    ] {
        let text = format!("(;{label}PB[{name}];B[hh])");
        let bytes = encoding.encode(&text).0;
        assert_eq!(read(&bytes), read(&text));
        assert!(only_warning(&bytes).contains(encoding.name()));
    }
}

#[test]
fn lists_as_people_write_them() {
    let Reading { record, warnings, .. } = reading("Round 3: Ann vs Bo\n1) h8!? 2) pass 3) j9 1-0");
    assert_eq!((&*line(&record), record.result), ("h8 pass j9", Some(Outcome::Win(Colour::Black))));
    assert_eq!((&*record.info.comment, warnings.len()), ("Round 3: Ann vs Bo", 1));
    for title in ["Li vs Wu", "Go", "2020-05-01"] {
        assert_eq!(line(&read(format!("{title}\nh8 i9"))), "h8 i9");
    }
    assert!(refusal("h8 i9 j9\nl1 l2 l2", Format::List).starts_with("line 2: move 6"));
    assert!(refusal("h8 i9 oops\nj9", Format::List).starts_with("line 1: expected a point"));
    assert_eq!(line(&read("https://gomocalc.com/#/a1\nh8 i9")), "h8 i9");
}

#[test]
fn a_list_may_hold_a_game_on_each_line() {
    for text in ["h8i9j9\nh8h9h10", "\"h8i9j9\",\n\"h8h9h10\",", "1. h8i9\n2. h8h9h10"] {
        let second =
            read_record(text.as_bytes(), ReadOptions { game: 1, ..Default::default() }).unwrap();
        assert_eq!((second.games, &*line(&second.record)), (2, "h8 h9 h10"), "{text}");
    }
    assert!(only_warning("h8i9j9\na1a2a3").contains("each could be a game"));
    assert_eq!(reading("1. h8 i9 2. j9 a1\n3. a2 a3 4. b1 b2").warnings, [""; 0]);
    assert!(refusal("1. h8 i9\n2. j9 i9", Format::List).contains("already taken"));
}

#[test]
fn an_opening_rule_means_renju_and_keeps_its_name() {
    for name in ["Taraguchi-10", "Soosyrv-8", "Soosõrv-8", "RIF", "Renju (Yamaguchi)"] {
        let record = read(format!("(;RU[{name}];B[hh])"));
        assert_eq!(record.rule, Some(Rule::Renju));
        assert!(write_sgf(&record).contains(&format!("RU[{name}]")));
    }
    assert!(only_warning("(;RU[Japanese];B[hh])").contains("\"Japanese\" is unknown"));
}

#[test]
fn sgf_reads_on_past_what_does_no_harm() {
    for (text, warning) in [
        ("(;B[hh]\n---\n;W[ii])", "line 2: \"---\" is skipped"),
        ("(;B[hh];W[];W[ii])", "line 1: White moves after its own pass"),
        ("(;PL[X];B[hh];W[ii])", "line 1: PL names no side"),
        ("(;B[hh]TR[zz];W[ii])", "line 1: a value of \"TR\" is left out: it is off the board"),
        ("(;B[hh](;W[ii])\n(;W[hh](;B[aa])(;B[bb])))", "line 2: move 2 (hh) is on a point that is"),
        ("(;B[hh](;W[ii])(;AB[aa];W[bb]))", "line 1: stones cannot be set up after the first move"),
    ] {
        assert_eq!(read(text).tree, read("h8 i9").tree, "{text}");
        assert!(only_warning(text).starts_with(warning), "{text}");
    }
    assert!(only_warning("(;SZ[15](;AB[aa];W[bb])(;W[cc]))").contains("other set-up stones"));
}

#[test]
fn what_a_variation_says_stays_with_it() {
    let record = read("(;B[hh](;W[ii]PB[Ann])(;C[Other]LB[zz:x][aa:1];W[jj]PB[Cy]RE[W+R]))");
    assert_eq!((&*record.info.black, record.result), ("Ann", None));
    assert!(write_sgf(&record).contains("(;W[jj]C[Other]LB[aa:1]PB[Cy]RE[W+R])"));
}

#[test]
fn a_branch_has_all_that_follows_its_moves_though_they_stand_twice() {
    let record = read("(;B[hh](;W[ii];B[aa])(;W[cc])(;W[ii]C[again];B[bb]))");
    let branch = record.branch_at(record.main_line().nth(1).unwrap());
    assert_eq!(branch, read("(;B[hh](;W[ii];B[aa])(;W[ii]C[again];B[bb]))"));
}

#[test]
fn no_link_and_no_move_of_one_is_dropped() {
    let Reading { record, games, .. } =
        reading("gomocalc.com/#/h8 i9 j10 or #moves=a1\nhttp://a.example/#/h8");
    assert_eq!((&*line(&record), games), ("h8 i7 j6", 3));
}

#[test]
fn a_pass_gives_the_other_side_two_stones_in_a_row() {
    let game = read("(;GM[4]SZ[15];B[hh];W[];B[ii];W[aa])").game().unwrap();
    let stones = [(7, 7), (8, 8), (0, 0)].map(|(x, y)| game.stone(Point::new(x, y)).unwrap());
    assert_eq!(
        (stones, game.to_move()),
        ([Colour::Black, Colour::Black, Colour::White], Colour::Black)
    );
}
