//! The output folder: its files, resuming, shards and merging.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::arena::{Arena, mock, score, untimed, wait_until};

const SAMPLE: &str = include_str!("../samples/results-v1.jsonl");

fn two_players(keys: &str) -> Arena {
    Arena::new(&[keys, &mock("a", &["skill=2"]), &mock("b", &["skill=1"])])
}

#[test]
fn killed_at_20_random_moments_it_ends_as_an_unbroken_run() {
    let arena = two_players("games = 800\nconcurrency = 2");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for kill in 0..20 {
        let before = arena.saved_games("broken");
        let mut runner = arena.spawn("match t.toml --out broken");
        // Some kills fall in the start-up, and the rest among the games.
        wait_until(|| kill % 4 == 0 || arena.saved_games("broken") > before);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..5000)));
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    assert!((15..800).contains(&arena.saved_games("broken")));
    let resumed = arena.json("match t.toml --out broken");
    assert_eq!(untimed(resumed), untimed(arena.json("match t.toml --out whole")));
    assert_eq!(arena.games("broken"), arena.games("whole"));
    assert_eq!(arena.path("broken/psq").read_dir().unwrap().count(), 800);
    assert_eq!(arena.read("broken/games.sgf").matches("(;FF[4]").count(), 800);
}

#[test]
fn a_line_cut_short_is_played_again() {
    let arena = two_players("games = 4");
    arena.text("match t.toml --out out");
    let (whole, results) = (arena.games("out"), arena.read("out/results.jsonl"));
    // The second cut takes the last line and the line break before it.
    for end in [results.len() - 30, results.trim_end().rfind('\n').unwrap()] {
        arena.write("out/results.jsonl", &results[..end]);
        assert_eq!(arena.json("report out")["games"], 3);
        arena.text("match t.toml --out out");
        assert_eq!(arena.games("out"), whole);
    }
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    let arena = two_players("games = 2");
    arena.text("match t.toml --out out");
    arena.write("u.toml", "rule = 'caro'\n".to_owned() + &arena.read("t.toml"));
    arena.text("match u.toml --out caro");
    arena.write("site/report.html", "mine");
    let files =
        || ["out/results.jsonl", "out/report.html", "site/report.html"].map(|f| arena.read(f));
    let before = files();
    for (args, message) in [
        ("match t.toml --out out --seed 9", "different tournament (`seed` differs)"),
        ("match t.toml --out out --games 1", "longer tournament (`games` differs)"),
        ("match u.toml --out out", "different tournament (`rule` differs)"),
        ("match t.toml --out site", "already holds report.html"),
        ("report out --out site", "already holds report.html"),
        ("report caro --out out", "holds the results of a run"),
        ("report out caro", "(`rule` differs)"),
        ("report site", "cannot read"),
    ] {
        arena.assert_fails(args, 1, message);
    }
    assert_eq!(files(), before);
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let arena = Arena::new(&[&mock("a", &["fault=hang"]), &mock("b", &[])]);
    let mut first = arena.spawn("match t.toml --out out");
    wait_until(|| arena.path("out/results.jsonl").exists());
    arena.assert_fails("match t.toml --out out", 1, "another run is writing to out");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn shards_merge_to_the_result_of_one_run() {
    let arena = Arena::new(&["games = 9", &mock("a", &[]), &mock("b", &[]), &mock("c", &[])]);
    let whole = untimed(arena.json("match t.toml --out whole"));
    for k in 1..=4 {
        assert!(
            arena.json(&format!("match t.toml --shard {k}/4 --out {k}"))["games"].as_u64()
                < Some(9)
        );
    }
    assert!(arena.text("report 1 2 --out all").contains(" of 27 games"));
    assert_eq!(untimed(arena.json("report 4 2 1 3 2 --out all")), whole);
    assert_eq!(arena.path("all/psq").read_dir().unwrap().count(), 27);
}

#[test]
fn runs_with_other_seeds_add_up() {
    let arena = two_players("");
    let one = score(&arena.json("match t.toml --games 5 --seed 1 --out one"));
    let two = score(&arena.json("match t.toml --games 8 --seed 2 --out two"));
    let both = arena.json("report one two");
    assert_eq!(arena.json("report ."), both);
    assert_eq!(score(&both), [0, 1, 2].map(|n| one[n] + two[n]));
    assert_eq!([&both["games"], &both["planned"]], [13, 13]);
}

#[test]
fn names_stay_text() {
    let name = "</script><b>]x\\&";
    let keys = format!("name = {name:?}\ngames = 2");
    let arena = Arena::new(&[&keys, &mock(name, &[]), &mock("b", &[])]);
    assert_eq!(arena.json("match t.toml --out out")["pairings"][0]["first"], name);
    let page = arena.read("out/report.html");
    assert!(!page.contains("<b>") && page.matches("</script>").count() == 2);
    let plot = &page[page.find("<figure>").unwrap()..page.find("</figure>").unwrap()];
    assert!(plot.contains("&lt;/script&gt;&lt;b&gt;]x\\&amp;"));
    assert!(arena.read("out/games.sgf").contains("PB[</script><b>\\]x\\\\&]"));
}

#[test]
fn the_sample_of_version_1_opens() {
    let arena = Arena::empty();
    arena.write("sample/results.jsonl", SAMPLE);
    let tables = include_str!("../samples/results-v1.txt").replace('\r', "");
    assert_eq!(arena.text("report sample --out out"), tables);
    assert!(arena.read("out/psq/00001.psq").starts_with("Piskvorky 15x15, "));
}

#[test]
fn the_sample_with_rulings_and_evaluations_opens() {
    let arena = Arena::empty();
    arena.write("results.jsonl", include_str!("../samples/results-v1-adjudicated.jsonl"));
    assert_eq!(
        arena.json("report . --out out")["endings"],
        serde_json::json!({ "proved_win": 1, "no_room": 1 })
    );
    assert!(arena.read("out/games.sgf").contains(", depth "));
}

#[test]
fn damaged_results_get_their_line_and_cause() {
    for (from, to, message) in [
        ("\"version\":1", "\"version\":2", ":1: these results have version 2, not 1"),
        ("quinta-results", "other", ":1: this is not the head of a results file"),
        ("\"game\":2,", "\"game\":99,", ":3: game 99 is not one of this tournament's"),
        ("\"game\":2,", "\"game\":2", ":3: the game is damaged"),
        ("\"winner\":\"black", "\"winner\":\"white", "contradict its result"),
        ("\"players\":[0,1]", "\"players\":[1,0]", ":2: game 1 is not one of this tournament's"),
        ("\"moves\":[[", "\"moves\":[[1,99],[", ":2: the moves of game 1 are damaged"),
    ] {
        let arena = Arena::empty();
        arena.write("results.jsonl", SAMPLE.replacen(from, to, 1));
        arena.assert_fails("report .", 1, message);
    }
}
