//! Engines that break the rules lose; engines that are merely odd do not.

use serde_json::json;

use crate::arena::{Arena, mock, score};

/// Short enough to wait for, and held only against the engine under test.
const STRICT: &str = "limits = { turn_ms = 300, tolerance_ms = 0, first_move_ms = 0 }\n";

fn against_sound_engine(args: &[&str], keys: &str) -> Arena {
    let shared = "games = 2\nopenings = 'none'\ndraw_after = 8\n";
    Arena::new(&[shared, &mock("sound", &[]), &mock("odd", args), keys])
}

#[track_caller]
fn assert_forfeits(args: &[&str], keys: &str, ending: &str, detail: &str) {
    let arena = against_sound_engine(args, keys);
    let summary = arena.json("match t.toml --out out");
    assert_eq!(score(&summary), [2, 0, 0]);
    assert_eq!(summary["players"][0]["forfeits"], json!({}));
    assert_eq!(summary["players"][1]["forfeits"], json!({ ending: 2 }));
    for game in arena.games("out") {
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
    }
}

#[test]
fn a_crash_loses_and_the_engine_is_started_again() {
    assert_forfeits(&["fault=crash"], "", "crash", "3");
    let arena = against_sound_engine(&["fault=crash"], "");
    assert_eq!(arena.json("match t.toml --concurrency 1")["players"][1]["moves"], 2);
}

#[test]
fn a_hang_a_flood_or_an_overrun_loses_on_time() {
    for fault in ["fault=hang", "fault=flood", "delay=600"] {
        assert_forfeits(&[fault], STRICT, "timeout", "no move within 300 ms");
    }
}

#[test]
fn the_match_clock_runs_out() {
    let keys = "limits = { match_ms = 250, tolerance_ms = 0, first_move_ms = 0 }";
    assert_forfeits(&["delay=100"], keys, "timeout", "no move within");
}

#[test]
fn an_engines_error_is_kept_with_the_reason() {
    let keys = "limits = { turn_ms = 500, tolerance_ms = 0 }";
    assert_forfeits(&["fault=ERROR no weights"], keys, "timeout", "after \"ERROR no weights\"");
}

#[test]
fn an_illegal_point_loses() {
    assert_forfeits(&["fault=taken"], "", "illegal_move", "is already taken");
    assert_forfeits(&["fault=15,0"], "", "illegal_move", "15,0 is off the 15x15 board");
    assert_forfeits(&["fault=-1,999"], "", "illegal_move", "-1,999 is off the 15x15 board");
}

#[test]
fn an_engine_that_will_not_start_loses() {
    assert_forfeits(&["refuse"], "", "refusal", "unsupported size");
    assert_forfeits(&["mute"], "limits.startup_ms = 100", "timeout", "no OK within 100 ms");
}

#[cfg(target_os = "linux")]
#[test]
fn too_much_memory_loses() {
    assert_forfeits(&["fault=hog"], "limits.memory_mb = 16", "memory", " MB");
    let keys = "limits = { memory_mb = 16, first_move_ms = 0 }";
    assert_forfeits(&["fault=hog", "hog-for=60000"], keys, "memory", " MB");
}

#[test]
fn quirks_cost_no_game() {
    for (quirk, keys) in [
        ("raw", ""),
        ("chatty", ""),
        ("no-about", ""),
        ("error-about", ""),
        ("suggest", ""),
        ("one-game", ""),
        ("big-start", "limits.memory_mb = 16"),
        ("rapfi", "limits.turn_ms = 1000"),
        ("fault=hog", "limits = { memory_mb = 16, tolerance_mb = 100 }"),
        ("delay=20", "limits = { turn_ms = 1, tolerance_ms = 5000 }"),
        ("delay=250", "limits = { match_ms = 600, increment_ms = 5000, tolerance_ms = 0 }"),
        ("first-delay=900", "limits = { turn_ms = 600, tolerance_ms = 0, first_move_ms = 5000 }"),
    ] {
        let summary = against_sound_engine(&[quirk], keys).json("match t.toml --concurrency 1");
        assert_eq!(summary["endings"], json!({ "move_limit": 2 }), "{quirk}");
    }
}

#[test]
fn forfeits_can_be_left_out_of_the_score() {
    let arena = against_sound_engine(&["fault=crash"], "score_forfeits = false");
    let summary = arena.json("match t.toml");
    assert_eq!(score(&summary), [0, 0, 0]);
    assert_eq!(summary["pairings"][0]["left_out"], 2);
    assert_eq!(summary["players"][1]["forfeits"], json!({ "crash": 2 }));
}

#[test]
fn a_refused_rule_stops_the_match_but_another_refused_setting_does_not() {
    for about in ["", "no-about"] {
        let arena = against_sound_engine(&["reject=rule", about], "");
        let message =
            "odd does not play caro: it answers INFO rule 8 with \"ERROR cannot do that\"";
        arena.assert_fails("match t.toml --rule caro --out out", 1, message);
        assert_eq!(arena.saved_games("out"), 0);
        arena.text("match t.toml");
    }
    let lazy = against_sound_engine(&["say=ERROR unknown rule"], "");
    lazy.assert_fails("match t.toml --rule caro", 1, "odd does not play caro");
    for quirk in ["reject=thread_num", "warn"] {
        against_sound_engine(&[quirk], "").text("match t.toml --rule caro");
    }
}

