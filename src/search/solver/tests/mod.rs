mod checker;
mod corpus;
mod figures;
mod seeded;

use std::time::Duration;

use super::*;
use crate::game::Colour::{Black, White};
use crate::game::testing::{points, setup};
use crate::game::{Colour, Game, Outcome, Rule};
use crate::search::Interrupt;
use checker::{Checker, Unconfirmed};

fn meter(time: Option<Duration>, nodes: Option<u64>) -> Meter {
    Meter::new(time, nodes, Interrupt::default())
}

/// The referee plays `line`: no move is a foul, and the last makes the winner's five.
fn assert_ends_in_five(situation: &Situation, line: &[Point], winner: Colour) {
    let mut game = Game::starting_from(situation.clone());
    line.iter().for_each(|&point| game.play(point).unwrap());
    assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{line:?}");
    assert!(!game.winning_line().is_empty(), "{line:?}");
}

/// The winning line, checked against every defence, or `None` where the threats ran out.
fn checked_win(situation: &Situation, means: Means) -> Option<Vec<Point>> {
    let solution = prove_win(situation, means, &mut meter(None, Some(5_000_000)));
    assert_ne!(solution, Solution::Unknown);
    let Solution::Win(line) = solution else { return None };
    assert_ends_in_five(situation, &line, situation.to_move);
    assert_eq!(Checker::new(situation, means, 50_000_000).check_attack(&line), Ok(()));
    Some(line)
}

const TWO_OPEN_TWOS: &str = "5,7 6,7 7,5 7,6";

#[test]
fn a_double_three_wins_but_not_by_fours() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let situation = setup(15, rule, "0,0 14,0 0,14 14,14", TWO_OPEN_TWOS, White);
        assert_eq!(checked_win(&situation, Means::Fours), None);
        assert!(checked_win(&situation, Means::Threats).is_some());
    }
}

#[test]
fn the_checker_refutes_false_claims() {
    let refutation = |rule, black, white, claim| {
        let situation = setup(15, rule, black, white, Black);
        match Checker::new(&situation, Means::Fours, 1_000_000).check_attack(&points(claim)) {
            Err(Unconfirmed::Refuted(moves)) => moves,
            other => panic!("{claim} gave {other:?}"),
        }
    };
    assert_eq!(refutation(Rule::Renju, TWO_OPEN_TWOS, "", "7,7"), points("7,7"), "a foul");
    assert_eq!(refutation(Rule::Freestyle, "4,7 5,7 6,7", "3,7", "7,7"), points("7,7 8,7"));
    // The block of the four-three is a four itself.
    let (black, white) = ("4,7 5,7 6,7 7,5 7,6", "3,7 8,8 8,9 8,10");
    assert_eq!(refutation(Rule::Freestyle, black, white, "7,7"), points("7,7 8,7"));
}

#[test]
fn a_counter_four_spoils_a_four_three() {
    let black = "4,7 5,7 6,7 7,5 7,6";
    let win = |white| checked_win(&setup(15, Rule::Freestyle, black, white, Black), Means::Fours);
    assert_eq!(win("3,7 8,8 8,9 8,10"), None);
    assert_eq!(win("3,7 8,8 8,9").map(|line| line.len()), Some(5));
}

#[test]
fn white_wins_by_a_four_whose_block_is_banned() {
    let (black, white) = ("5,7 6,7 7,5 7,6 12,12", "9,9 10,10 11,11");
    let win = |rule| checked_win(&setup(15, rule, black, white, White), Means::Fours);
    assert_eq!(win(Rule::Freestyle), None);
    let line = win(Rule::Renju).unwrap();
    assert_eq!((line[0], line[2]), (Point::new(8, 8), Point::new(7, 7)));
}

#[test]
fn in_caro_a_four_can_be_stopped_from_its_far_end() {
    let win = |rule| checked_win(&setup(15, rule, "5,7 6,7 7,7", "3,7 10,7", Black), Means::Fours);
    assert!(win(Rule::Freestyle).is_some());
    assert_eq!(win(Rule::CaroExact), None);
}

#[test]
fn threats_run_out() {
    for rule in Rule::ALL {
        for black in ["", "7,7", "7,7 8,7"] {
            assert_eq!(checked_win(&setup(15, rule, black, "7,8", Black), Means::Threats), None);
        }
    }
}

#[test]
fn a_limit_gives_unknown_and_never_none() {
    let situation = setup(15, Rule::Freestyle, TWO_OPEN_TWOS, "0,0", Black);
    let solve = |nodes| prove_win(&situation, Means::Threats, &mut meter(None, Some(nodes)));
    assert_eq!(solve(1), Solution::Unknown);
    assert!((2..400).all(|nodes| solve(nodes) != Solution::None));
}

#[test]
fn idle_fours_in_the_corners_cost_little() {
    let nodes = |black: &str, white: &str| {
        let situation =
            setup(20, Rule::Freestyle, &format!("8,10 9,10 10,8 10,9 {black}"), white, Black);
        let mut meter = meter(None, Some(5_000_000));
        assert!(matches!(prove_win(&situation, Means::Threats, &mut meter), Solution::Win(_)));
        meter.nodes()
    };
    let black = "0,0 1,0 2,0 19,0 19,1 19,2 0,7 0,8 0,9 7,19";
    let white = "0,19 0,18 0,17 19,19 18,19 17,19 8,19 9,19 10,19 0,6";
    let (plain, cluttered) = (nodes("", ""), nodes(black, white));
    assert!(cluttered < 20 * plain, "{plain} nodes grew to {cluttered}");
}

#[test]
fn every_built_in_puzzle_is_a_checked_win() {
    let puzzles = crate::study::built_in_puzzles();
    for rule in Rule::ALL {
        assert!(puzzles.iter().filter(|puzzle| puzzle.rule == Some(rule)).count() >= 60, "{rule}");
    }
    for (number, puzzle) in (1..).zip(&puzzles) {
        let (start, line) =
            (puzzle.start(puzzle.rule.unwrap()).unwrap(), Vec::from_iter(puzzle.points()));
        assert_ends_in_five(&start, &line, start.to_move);
        let checked = Checker::new(&start, Means::Threats, 500_000_000).check_attack(&line);
        assert_eq!(checked, Ok(()), "puzzle {number}");
    }
}

#[test]
fn it_proves_a_win_that_the_search_prunes() {
    let game = crate::game::testing::game(
        Rule::Freestyle,
        "9,8 9,10 6,9 10,13 8,13 10,10 10,11 9,11 8,12 9,12 9,9",
    );
    assert!(checked_win(game.situation(), Means::Threats).is_some());
}
