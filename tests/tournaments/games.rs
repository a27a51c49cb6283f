//! What is played: formats, openings, rules, Swap2, and what the engines are told.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::arena::{Arena, mock, score};

fn three_players(keys: &str) -> Arena {
    Arena::new(&[keys, &mock("a", &["skill=30"]), &mock("b", &["skill=3"]), &mock("c", &[])])
}

fn pairings(summary: &Value) -> Vec<String> {
    let name = |pairing: &Value| format!("{}{}", pairing["first"], pairing["second"]);
    summary["pairings"].as_array().unwrap().iter().map(|p| name(p).replace('"', "")).collect()
}

#[test]
fn a_round_robin_pairs_everyone_and_ranks_them() {
    let summary = three_players("games = 20").json("match t.toml");
    assert_eq!((pairings(&summary), &summary["games"]), (vec_of(["ab", "ac", "bc"]), &json!(60)));
    let [a, b, c] = [0, 1, 2].map(|n| summary["players"][n]["rating"].as_f64().unwrap());
    assert!(a > b && b > c && c == 0.0, "{summary}");
}

#[test]
fn a_gauntlet_pairs_the_first_player_with_the_rest() {
    let summary = three_players("format = 'gauntlet'").json("match t.toml --games 3");
    assert_eq!((pairings(&summary), &summary["games"]), (vec_of(["ab", "ac"]), &json!(6)));
}

fn vec_of<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).to_vec()
}

#[test]
fn each_opening_is_played_with_both_colours_and_then_mirrored() {
    let keys = "openings = 'o.txt'\nshuffle = false\ngames = 6\ndraw_after = 3";
    let arena = Arena::new(&[keys, &mock("a", &[]), &mock("b", &[])]);
    arena.write("o.txt", "-7,0, 1,1, 0,0\r\n\r\nB2C3D4\r\n");
    arena.text("match t.toml --out out");
    let [first, second] = [json!([[0, 7], [8, 8], [7, 7]]), json!([[1, 1], [2, 2], [3, 3]])];
    let mirrored = json!([[14, 7], [6, 8], [7, 7]]);
    for (pair, opening) in arena.games("out").chunks(2).zip([first, second, mirrored]) {
        assert_eq!([&pair[0]["moves"], &pair[1]["moves"]], [&opening; 2]);
        assert_eq!([&pair[0]["players"], &pair[1]["players"]], [&json!([0, 1]), &json!([1, 0])]);
    }
}

#[test]
fn a_seed_repeats_every_game_at_any_concurrency() {
    let arena = three_players("games = 8");
    arena.text("match t.toml --seed 5 --concurrency 1 --out one");
    arena.text("match t.toml --seed 5 --concurrency 4 --out four");
    arena.text("match t.toml --seed 6 --out other");
    assert_eq!(arena.games("one"), arena.games("four"));
    let both = [arena.games("one"), arena.games("other")].concat();
    assert_eq!(both.iter().map(|game| game["moves"].to_string()).collect::<HashSet<_>>().len(), 48);
}

/// How the only game ends, if the sides play these moves.
fn ending(rule: &str, black: &str, white: &str) -> [String; 2] {
    let keys = format!("rule = '{rule}'\nopenings = 'none'\ngames = 1\ndraw_after = 11");
    let [black, white] = [black, white].map(|moves| format!("script={moves}"));
    let arena = Arena::new(&[&keys, &mock("black", &[&black]), &mock("white", &[&white])]);
    arena.text("match t.toml --out out");
    ["winner", "ending"].map(|key| arena.games("out")[0][key].as_str().unwrap().to_owned())
}

#[test]
fn each_rule_is_judged() {
    let (six, enclosing) = ("1,7 2,7 3,7 5,7 6,7 4,7", "0,7 7,7 0,0 0,2 0,4");
    assert_eq!(ending("freestyle", six, enclosing), ["black", "five"]);
    assert_eq!(ending("standard", six, enclosing), ["draw", "move_limit"]);
    assert_eq!(ending("renju", six, enclosing), ["white", "foul"]);
    assert_eq!(ending("caro", six, enclosing), ["black", "five"]);
    assert_eq!(ending("caro-exact", six, enclosing), ["draw", "move_limit"]);
}

