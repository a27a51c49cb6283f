//! A bad command gets one `ERROR` that names the cause, and changes nothing.

use crate::manager::*;

#[test]
fn commands_need_a_board() {
    let mut engine = Manager::fresh();
    for lines in [
        "BEGIN",
        "TURN 1,1",
        "RESTART",
        "BOARD / 1,1,1 / DONE",
        "TAKEBACK 1,1",
        "PLAY 1,1",
        "SWAP2BOARD / DONE",
        "YXBOARD / DONE",
        "YXNBEST 1",
        "YXSHOWFORBID",
    ] {
        engine.expect_error(lines, "START");
    }
}

#[test]
fn a_bad_command_leaves_the_game_as_it_was() {
    let mut engine = Manager::quick();
    let too_many = format!("BOARD / {}DONE", "9,9,1 / ".repeat(5000));
    for point in ["0,0", "1,0", "2,0", "3,0"] {
        engine.expect(&format!("PLAY {point}"), point);
    }
    for (lines, cause) in [
        ("START 4", "from 5 to 32"),
        ("START 33", "from 5 to 32"),
        ("START", "board size"),
        ("START twenty", "twenty"),
        ("START 99999999999999999999", "board size"),
        ("RECTSTART 120,80", "from 5 to 32"),
        ("TURN 0,0", "0,0 is already taken"),
        ("TURN 15,0", "15,0 is off the"),
        ("TURN -1,0", "-1,0"),
        ("TURN 260,0", "260,0"),
        ("TURN 4,0,1", "4,0,1"),
        ("TURN", "bad point"),
        ("PLAY 1,0", "taken"),
        ("TAKEBACK 4,0", "no stone on 4,0"),
        ("BOARD / 4,0,2 / 4,0,1 / DONE", "4,0 is already taken"),
        ("BOARD / 4,0,2 / 15,15,1 / DONE", "15,15 is off the"),
        ("BOARD / 4,0,2 / 5,5,4 / 6,6 / nonsense / DONE", "5,5,4"),
        ("YXBOARD / 4,0,2 / 6,6 / DONE", "6,6"),
        ("SWAP2BOARD / 4,0 / DONE", "0, 3 or 5"),
        ("SWAP2BOARD / 4,0 / 5,5 / 4,0 / DONE", "taken"),
        ("YXBLOCK / 4,0 / 20,20 / DONE", "off the"),
        ("YXNBEST 0", "number of moves"),
        (&too_many, "more points than any board"),
    ] {
        engine.expect_error(lines, cause);
    }
    engine.expect("TURN 9,9", "4,0");
}

#[test]
fn an_unknown_command_is_named() {
    let mut engine = Manager::quick();
    engine.expect("Frobnicate 1", "UNKNOWN command FROBNICATE");
    engine.expect("DONE", "UNKNOWN command DONE");
    engine.send_bytes(b"\x00\x1b[2J\xff\n");
    assert_eq!(engine.reply(), "UNKNOWN command ??[2J?");
    assert!(engine.ask(&"x".repeat(60_000)).len() < 300);
    engine.ask_move("BEGIN");
}

#[test]
fn a_line_over_64_kib_is_refused() {
    let mut engine = Manager::quick();
    let padded = |length: usize| format!("RESTART{}", " ".repeat(length - "RESTART".len()));
    engine.expect(&padded(65_536), "OK");
    engine.send(&padded(65_537));
    assert!(engine.reply().contains("64 KiB"));
    engine.send(&format!("BOARD / {} / 1,1,1 / DONE", "7".repeat(1 << 20)));
    assert!(engine.reply().contains("64 KiB"));
    engine.expect_silence();
}

#[test]
fn a_bad_info_value_is_reported_once_before_the_next_move() {
    let mut engine = Manager::quick();
    engine.send("INFO max_depth 2");
    for (info, cause) in
        [("max_depth deep", "deep"), ("level godlike", "godlike"), ("rule", "rule")]
    {
        engine.expect(&format!("INFO {info} / RESTART"), "OK");
        let error = engine.ask(&board(QUIET));
        assert!(error.starts_with("ERROR INFO ") && error.contains(cause), "{error}");
        assert_eq!(points(&engine.reply()).len(), 1);
        assert_eq!(engine.reported("depth"), "2");
        engine.ask_move("TURN 0,0");
    }
}

#[test]
fn an_unknown_rule_is_never_played_as_free_style() {
    let mut engine = Manager::quick();
    for rule in [12, 16, 256, -1] {
        engine.expect(&format!("INFO rule {rule} / RESTART"), "OK");
        for request in ["BEGIN", "TURN 7,7", "BOARD / DONE", "SWAP2BOARD / DONE"] {
            engine.expect_error(request, &format!("rule {rule} "));
        }
    }
    engine.ask_move("INFO rule 0 / TURN 7,7");
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [["--level", "godlike"], ["--threads", "0"], ["--seed", "x"]] {
        let output = command(PROGRAM).args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(args[0]));
    }
}
