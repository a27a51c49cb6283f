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
fn every_puzzle_is_won_by_its_hints_within_its_length() {
    let backend = Backend::default();
    for (number, puzzle) in
        (1..).zip(ask(&backend, "page/puzzles", Value::Null).as_array().unwrap())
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
    let opened = try_asking(&backend, "page/desk/b/read/top/any/a.lib", &library).unwrap();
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