#[test]
fn an_sprt_against_an_engine_that_never_moves_has_no_verdict() {
    for (fault, limit) in
        [("refuse", ""), ("mute", "limits.startup_ms = 100"), ("delay=5000", STRICT)]
    {
        let arena =
            against_sound_engine(&[fault], &format!("{limit}\n[sprt]\nelo0 = 0\nelo1 = 100"));
        arena.assert_fails("match t.toml --games 200 --out out", 1, "odd makes no move");
        assert_eq!(arena.json("report out")["sprt"]["verdict"], json!(null));
    }
}

#[cfg(target_os = "linux")]
mod processes {
    use std::fs;

    use super::*;
    use crate::arena::wait_until;

    /// Its engine ignores `END` and the end of its input, and has a child that does the same.
    fn stubborn(more: &str) -> Arena {
        let arena = against_sound_engine(&["sign=ids", "linger", "parent", more], "");
        fs::create_dir(arena.path("ids")).unwrap();
        arena
    }

    fn started(arena: &Arena) -> Vec<String> {
        let files = fs::read_dir(arena.path("ids")).unwrap();
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
    }

    fn assert_all_end(arena: &Arena) {
        assert!(started(arena).len() >= 2);
        // A zombie has no command line.
        let runs = |id: &String| fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|c| c != b"");
        wait_until(|| !started(arena).iter().any(runs));
    }

    #[test]
    fn none_outlives_a_tournament() {
        let arena = stubborn("");
        arena.text("match t.toml");
        assert_all_end(&arena);
    }

    #[test]
    fn nor_does_one_that_left_its_engine() {
        let arena = stubborn("daemon");
        arena.text("match t.toml");
        assert_all_end(&arena);
    }

    #[test]
    fn a_crash_is_one_although_a_child_holds_the_pipe() {
        let summary = stubborn("fault=crash").json("match t.toml");
        assert_eq!(summary["players"][1]["forfeits"], json!({ "crash": 2 }));
    }

    #[test]
    fn a_launcher_may_end_and_leave_its_engine_running() {
        let launcher = format!(
            "[[player]]\ncommand = 'setsid'\nargs = [{:?}, 'delay=150']",
            crate::arena::mock_path()
        );
        let arena = Arena::new(&[
            "games = 1\nopenings = 'none'\ndraw_after = 6",
            &mock("a", &[]),
            &launcher,
        ]);
        assert_eq!(arena.json("match t.toml")["endings"], json!({ "move_limit": 1 }));
    }

    #[test]
    fn pondering_is_reported_unless_the_engine_is_suspended() {
        for (keys, games) in [("", 1), ("suspend = true", 0)] {
            let file = "games = 1\nopenings = 'none'\ndraw_after = 10";
            let arena =
                Arena::new(&[file, &mock("a", &["delay=300"]), &mock("b", &["ponder"]), keys]);
            let summary = arena.json("match t.toml");
            assert_eq!(
                [&summary["players"][0]["pondered"], &summary["players"][1]["pondered"]],
                [0, games]
            );
            assert_eq!(summary["endings"], json!({ "move_limit": 1 }));
        }
    }

    #[test]
    fn under_nohup_a_hang_up_does_not_stop_it() {
        let arena = against_sound_engine(&["delay=100"], "");
        let mut runner = arena
            .shell("exec nohup $0 match t.toml --log log --out out >said 2>&1")
            .spawn()
            .unwrap();
        wait_until(|| arena.path("log").exists());
        let id = rustix::process::Pid::from_child(&runner);
        rustix::process::kill_process(id, rustix::process::Signal::HUP).unwrap();
        assert!(runner.wait().unwrap().success());
        assert_eq!(arena.saved_games("out"), 2);
    }

    #[test]
    fn a_full_disk_for_the_log_or_stderr_costs_no_game() {
        let arena = against_sound_engine(&["fault=crash"], "");
        let output = arena.shell("$0 match t.toml --log /dev/full").output().unwrap();
        let warnings = String::from_utf8_lossy(&output.stderr).matches("warning: the log").count();
        assert_eq!((output.status.code(), warnings), (Some(0), 1));
        for (args, status) in [("match t.toml", 0), ("match none", 1), ("bench --depth 1", 0)] {
            let output = arena.shell(&format!("$0 {args} 2>/dev/full")).output().unwrap();
            assert_eq!(output.status.code(), Some(status), "{args}");
        }
    }

    #[test]
    fn with_few_addresses_the_engine_takes_fewer_threads_and_moves() {
        let limits = "limits = { threads = 256, turn_ms = 200, tolerance_ms = 20000 }";
        let arena = Arena::new(&[
            "games = 1\ndraw_after = 12\n[[player]]\nlevel = 'max'\n",
            limits,
            &mock("b", &[]),
        ]);
        let output = arena.shell("ulimit -v 1000000; $0 match t.toml --json").output().unwrap();
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(summary["players"][0]["forfeits"], json!({}));
    }

    #[test]
    fn none_outlives_a_runner_that_is_killed() {
        let arena = stubborn("fault=hang");
        let mut runner = arena.spawn("match t.toml --log log");
        wait_until(|| started(&arena).len() >= 2 && arena.read("log").contains("TURN"));
        runner.kill().unwrap();
        runner.wait().unwrap();
        assert_all_end(&arena);
    }

    #[test]
    fn ctrl_c_ends_them_and_blames_nobody() {
        let arena = stubborn("fault=hang");
        let mut runner = arena.spawn("match t.toml --out out");
        wait_until(|| started(&arena).len() >= 2);
        let id = rustix::process::Pid::from_child(&runner);
        rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
        assert_eq!(runner.wait().unwrap().code(), Some(1));
        assert_eq!(arena.saved_games("out"), 0);
        assert_all_end(&arena);
    }
}
