//! `SWAP2BOARD`.

use std::collections::HashSet;

use quinta::Rule;

use crate::manager::*;

fn swap2_board(moves: &str) -> String {
    let lines: String = moves.split_whitespace().map(|point| format!("{point} / ")).collect();
    format!("SWAP2BOARD / {lines}DONE")
}

#[test]
fn it_proposes_three_stones_that_vary_from_game_to_game() {
    let mut engine = Manager::fresh();
    engine.send("INFO thread_num 1 / INFO max_node 3000");
    let mut propose = || {
        engine.expect("START 15", "OK");
        let stones = engine.ask(&swap2_board(""));
        assert_eq!(game_after(&stones, Rule::Freestyle).moves().len(), 3);
        stones
    };
    assert!((0..4).map(|_| propose()).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn it_takes_black_where_black_is_far_ahead() {
    let mut engine = Manager::quick();
    engine.expect(&swap2_board("7,7 0,0 8,7"), "SWAP");
    engine.expect(&swap2_board("7,7 0,0 8,7 0,14 8,8"), "SWAP");
}

#[test]
fn it_plays_white_where_white_is_far_ahead() {
    for stones in ["0,0 7,7 14,14", "0,0 7,7 14,14 8,7 0,14"] {
        Manager::quick().play(&mut game_after(stones, Rule::Freestyle), &swap2_board(stones));
    }
}

#[test]
fn after_a_swap_the_black_stones_are_its_own() {
    let mut engine = Manager::quick();
    engine.expect(&swap2_board("7,7 0,0 8,7 0,14 9,7"), "SWAP");
    engine.ask_move("TURN 14,0");
    assert_eq!(engine.reported("score"), "+M3");
}

#[test]
fn two_engines_open_by_swap2_and_play_the_game_out() {
    for seed in 0..4 {
        let mut engines = [Manager::quick(), Manager::quick()];
        engines
            .iter_mut()
            .for_each(|engine| engine.send(&format!("INFO rule 1 / INFO seed {seed}")));
        let mut stones = engines[0].ask(&swap2_board(""));
        for chooser in [1, 0] {
            let reply = engines[chooser].ask(&swap2_board(&stones));
            let added = if reply == "SWAP" { "" } else { &reply };
            stones = format!("{stones} {added}");
            match points(added).len() {
                0 | 1 => break,
                count => assert_eq!((count, chooser), (2, 1)),
            }
        }
        finish_game(&mut game_after(&stones, Rule::Standard), &mut engines);
    }
}

#[test]
fn a_hurried_choice_is_still_well_formed() {
    for hurry in ["INFO timeout_turn 0", "YXSTOP", "END"] {
        let mut engine = Manager::quick();
        let stones = engine.ask(&format!("{AN_HOUR} / {} / {hurry}", swap2_board("")));
        assert_eq!(game_after(&stones, Rule::Freestyle).moves().len(), 3);
        let mut engine = Manager::quick();
        let reply = engine.ask(&format!("{AN_HOUR} / {} / {hurry}", swap2_board(&stones)));
        assert!(reply == "SWAP" || points(&reply).len() <= 2);
    }
}