#[test]
fn a_full_board_of_any_shape_is_a_draw() {
    let keys = "size = '8x6'\ngames = 2";
    let arena = Arena::new(&[keys, &mock("a", &["fill"]), &mock("b", &["fill"])]);
    assert_eq!(arena.json("match t.toml")["endings"], json!({ "full_board": 2 }));
}

#[test]
fn swap2_gives_out_the_colours_as_chosen() {
    // Player 0 opens.
    let game = |second_says: &str, first_says: &str| {
        let (swap3, swap5) = (format!("swap3={second_says}"), format!("swap5={first_says}"));
        let first = mock("first", &["swap0=7,7 0,0 8,7", &swap5]);
        let keys = "swap2 = true\ngames = 1\ndraw_after = 8";
        let arena = Arena::new(&[keys, &first, &mock("second", &[&swap3])]);
        arena.text("match t.toml --out out");
        let game = &arena.games("out")[0];
        json!([game["players"], game["opening"], game["ending"]])
    };
    assert_eq!(game("SWAP", ""), json!([[1, 0], 3, "move_limit"]));
    assert_eq!(game("1,1", ""), json!([[0, 1], 3, "move_limit"]));
    assert_eq!(game("1,1 2,2", "SWAP"), json!([[0, 1], 5, "move_limit"]));
    assert_eq!(game("1,1 2,2", "3,3"), json!([[1, 0], 5, "move_limit"]));
    assert_eq!(game("1,1 2,2", "3,3 4,4"), json!([[0, 1], 5, "illegal_move"]));
}

#[test]
fn each_player_is_told_its_own_limits() {
    let shared = "rule = 'renju'\ngames = 1\nopenings = 'none'\ndraw_after = 6
        limits = { turn_ms = 900, depth = 4 }";
    let own = "info = { hash_size = 1024, pondering = false }
        limits = { match_ms = 60000, depth = 0, nodes = 500, threads = 2, memory_mb = 64 }";
    let arena = Arena::new(&[shared, &mock("a", &[]), &mock("b", &[]), own]);
    arena.text("match t.toml --log log");
    let log = arena.read("log");
    let told = |name: &str| {
        let own_lines = log.lines().filter(|line| line.starts_with(name));
        let info = own_lines.filter_map(|line| Some(line.split_once("< INFO ")?.1));
        let info = info.filter(|info| !info.starts_with("seed"));
        let mut all = info.collect::<Vec<_>>().join(", ");
        all.truncate(all.rfind(", time_left").unwrap());
        all
    };
    let a = "rule 4, thread_num 1, rule 4, max_memory 0, timeout_turn 900, timeout_match 0, \
        max_depth 4, game_type 2, time_left 2147483647";
    let b = "rule 4, thread_num 2, rule 4, max_memory 67108864, timeout_turn 900, \
        timeout_match 60000, max_node 500, game_type 2, hash_size 1024, pondering 0, \
        time_left 60000, time_left 5";
    assert!(told("a").starts_with(a) && told("b").starts_with(b), "{log}");
}

#[test]
fn an_sprt_stops_early_at_the_same_game_however_it_is_run() {
    let keys = "games = 400\nsprt = { elo0 = 0, elo1 = 50 }";
    let arena = Arena::new(&[keys, &mock("new", &["skill=3"]), &mock("old", &["skill=1"])]);
    let alone = arena.json("match t.toml --concurrency 1 --out alone");
    assert_eq!(alone["sprt"]["verdict"], "H1");
    assert!(arena.saved_games("alone") < 200);
    arena.text("match t.toml --shard 1/2 --out 1");
    arena.text("match t.toml --shard 2/2 --out 2");
    for other in ["match t.toml --concurrency 5", "match t.toml --out alone", "report 1 2"] {
        let other = arena.json(other);
        assert_eq!((score(&other), &other["sprt"]), (score(&alone), &alone["sprt"]));
    }
}
