//! The referee against the public corpus of rule cases.

use super::testing::{corpus_cases, setup};
use super::{Ban, Colour, Game, Outcome, Point, Rule};

fn ban_name(ban: Option<Ban>) -> &'static str {
    match ban {
        None => "legal",
        Some(Ban::Overline) => "overline",
        Some(Ban::DoubleFour) => "four-four",
        Some(Ban::DoubleThree) => "three-three",
    }
}

fn assert_ban(ban: Option<Ban>, expected: &str, id: &str) {
    assert!(ban_name(ban) == expected || ban.is_some() && expected == "forbidden", "{id}: {ban:?}");
}

#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn corpus_outcomes() {
    for case in corpus_cases("rules/outcomes.txt") {
        let rule = Rule::from_code(case[2].parse().unwrap()).unwrap();
        let mover = if case[5] == "black" { Colour::Black } else { Colour::White };
        let situation = setup(case[1].parse().unwrap(), rule, &case[3], &case[4], mover);
        let mut game = Game::starting_from(situation);
        game.play(case[6].parse().unwrap()).unwrap();
        let outcome = match game.outcome() {
            Some(Outcome::Win(Colour::Black)) => "black-wins",
            Some(Outcome::Win(Colour::White)) => "white-wins",
            Some(Outcome::Draw) => "draw",
            None => "continues",
        };
        assert_eq!(outcome, case[7], "{}", case[0]);
    }
}

#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn corpus_renju_points() {
    for case in corpus_cases("rules/renju_points.txt") {
        let board = setup(case[1].parse().unwrap(), Rule::Renju, &case[2], &case[3], Colour::Black);
        assert_ban(board.ban(case[4].parse().unwrap()), &case[5], &case[0]);
    }
}

#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn corpus_renju_boards() {
    for case in corpus_cases("rules/renju_boards.txt") {
        let board = setup(case[1].parse().unwrap(), Rule::Renju, &case[2], &case[3], Colour::Black);
        let listed: Vec<_> = case[4].split_whitespace().filter_map(|s| s.split_once(':')).collect();
        assert_eq!(board.banned_points().count(), listed.len(), "{}", case[0]);
        for (point, kind) in listed {
            assert_ban(board.ban(point.parse::<Point>().unwrap()), kind, &case[0]);
        }
    }
}
