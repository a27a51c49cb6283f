//! Faults that other engines have shipped. Those of rules, Swap2 and analysis are with their topics.

use std::collections::HashSet;

use quinta::{Outcome, Point, Rule};

use crate::manager::*;

#[test]
fn a_four_older_than_the_last_move_is_blocked() {
    Manager::quick().expect(&board("3,7 4,7 0,0 5,7 14,0 6,7 0,14 7,7 14,14 10,2"), "8,7");
}

#[test]
fn a_five_is_made_rather_than_one_blocked() {
    Manager::quick().expect(&board(BOTH_FOURS), "4,0");
}

#[test]
fn a_small_board_is_filled_emptied_and_filled_again() {
    for side in [5, 6] {
        let mut engine = Manager::quick();
        engine.expect(&format!("START {side}"), "OK");
        let mut game = new_game(side, Rule::Freestyle);
        for _ in 0..2 {
            while game.outcome().is_none() {
                let request = board_of(game.moves());
                engine.play(&mut game, &request);
            }
            assert_eq!(game.outcome(), Some(Outcome::Draw));
            engine.expect_error("BEGIN", "full");
            engine.expect_error(&board_of(game.moves()), "full");
            let last = game.last_move().unwrap();
            engine.expect(&format!("TAKEBACK {last}"), "OK");
            engine.expect_error(&format!("TURN {last}"), "full");
            engine.expect("BEGIN", &last.to_string());
            for _ in 0..12 {
                engine.expect(&format!("TAKEBACK {}", game.undo().unwrap()), "OK");
            }
            engine.play(&mut game, "BEGIN");
        }
    }
}

#[test]
fn a_finished_five_gets_a_message_and_a_legal_move() {
    let mut engine = Manager::quick();
    let moves = format!("{BOTH_FOURS} 4,0");
    let point = engine.ask_move(&board(&moves));
    assert!(!points(&moves).contains(&point));
    assert_eq!(engine.remarks[0], "MESSAGE Black has already won with five in a row");
}

#[test]
fn a_new_game_is_played_as_by_a_fresh_process() {
    let first_moves = |engine: &mut Manager| {
        ["BEGIN", "TURN 0,0", &board(QUIET)]
            .map(|request| (engine.ask(request), engine.reported("nodes").to_owned()))
    };
    for start in ["RESTART", "START 20"] {
        let mut engine = Manager::quick();
        engine.expect(start, "OK");
        let fresh = first_moves(&mut engine);
        engine.expect(start, "OK");
        assert_eq!(first_moves(&mut engine), fresh);
    }
}

#[test]
fn moves_far_from_all_stones_are_answered() {
    let (mut engine, mut game) = (Manager::quick(), new_game(20, Rule::Freestyle));
    engine.expect("START 20", "OK");
    for point in points("19,19 0,0") {
        game.play(point).unwrap();
        engine.play(&mut game, &format!("TURN {point}"));
    }
}

#[test]
fn it_can_move_first() {
    Manager::quick().ask_move("BEGIN");
    Manager::quick().ask_move("BOARD / DONE");
}

#[test]
fn pointless_fours_leave_the_verdict_and_cost_a_bounded_search() {
    let solve = |moves: &str| {
        let mut engine = Manager::quick();
        engine.expect("INFO max_node 2000000 / START 20", "OK");
        engine.ask_move(&board(moves));
        assert!(engine.reported("score").starts_with("+M"), "{:?}", engine.remarks);
        engine.reported("nodes").parse::<u64>().unwrap()
    };
    // Each side has three threes that the edge blocks.
    let threes = "0,0 17,0 1,0 18,0 2,0 19,0 0,19 17,19 1,19 18,19 2,19 19,19 \
                  0,5 17,14 1,5 18,14 2,5 19,14";
    // Black wins by a double three, and by a longer run of threes. White's fours can put both off.
    for puzzle in ["9,9 6,6 10,9 12,14 11,10 6,13 11,11 14,6", "9,9 8,8 10,9 12,13 10,10 6,12"] {
        let (plain, cluttered) = (solve(puzzle), solve(&format!("{threes} {puzzle}")));
        assert!(cluttered < 50 * plain, "{plain} nodes grew to {cluttered}");
    }
}

#[test]
fn an_open_three_is_blocked_at_every_depth() {
    let mut engine = Manager::quick();
    for depth in 2..=8 {
        engine.expect(&format!("{AN_HOUR} / INFO max_depth {depth} / RESTART"), "OK");
        engine.expect_one_of(&board("7,7 0,0 8,7 0,2 9,7"), &["6,7", "10,7"]);
    }
}

/// The different games among ten from one opening, in the same two processes.
fn ten_games(info: &str) -> HashSet<Vec<Point>> {
    let mut engines = [Manager::fresh(), Manager::fresh()];
    let mut play = || {
        for engine in &mut engines {
            engine.expect(&format!("{info} / INFO thread_num 1 / START 15"), "OK");
        }
        let mut game = game_after("7,7 8,8", Rule::Freestyle);
        finish_game(&mut game, &mut engines);
        game.moves().to_vec()
    };
    (0..10).map(|_| play()).collect()
}

#[test]
fn games_repeat_with_a_seed_and_vary_without_one() {
    assert_eq!(ten_games("INFO max_node 500 / INFO seed 7").len(), 1);
    for info in ["INFO max_node 500", "INFO level easy"] {
        assert!(ten_games(info).len() > 1, "{info}");
    }
}

#[test]
fn uneven_counts_leave_the_engine_to_move() {
    let stones = "4,7,1 / 5,7,1 / 6,7,1 / 7,7,1 / 0,0,2";
    Manager::quick().expect_one_of(&format!("BOARD / {stones} / DONE"), &["3,7", "8,7"]);
}

#[test]
fn the_match_clock_overrules_the_turn_limit() {
    for info in ["time_left 200", "time_left -5", "timeout_match 200", "timeout_turn 0"] {
        let request = format!("{AN_HOUR} / INFO {info} / {}", board(QUIET));
        Manager::quick().play(&mut game_after(QUIET, Rule::Freestyle), &request);
    }
}

#[test]
fn the_lone_binary_plays_from_anywhere_and_exits_at_the_end_of_input() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let lone = folder.path().join("pbrain-lone.exe");
    std::fs::hard_link(PROGRAM, &lone).unwrap();
    let mut command = command(lone);
    command.current_dir(std::env::temp_dir()).env_clear();
    let mut engine = Manager::launch(command);
    engine.send(&format!("START 15 / {}", board(BOTH_FOURS)));
    engine.close_input();
    assert_eq!(engine.last_replies(), ["OK", "4,0"]);
}
