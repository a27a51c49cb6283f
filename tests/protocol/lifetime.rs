//! What ends a search, and what ends the process.

use std::io::Write;
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::manager::*;

#[test]
fn a_turn_limit_of_zero_ends_a_running_search() {
    let mut engine = Manager::quick();
    engine.start_long_search(&board(QUIET));
    engine.send("INFO evaluate 1,1 / INFO time_left 2147483647");
    engine.expect_still_searching();
    engine.ask_move("INFO timeout_turn 0");
    engine.expect_silence();
    // The hurry is over once the limit is raised again.
    engine.start_long_search(&board(QUIET));
    engine.expect_still_searching();
}

#[test]
fn a_lower_limit_applies_to_a_running_search() {
    for info in ["timeout_turn 50", "time_left 400", "timeout_match 0 / INFO time_left 50"] {
        let mut engine = Manager::quick();
        engine.start_long_search(&board(QUIET));
        engine.send("INFO timeout_turn 3000000 / INFO time_left 30000000");
        engine.expect_still_searching();
        engine.ask_move(&format!("INFO {info}"));
    }
}

#[test]
fn commands_sent_during_a_search_are_answered_after_it() {
    let mut engine = Manager::quick();
    engine.start_long_search(&board(QUIET));
    engine.send("RESTART / PLAY 3,3");
    engine.expect_still_searching();
    engine.ask_move("YXSTOP");
    assert_eq!([engine.reply(), engine.reply()], ["OK", "3,3"]);
}

#[test]
fn end_prints_the_move_that_is_owed() {
    for threads in [1, 3] {
        let mut engine = Manager::quick();
        engine.start_long_search(&format!("INFO thread_num {threads} / {}", board(QUIET)));
        engine.send("END / ABOUT");
        assert_eq!(points(&engine.last_replies().join(" ")).len(), 1);
    }
}

#[test]
fn end_prints_every_move_that_a_script_asked_for() {
    let mut engine = Manager::quick();
    let requests = format!("{} / ", board(BANNED_BLOCK)).repeat(300);
    engine.send(&format!("{AN_HOUR} / {requests}END"));
    assert_eq!(engine.last_replies(), ["7,7"; 300]);
}

#[test]
fn end_is_silent_and_is_heard_inside_a_list() {
    for lines in ["END", "BOARD / 1,1,1 / end"] {
        let mut engine = Manager::quick();
        engine.send(lines);
        assert!(engine.last_replies().is_empty() && engine.remarks.is_empty());
    }
}

#[test]
fn the_end_of_input_cuts_a_search_short_and_the_rest_is_answered() {
    let mut engine = Manager::quick();
    engine.start_long_search(&board(QUIET));
    engine.send_bytes(b"RESTART\nPLAY 3,3");
    engine.close_input();
    assert_eq!(engine.last_replies()[1..], ["OK", "3,3"]);
}

#[test]
fn a_list_cut_off_by_the_end_of_input_is_an_error() {
    let mut engine = Manager::quick();
    engine.send("BOARD / 1,1,1");
    engine.close_input();
    assert_eq!(engine.last_replies(), ["ERROR BOARD: the input ended before DONE"]);
}

#[test]
fn with_no_limit_given_a_move_still_comes() {
    let mut engine = Manager::fresh();
    engine.expect("INFO thread_num 1 / START 15", "OK");
    engine.ask_move(&board(QUIET));
}

fn unread_engine() -> Child {
    let mut command = command(PROGRAM);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn assert_exits_with_0(mut child: Child) {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(10));
    }
    let _ = child.kill();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn end_is_obeyed_though_the_manager_has_stopped_reading() {
    let mut child = unread_engine();
    // The answers to these overfill a pipe.
    let script = format!("{}\n", "x".repeat(240)).repeat(900) + "END\n";
    child.stdin.as_mut().unwrap().write_all(script.as_bytes()).unwrap();
    assert_exits_with_0(child);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child = unread_engine();
    child.stdout = None;
    // Another test's child may hold the pipe open for a moment, so one answer is not enough.
    let start = Instant::now();
    while child.stdin.as_mut().unwrap().write_all(b"ABOUT\n").is_ok() && start.elapsed() < PATIENCE
    {
        thread::sleep(Duration::from_millis(10));
    }
    assert_exits_with_0(child);
}
