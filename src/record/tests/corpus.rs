//! The public corpus, which QUINTA_CORPUS names.

use std::path::PathBuf;

use super::{line, read, written};
use crate::game::testing::{corpus_cases, points};
use crate::game::{Colour, Outcome, Rule};
use crate::record::*;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var("QUINTA_CORPUS").expect("QUINTA_CORPUS is set")).join(path)
}

#[test]
#[ignore = "reads the corpus"]
fn every_writers_games_match_the_index() {
    for case in corpus_cases("psq/INDEX.txt") {
        let [file, side, length, last, ending] = &case[..] else { panic!("bad case {case:?}") };
        let path = corpus("psq").join(file);
        let record = load_record(&path, ReadOptions::default()).unwrap().record;
        let game = record.game().unwrap();
        assert_eq!(record.size, side.parse().unwrap(), "{file}");
        assert_eq!(game.moves().len().to_string(), *length, "{file}");
        assert_eq!(game.last_move(), last.parse().ok(), "{file}");
        let seen = match game.outcome() {
            Some(Outcome::Win(Colour::Black)) => {
                format!("black-line-of-{}", game.winning_line().len())
            }
            Some(Outcome::Win(Colour::White)) => {
                format!("white-line-of-{}", game.winning_line().len())
            }
            _ => "no-five".to_owned(),
        };
        assert_eq!(seen, *ending, "{file}");
        assert_eq!(read(write_psq(&record)), record, "{file}");
        assert_eq!(read(write_sgf(&record)), record, "{file}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn a_real_caro_game_is_recognised_without_its_league() {
    let text = read_text(&corpus("psq/gomocup2025_Caro_0_3_0_1.psq")).unwrap();
    assert_eq!(read(&text).rule, Some(Rule::Caro));
    let record = read(text.replace("2,Caro", ""));
    assert_eq!((record.rule, record.game().unwrap().rule()), (None, Rule::Caro));
}

#[test]
#[ignore = "reads the corpus"]
fn other_programs_sgf_gives_its_main_lines() {
    for (file, game, games, length, last) in [
        ("lfz_gowrite.sgf", 0, 1, 2, "8,7"),
        ("lfz_test.sgf", 0, 2, 16, "8,7"),
        ("lfz_test.sgf", 1, 2, 11, "8,7"),
        ("lfz_test2.sgf", 0, 1, 16, "8,7"),
    ] {
        let options = ReadOptions { game, ..ReadOptions::default() };
        let reading = load_record(&corpus("sgf").join(file), options).unwrap();
        assert_eq!((reading.games, reading.record.moves().count()), (games, length), "{file}");
        assert_eq!(reading.record.points().last(), points(last).pop(), "{file}");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn renlibs_own_files_are_read_whole() {
    for (file, moves, comments) in [
        ("lib_documented.lib", 13, 2),
        ("null_move2.lib", 17, 2),
        ("lib_comment.lib", 2, 2),
        ("pos_4th_is_a_pass.lib", 5, 1),
    ] {
        let bytes = std::fs::read(corpus("study").join(file)).unwrap();
        let record = read(&bytes);
        let commented = record.tree.all_notes().filter(|notes| !notes.comment.is_empty());
        assert_eq!((record.tree.move_count(), commented.count()), (moves, comments), "{file}");
        let again = written(Format::Lib, &read(write_sgf(&record)));
        // The last two end loosely.
        assert!(again == bytes || moves <= 5 && read(again) == record, "{file}");
    }
    let position = load_record(&corpus("study/4th_is_a_pass.pos"), ReadOptions::default());
    assert_eq!(line(&position.unwrap().record), "h8 i8 g8 pass j8");
}

#[test]
#[ignore = "reads the corpus"]
fn every_opening_list_is_read_whole() {
    let files: Vec<_> = std::fs::read_dir(corpus("openings")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let is_15 = path.to_string_lossy().ends_with("15.txt");
        let size = if is_15 { "15" } else { "20" }.parse().unwrap();
        let text = read_text(&path).unwrap();
        let openings = read_openings(&text, size, Rule::Freestyle).unwrap();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        assert_eq!(openings.len(), lines.count(), "{}", path.display());
    }
}
