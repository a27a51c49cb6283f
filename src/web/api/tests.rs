//! The page's own routes. The released ones are tested over HTTP, and the page in a browser.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::*;

/// The answer, or a search's last finding.
fn try_asking(backend: &Backend, route: &str, body: &[u8]) -> Result<Value, Failure> {
    let bytes = match backend.answer(route, body)? {
        Answer::Json(bytes) => bytes,
        Answer::File(bytes) => return Ok(bytes.into()),
        Answer::Search(search) => {
            let last = RefCell::new(String::new());
            search(&Interrupt::default(), &|line| *last.borrow_mut() = line);
            last.take().into()
        }
    };
    Ok(from_slice(&bytes).unwrap())
}

fn ask(backend: &Backend, route: &str, body: Value) -> Value {
    try_asking(backend, route, body.to_string().as_bytes()).unwrap()
}

#[test]
fn any_winning_move_is_accepted_and_another_is_refuted() {
    let backend = Backend::default();
    let defence = |last: &str| {
        let link = json!({ "black": "f8g8h6h7", "white": "a1b1c1o15", "moves": last });
        ask(&backend, "page/defence", json!({ "link": link }))
    };
    for winning in ["h8", "e8", "h5"] {
        assert_eq!(defence(winning)["is_lost"], true, "{winning}");
    }
    let link = json!({ "black": "f8g8h8", "white": "c2c3c4", "moves": "o15" });
    let refuted = ask(&backend, "page/defence", json!({ "link": link }));
    assert_eq!((&refuted["is_won"], &refuted["line"][0][0]), (&json!(true), &json!(2)));
}

#[test]
fn puzzles_are_won_by_their_hints_within_their_length() {
    let backend = Backend::default();
    for (number, puzzle) in
        (1..).zip(ask(&backend, "page/puzzles", Value::Null).as_array().unwrap()).step_by(6)
    {
        let mut view = json!({ "link": puzzle["link"] });
        view["link"]["opponent"] = "friend".into();
        while view["outcome"].is_null() {
            let is_attack = view["ply"].as_u64().unwrap_or(0).is_multiple_of(2);
            let route = if is_attack { "page/solve" } else { "page/defence" };
            let found = ask(&backend, route, json!({ "link": view["link"] }));
            assert!(found["result"] == "win" || found["is_lost"] == true, "puzzle {number}");
            let action = json!({ "play": found["line"][0] });
            view = ask(&backend, "game", json!({ "link": view["link"], "action": action }));
        }
        let moves = view["ply"].as_u64().unwrap().div_ceil(2);
        assert!(moves <= puzzle["length"].as_u64().unwrap(), "puzzle {number} took {moves}");
    }
}

#[test]
fn a_library_is_the_same_file_after_it_was_stored() {
    let backend = Backend::default();
    let sample: Value =
        serde_json::from_str(include_str!("../../../tests/samples/study-v1.json")).unwrap();
    let view = ask(
        &backend,
        "page/desk/a/open",
        json!({ "stored": [sample["snapshot"], sample["card"]["link"]] }),
    );
    assert_eq!(view["review"], sample["snapshot"]["review"]);
    let export =
        |desk| ask(&backend, &format!("page/desk/{desk}/export/lib"), json!({ "rows": "top" }));
    let library: Vec<u8> = serde_json::from_value(export("a")).unwrap();
    let opened =
        try_asking(&backend, "page/desk/b/read/top/15/freestyle/any/a.lib", &library).unwrap();
    assert_eq!(opened["view"]["ply"], 1, "the position to open at");
    let snapshot = ask(&backend, "page/desk/b/snapshot", Value::Null);
    ask(&backend, "page/desk/c/open", json!({ "stored": [snapshot, {}] }));
    assert_eq!(export("c"), export("b"));
}

#[test]
fn the_desk_that_was_used_longest_ago_is_forgotten() {
    let backend = Backend::default();
    let look = |desk: u8| try_asking(&backend, &format!("page/desk/{desk}/act"), br#""look""#);
    for desk in 0..9 {
        ask(&backend, &format!("page/desk/{desk}/open"), json!({ "line": {} }));
        look(0).unwrap();
    }
    assert_eq!(look(1).unwrap_err().status, 410);
    look(2).unwrap();
}

#[test]
fn a_review_outlasts_another_rule_and_brings_no_deleted_move_back() {
    let backend = Backend::default();
    let act =
        |action: Value| try_asking(&backend, "page/desk/a/act", action.to_string().as_bytes());
    let turns =
        ask(&backend, "page/desk/a/open", json!({ "line": { "moves": "h8i9j10" } }))["turns"]
            .take();
    act(json!({ "review": { "turns": turns, "verdicts": [], "rule": "freestyle" } })).unwrap();
    assert_eq!(act(json!({ "rule": "caro" })).unwrap()["review"], Value::Null);
    assert_eq!(act(json!("undo")).unwrap()["review"]["turns"], turns);
    act(json!("delete")).unwrap();
    let visit = |ply| act(json!({ "visit": { "turns": turns, "ply": ply } }));
    assert_eq!(visit(1).unwrap()["link"]["moves"], "h8i9");
    assert_eq!(visit(3).unwrap_err().cause, "Move 3 has been deleted.");
}

#[test]
fn a_game_can_go_on_from_any_position_of_a_study() {
    let backend = Backend::default();
    let view = ask(&backend, "page/desk/a/open", json!({ "line": { "moves": "h8 pass i9" } }));
    let game = ask(&backend, "game", json!({ "link": view["position"] }));
    assert_eq!((&game["black"], &game["to_move"]), (&json!([[7, 7], [8, 8]]), &json!("white")));
}

#[test]
fn a_file_that_does_not_say_takes_the_size_and_rule_at_hand() {
    let read = |name: &str, file: &[u8]| {
        let route = format!("page/desk/a/read/top/20/caro/any/{name}");
        try_asking(&Backend::default(), &route, file).map(|answer| {
            let link = &answer["view"]["link"];
            json!([link["size"], link["rule"], answer["is_rule_assumed"]])
        })
    };
    assert_eq!(read("text", b"h8 i9").unwrap(), json!(["20x20", "caro", true]));
    assert_eq!(
        read("a.sgf", b"(;GM[4]SZ[9]RU[1];B[aa])").unwrap(),
        json!(["9x9", "standard", false])
    );
    assert_eq!(read("a.pos", &[1, 112]).unwrap(), json!(["15x15", "renju", true]));
    assert_eq!(read("a.sgf", b"(;GM[4];B[zz])(;GM[4];B[zz])").unwrap_err().status, 400);
}
