//! What is kept of a game besides its moves: rulings, evaluations, builds, PGN and the live report.

use serde_json::json;

use crate::arena::{Arena, mock, mock_path, score, untimed, wait_until};

#[test]
fn a_proved_win_is_adjudicated_whatever_the_players_claim() {
    let keys = "games = 1\nopenings = 'none'\nadjudicate = true";
    let black = mock("a", &["script=5,7 6,7 7,5 7,6", "say=MESSAGE depth 9 ev -M2"]);
    let white = mock("b", &["script=0,0 14,0 0,14 14,14", "say=MESSAGE depth 9 ev +M1"]);
    let arena = Arena::new(&[keys, &black, &white]);
    let summary = arena.json("match t.toml --out out");
    assert_eq!((score(&summary), &summary["endings"]), ([1, 0, 0], &json!({ "proved_win": 1 })));
    assert_eq!(untimed(arena.json("report out")), untimed(summary));
    arena.write("short.toml", "draw_after = 8\n".to_owned() + &arena.read("t.toml"));
    assert_eq!(arena.json("match short.toml")["endings"], json!({ "move_limit": 1 }));
    assert!(arena.read("out/games.sgf").contains("Adjudicated. The win: "));
    assert!(arena.read("out/games.pgn").contains("[Termination \"adjudicated, a proved win\"]"));
}

#[test]
fn a_game_with_no_room_for_five_is_drawn_only_if_adjudication_is_on() {
    let arena =
        Arena::new(&["games = 1\nopenings = 'none'", &mock("a", &["fill"]), &mock("b", &["fill"])]);
    assert_eq!(arena.json("match t.toml --size 7")["endings"], json!({ "full_board": 1 }));
    assert_eq!(
        arena.json("match t.toml --size 7 --adjudicate --out out")["endings"],
        json!({ "no_room": 1 })
    );
    assert!(arena.games("out")[0]["moves"].as_array().unwrap().len() < 49);
    arena.assert_fails("match t.toml --size 7 --out out", 1, "`adjudicate` differs");
}

#[test]
fn evaluations_are_kept_for_the_engines_that_give_them() {
    let rapfi =
        mock("r", &["say=MESSAGE Speed 746K | Depth 14-31 | Eval -163 | Node 201K | Time 270ms"]);
    let keys = "games = 1\ndraw_after = 12\nlimits.nodes = 2000\n[[player]]\nlevel = 'max'";
    let arena = Arena::new(&[keys, &rapfi, &mock("silent", &[])]);
    arena.text("match t.toml --out out");
    let games = arena.games("out");
    let found = |game: usize| {
        Vec::from_iter(
            games[game]["evaluations"].as_array().unwrap().iter().filter(|it| !it.is_null()),
        )
    };
    assert!(
        found(1).iter().any(|it| it["nodes"].as_u64() > Some(0) && it["depth"].as_u64() > Some(0))
    );
    assert!(
        found(2).iter().all(|it| **it == json!({ "score": -163, "depth": 14, "nodes": 201_000 }))
    );
    assert!(arena.read("out/games.sgf").contains("score -163, depth 14, nodes 201000]"));
}

#[test]
fn pgn_has_the_first_mover_as_white_and_leaves_unscored_games_open() {
    let odd = mock("say \"b\"", &["fault=crash"]);
    let arena = Arena::new(&[
        "games = 2",
        &mock("a", &[]),
        &odd,
        &mock("c", &["fault=crash"]),
        "score_forfeits = false",
    ]);
    arena.text("match t.toml --out out");
    let pgn = arena.read("out/games.pgn");
    assert!(pgn.contains("[White \"a\"]\n[Black \"say 'b'\"]\n[Result \"1-0\"]\n"), "{pgn}");
    assert!(pgn.contains("[White \"c\"]\n[Black \"a\"]\n[Result \"*\"]\n"), "{pgn}");
}

#[test]
fn more_games_extend_a_finished_run() {
    let arena = Arena::new(&[&mock("a", &["skill=2"]), &mock("b", &[]), &mock("c", &[])]);
    arena.text("match t.toml --games 100 --shard 1/1000 --out out");
    arena.text("match t.toml --games 3 --out out");
    let extended = arena.json("match t.toml --games 8 --out out");
    assert_eq!(untimed(extended), untimed(arena.json("match t.toml --games 8 --out whole")));
    assert_eq!(arena.games("out"), arena.games("whole"));
    assert_eq!(arena.json("report out")["planned"], 24);
    arena.assert_fails("match t.toml --games 7 --out out", 1, "it had --games 8");
}

#[test]
fn a_rebuilt_engine_is_noticed_but_a_touched_one_is_not() {
    let arena = Arena::new(&[&mock("a", &["--weights", "weights.bin"]), &mock("b", &[])]);
    for (games, weights) in [(2, "first"), (4, "first")] {
        arena.write("weights.bin", weights);
        arena.text(&format!("match t.toml --games {games} --out out"));
    }
    arena.write("weights.bin", "other");
    let before = arena.read("out/results.jsonl");
    arena.assert_fails("match t.toml --games 6 --out out", 1, "a has been rebuilt");
    assert_eq!(arena.read("out/results.jsonl"), before);
    arena.text("match t.toml --games 6 --out out --mix-builds");
    assert!(arena.text("report out").contains("The games of a are from 2 different builds"));
}

#[cfg(unix)]
#[test]
fn an_engine_that_is_rebuilt_during_a_run_stops_it() {
    let player = "[[player]]\ncommand = 'sh'\nargs = ['a.sh']\nfresh_process = true\n";
    let arena = Arena::new(&["games = 4\nconcurrency = 1\n", player, &mock("b", &[])]);
    arena.write("a.sh", format!("echo >>a.sh; exec '{}'\n", mock_path().display()));
    arena.assert_fails("match t.toml --out out", 1, "sh has been rebuilt");
    assert_eq!(arena.saved_games("out"), 1);
}

#[test]
fn the_report_follows_a_run_under_way() {
    let (quick, slow) = (mock("quick", &[]), mock("slow", &["delay=60000"]));
    let arena = Arena::new(&[
        "games = 2\nconcurrency = 1\nlimits.turn_ms = 90000",
        &mock("a", &[]),
        &quick,
        &slow,
    ]);
    let mut runner = arena.spawn("match t.toml --out out");
    wait_until(|| {
        arena.path("out/report.html").exists()
            && arena.read("out/report.html").contains("2 of 6 games")
    });
    assert!(arena.read("out/report.html").contains("<p id=\"running\">"));
    runner.kill().unwrap();
    runner.wait().unwrap();
}
