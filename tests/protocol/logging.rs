//! The log never prints a line that a manager would not take.

use crate::manager::*;

/// Plays a move, and returns the `DEBUG` lines.
fn debug_lines(command: std::process::Command) -> Vec<String> {
    let mut engine = Manager::launch(command);
    engine.send("ABOUT");
    assert!(engine.line().unwrap().starts_with("name="));
    engine.make_quick();
    engine.send(&format!("START 15 / INFO thread_num 2 / {} / é", board(QUIET)));
    engine.close_input();
    assert_eq!(engine.last_replies().len(), 3);
    engine.remarks.iter().filter(|line| line.starts_with("DEBUG ")).cloned().collect()
}

#[test]
fn rust_log_prints_debug_lines_and_a_bad_one_prints_nothing() {
    for (filter, is_verbose) in
        [("trace", true), ("quinta=debug", true), ("", false), ("a=b=c,/[/", false)]
    {
        let mut command = command(PROGRAM);
        command.env("RUST_LOG", filter);
        assert_eq!(!debug_lines(command).is_empty(), is_verbose, "{filter}");
    }
}

#[test]
fn a_log_file_takes_the_records_and_keeps_what_it_held() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a log.txt");
    std::fs::write(&path, "earlier\n").unwrap();
    let mut command = command(PROGRAM);
    command.arg("--log").arg(&path);
    assert_eq!(debug_lines(command), [""; 0]);
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.starts_with("earlier\n") && log.contains("-> OK"), "{log}");
}

#[test]
fn a_log_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/log.txt");
    let output = command(PROGRAM).arg("--log").arg(&path).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("log.txt"));
}
