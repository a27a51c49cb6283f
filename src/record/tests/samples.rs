//! The formats that are only read, each by an invented game.

use super::{line, read, reading, refusal};
use crate::game::{Colour, Outcome, Rule};
use crate::record::*;

const RIF: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<database>
<rules><rule id="25" name="Taraguchi-10"><info>…</info></rule><rule id="3" name="Gomoku - Swap 2"/></rules>
<games><game id="1" tournament="9" round="2" rule="25" black="1" white="2" bresult="0.5" swap="-R---">
<move>h8 h9 i8</move><info>Tom &amp; Jerry</info></game>
<game id="2" tournament="9" black="2" white="1" bresult="0"><move/></game></games>
<players><player id="1" name="Zo&#235;" surname="Ash"/><player id="2" name="Bo" surname="Elm"/></players>
<tournaments><tournament id="9" name="Cup" start="2020-05-01" rule="3"/></tournaments>
</database>"#;
const PLAYOK: &str = r#"[Black "ann"]
[White "bo"]
[Date "2020.05.01"]
[Result "1-0"]
[GameType "61,15"]

1. h8 h9 2. i8 black 3. a1 o15 4. a15 o1 1-0
"#;
const C5: &str =
    "{[C5][Pine][Oak][后手胜][2020.05.01 14:00 Hefei][Cup];B(H,8);W(H,9)MARK[1];\nB(I,8)}";
const GOMOCALC: &str = "https://gomocalc.com/#/h8h9i8";
const PLAYOK_LINK: &str = "See <https://www.playok.com/p/?g=gm+h8h9i8>";
const LINK: &str = "http://localhost:5515/#v=1&size=15x15&rule=renju&moves=h8+7%2C6+i8&ply=1";
const DIAGRAM: &str =
    "   a b c d e\n 5 . . . . .\n 4 . o . . .\n 3 . . x . .\n 2 . . . o .\n 1 . . . . .\n";

pub(super) const IMPORTS: [&str; 7] = [RIF, PLAYOK, C5, GOMOCALC, PLAYOK_LINK, LINK, DIAGRAM];

#[test]
fn each_format_has_its_own_direction_whatever_the_option() {
    for rows in [Rows::Top, Rows::Bottom] {
        for text in &IMPORTS[..6] {
            let options = ReadOptions { rows, ..ReadOptions::default() };
            let record = read_record(text.as_bytes(), options).unwrap().record;
            assert!(line(&record).starts_with("h8 h7 i8"), "{text}");
        }
    }
}

#[test]
fn each_format_reads_the_same_however_it_was_saved() {
    for text in IMPORTS {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms = [
            format!("\u{feff}\n{text}\n\n"),
            text.replace('\n', " \r\n\r\n"),
            text.replace('\n', "\r"),
        ];
        for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(reading(bytes), reading(text));
        }
        let stones = |text: &str| read(text).game().unwrap().situation().clone();
        assert_eq!(
            [stones(&text.to_uppercase()), stones(&text.to_lowercase())],
            [(); 2].map(|()| stones(text))
        );
    }
}

#[test]
fn rif_games_look_up_their_players_events_and_rules() {
    let mut games = Vec::new();
    read_collection(RIF.as_bytes(), ReadOptions::default(), |entry| {
        entry.map(|it| games.push(it.0))
    })
    .unwrap();
    let [first, second] = &games[..] else { panic!("{games:?}") };
    let info = &first.info;
    assert_eq!(
        [&info.black, &info.white, &info.event, &info.date],
        ["Zoë Ash", "Bo Elm", "Cup", "2020-05-01"]
    );
    assert_eq!([&info.rule_name, &info.comment], ["Taraguchi-10", "Tom & Jerry\nSwaps: -R---"]);
    assert_eq!((first.rule, first.result), (Some(Rule::Renju), Some(Outcome::Draw)));
    assert_eq!(
        (second.rule, second.result),
        (Some(Rule::Standard), Some(Outcome::Win(Colour::White)))
    );
    assert_eq!(&read(write_sgf(first)), first);
}

#[test]
fn in_playok_the_last_stone_tells_which_seat_has_which_colour() {
    let swapped = read(PLAYOK);
    assert_eq!(
        [&swapped.info.black, &swapped.info.white, &swapped.info.date],
        ["bo", "ann", "2020-05-01"]
    );
    assert_eq!(swapped.result, Some(Outcome::Win(Colour::White)));
    let kept = read(PLAYOK.replace("black 3.", "white 3. --"));
    assert_eq!((&*kept.info.black, kept.result), ("ann", Some(Outcome::Win(Colour::Black))));
    assert_eq!(reading(PLAYOK.repeat(3)).games, 3);
}

#[test]
fn of_two_fifth_moves_in_playok_the_repeated_one_is_kept() {
    let record = read("[Black \"a\"]\n1. h8 -- 2. h9 i8 3. g8 a1 4. b1 b1 5. c1");
    assert_eq!((&*line(&record), record.rule), ("h8 h7 i8 g8 b15 c15", Some(Rule::Renju)));
}

#[test]
fn c5_in_either_encoding() {
    let record = read(C5);
    let info = &record.info;
    assert_eq!(
        [&info.black, &info.date, &info.place, &info.event],
        ["Pine", "2020-05-01 14:00", "Hefei", "Cup"]
    );
    assert_eq!(record.result, Some(Outcome::Win(Colour::White)));
    assert_eq!(read(encoding_rs::GBK.encode(C5).0), record);
    assert_eq!(reading(format!("{C5}\n{C5}")).games, 2);
}

#[test]
fn a_broken_import_gets_its_line_and_cause() {
    for (text, message) in [
        (RIF.replace("h9 i8", "h9 h9"), "line 4: move 3 (h9) is on a point that is already taken"),
        (RIF.replace("</database>", ""), "line 9: the file is cut off"),
        (format!("<database>{}", "<a>".repeat(200)), "line 1: nested deeper than the limit of 100"),
        ("<database/>".to_owned(), "it holds no game"),
        (PLAYOK.replace("a15", "a16"), "line 7: move 6 (a16) is off the 15x15 board"),
        (PLAYOK.replace("a15", "oops"), "line 7: expected a move such as h8, found \"oops\""),
        (C5.replace("B(I", "W(I"), "line 2: it is not White's turn"),
        (C5.replace("8);W", "8)W"), "line 1: expected a move such as B(H,8)"),
        (C5.replace('}', ""), "line 1: the game that starts here has no closing }"),
        ("https://gomocalc.com/#/".to_owned(), "line 1: the link holds no moves"),
        (LINK.replace("v=1", "v=2"), "line 1: links of version \"2\" need a newer Quinta"),
        (LINK.replace("moves", "move"), "line 1: a link has no field \"move\""),
        (DIAGRAM.replace(" x", ""), "line 4: the row does not have 5 points"),
        (DIAGRAM.replace('x', "%"), "line 4: expected ., o or x, found \"%\""),
        (format!("{DIAGRAM}Moves (1): a1"), "line 7: move 1 is not in the diagram"),
    ] {
        let error = refusal(&text, Format::List);
        assert!(error.starts_with(message), "{text} gave {error:?}");
    }
}
