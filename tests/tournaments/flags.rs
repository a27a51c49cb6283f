//! A match from the command line alone, and flags over a file.

use serde_json::{Value, json};

use crate::arena::{Arena, mock, mock_path, score};

fn header(arena: &Arena, folder: &str) -> Value {
    let results = arena.read(&format!("{folder}/results.jsonl"));
    serde_json::from_str::<Value>(results.lines().next().unwrap()).unwrap()["tournament"].take()
}

#[test]
fn levels_and_programs_play_with_no_file() {
    let arena = Arena::empty();
    for folder in ["old", "new"] {
        arena.write(&format!("{folder}/keep"), "");
        std::os::unix::fs::symlink(mock_path(), arena.path(&format!("{folder}/brain"))).unwrap();
    }
    let engines =
        "--engine MEDIUM --engine old/brain --engine new/brain\tskill=3 --engine 1 --engine 1";
    let summary =
        arena.json(&format!("match {engines} --games 2 --size 9x7 --rule caro --out out"));
    assert_eq!(score(&summary), [2, 0, 0]);
    let tournament = header(&arena, "out");
    let names: Vec<_> =
        tournament["players"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["medium", "old/brain", "new/brain skill=3", "1 (4)", "1 (5)"]);
    assert_eq!(tournament["players"][2]["args"], json!(["skill=3"]));
    assert_eq!([&tournament["size"], &tournament["rule"]], ["9x7", "caro"]);
    assert_eq!(tournament["players"][0]["limits"]["turn_ms"], 100);
}

#[test]
fn flags_override_a_file_and_each_players_own_clock() {
    let file = "rule = 'renju'\ndraw_after = 9\nlimits.match_ms = 9000";
    let arena = Arena::new(&[file, &mock("a", &[]), "limits.turn_ms = 5", &mock("b", &[])]);
    arena.text(
        "match t.toml --games 1 --turn-ms 700 --match-ms 0 --size 20 --rule standard --out a",
    );
    let tournament = header(&arena, "a");
    let limits = &tournament["players"][0]["limits"];
    assert_eq!([&limits["turn_ms"], &limits["match_ms"]], [&json!(700), &json!(null)]);
    assert_eq!([&tournament["size"], &tournament["rule"]], ["20x20", "standard"]);
    let summary = arena.json("match t.toml --games 1 --engine easy --engine 2");
    assert_eq!(
        (&summary["players"][1]["name"], &summary["endings"]),
        (&json!("2"), &json!({ "move_limit": 1 }))
    );
}

#[test]
fn a_printed_tournament_plays_as_the_built_in_one() {
    let arena = Arena::empty();
    arena.write("mine.toml", arena.text("match medium-vs-easy --print"));
    assert_eq!(score(&arena.json("match mine.toml")), [6, 0, 0]);
}

#[test]
fn wrong_flags_are_named() {
    for (args, status, message) in [
        ("match", 2, "FILE|NAME"),
        ("match --engine max", 2, "--engine twice or more"),
        ("match --engine max --engine 13", 1, "--engine: cannot find the program \"13\""),
        ("match sprt --engine 1 --engine 2 --engine 3", 1, "an SPRT takes exactly two players"),
        ("match levels --print --games 4", 2, "cannot be used with"),
        ("match standard --size 9 --engine 1 --engine 2", 1, "the built-in openings are for sizes"),
    ] {
        Arena::empty().assert_fails(args, status, message);
    }
}
