//! The built-in tournaments and openings, played by the real engine.

use std::collections::HashSet;

use serde_json::json;

use crate::arena::{Arena, score};

#[test]
fn hard_beats_easy_12_0_in_twelve_different_games() {
    let arena = Arena::empty();
    let summary = arena.json("match hard-vs-easy --out out");
    assert_eq!(score(&summary), [12, 0, 0]);
    assert_eq!(summary["endings"], json!({ "five": 12 }));
    let games = arena.games("out");
    let different: HashSet<_> = games.iter().map(|game| game["moves"].to_string()).collect();
    assert_eq!(different.len(), 12);
    assert_eq!(games.iter().filter(|game| game["winner"] == "black").count(), 6);
}

#[test]
fn hard_beats_easy_12_0_on_other_seeds() {
    for seed in [2, 3] {
        let summary = Arena::empty().json(&format!("match hard-vs-easy --seed {seed}"));
        assert_eq!(score(&summary), [12, 0, 0], "seed {seed}");
    }
}

#[test]
fn medium_beats_easy_6_0() {
    let summary = Arena::empty().json("match medium-vs-easy");
    assert_eq!(score(&summary), [6, 0, 0]);
    assert_eq!(summary["endings"], json!({ "five": 6 }));
}

#[test]
fn every_level_plays_in_the_round_robin() {
    let summary = Arena::empty().json("match levels --games 1");
    assert_eq!(summary["games"], 6);
    assert!(summary["players"].as_array().unwrap().iter().all(|p| p["forfeits"] == json!({})));
}

const TWO_SEARCHERS: &str = "
    games = 6
    draw_after = 60
    limits = { nodes = 1000, memory_mb = 64 }
    player = [{ level = 'max' }, { level = 'easy' }]
";

#[test]
fn under_a_node_limit_a_seed_repeats_every_game_at_any_concurrency() {
    let arena = Arena::new(&[TWO_SEARCHERS]);
    arena.text("match t.toml --concurrency 1 --out one");
    arena.text("match t.toml --concurrency 3 --out three");
    assert_eq!(arena.games("one"), arena.games("three"));
}

#[test]
fn the_engine_plays_every_rule_and_swap2_without_a_forfeit() {
    let rules = ["standard", "renju", "caro", "caro-exact"].map(|rule| format!("rule = '{rule}'"));
    for keys in rules.iter().map(String::as_str).chain(["swap2 = true", "size = 20"]) {
        let summary = Arena::new(&[keys, TWO_SEARCHERS]).json("match t.toml --games 2");
        for player in summary["players"].as_array().unwrap() {
            assert!(player["forfeits"] == json!({}) && player["moves"] != 0, "{keys}: {summary}");
        }
    }
}

#[test]
fn openings_repeat_by_seed_avoid_a_list_and_can_be_played() {
    let arena = Arena::new(&["openings = 'o.txt'", TWO_SEARCHERS]);
    let make =
        |more: &str| arena.text(&format!("openings --count 3 --stones 4-6 --nodes 200{more}"));
    let first = make("");
    assert_eq!(make(""), first);
    let stones: Vec<_> =
        first.lines().map(|line| line.matches(char::is_alphabetic).count()).collect();
    assert_eq!(stones, [4, 5, 6]);
    arena.write("o.txt", make(" --offsets"));
    assert!(make(" --avoid o.txt").lines().all(|line| !first.contains(line)));
    assert_eq!(arena.json("match t.toml")["games"], 6);
    arena.assert_fails("openings --stones 8-3", 2, "a range such as 3-8");
}

#[test]
fn the_ladder_plays_by_its_numbers() {
    let arena = Arena::new(&["games = 20\nplayer = [{ level = 5 }, { level = '1' }]"]);
    let summary = arena.json("match t.toml");
    assert_eq!(summary["players"][0]["name"], "5");
    assert!(score(&summary)[0] >= 17, "{summary}");
}
