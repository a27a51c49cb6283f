//! Public cases, from the folder that `QUINTA_CORPUS` names.

use std::fs;
use std::path::PathBuf;

use crate::manager::*;

fn corpus_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var("QUINTA_CORPUS").expect("QUINTA_CORPUS names the corpus"))
        .join(name)
}

#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn gomocups_entry_checks_pass() {
    let text = fs::read_to_string(corpus_path("rules/gomocup_entry_checks.txt")).unwrap();
    let cases: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let [id, side, rule, moves, expected] = case.split("; ").collect::<Vec<_>>()[..] else {
            panic!("a case has five fields: {case}");
        };
        let mut engine = Manager::quick();
        engine.expect(&format!("INFO max_node 200000 / INFO rule {rule} / START {side}"), "OK");
        let point = engine.ask_move(&board(moves));
        let (kind, listed) = expected.split_once(' ').unwrap();
        assert_eq!(points(listed).contains(&point), kind == "one-of", "{id}: {point}");
    }
}

/// Another engine answered these, so its stones, and only they, may draw an `ERROR` here.
#[test]
#[ignore = "needs QUINTA_CORPUS"]
fn every_request_in_piskvorks_transcripts_is_answered() {
    let files: Vec<_> = fs::read_dir(corpus_path("transcripts")).unwrap().collect();
    assert!(!files.is_empty());
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for session in text.split_terminator("END\r\n") {
            let mut engine = Manager::fresh();
            engine.make_quick();
            engine.send_bytes(session.as_bytes());
            engine.close_input();
            let answered = ["START", "RESTART", "BEGIN", "TURN", "DONE", "TAKEBACK"];
            let is_answered = |line: &&str| answered.iter().any(|word| line.starts_with(word));
            let replies = engine.last_replies();
            assert_eq!(replies.len(), session.lines().filter(is_answered).count());
            for reply in replies {
                let is_about_a_stone = reply.contains("taken") || reply.contains("no stone");
                assert!(reply == "OK" || is_about_a_stone || points(&reply).len() == 1, "{reply}");
            }
        }
    }
}
