//! `quinta selfplay`, `train` and `bench`, and playing with the weights that they make.

#![cfg(feature = "tools")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::Value;

fn quinta(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
    command.current_dir(folder).args(words.split(' '));
    command
}

fn json(folder: &Path, words: &str) -> Value {
    let run = quinta(folder, words).arg("--json").assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn error(folder: &Path, words: &str) -> String {
    let run = quinta(folder, words).assert().code(1);
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn a_tiny_cycle_learns_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let play = "selfplay --untrained --games 120 --nodes 300";
    let whole = json(folder, &format!("{play} --out all"));
    let shards = [1, 2].map(|k| json(folder, &format!("{play} --shard {k}/2 --out {k}")));
    let moves = |report: &Value| report["moves"].as_u64().unwrap();
    assert_eq!(moves(&whole), shards.iter().map(moves).sum::<u64>());

    let brief = json(folder, "train all --only tables --passes 1 --out brief");
    let longer = json(folder, "train 1 2 --passes 8 --weights brief --out longer --svg loss.svg");
    assert_eq!(longer["first_loss"], brief["loss"]);
    assert!(longer["loss"]["moves"].as_f64() < brief["loss"]["moves"].as_f64(), "{longer}");
    assert!(std::fs::read_to_string(folder.join("loss.svg")).unwrap().contains("<polyline"));

    let commands = "INFO max_node 3000\nSTART 15\nBOARD\n7,7,1\n8,8,2\nDONE\n";
    let reply = |words| {
        let run = quinta(folder, words).write_stdin(commands).assert().success();
        let output = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        output.split_once(" line ").unwrap().1.to_owned()
    };
    assert_ne!(
        reply("brain --seed 1 --threads 1"),
        reply("brain --seed 1 --threads 1 --weights longer")
    );

    let lines = |more| {
        let words = format!("analyse --moves h8i9 --depth 3 --time 600000 --threads 1{more}");
        json(folder, &words)["lines"].clone()
    };
    assert_eq!(lines(""), lines(""));
    assert_ne!(lines(""), lines(" --weights longer"));

    let further = json(
        folder,
        "train 1 2 ./1 --only network --passes 1 --weights longer --out on --svg loss.svg",
    );
    assert_eq!(further["first_loss"], longer["loss"]);
    assert_eq!(further["positions"], longer["positions"]);

    std::fs::write(folder.join("page"), "<!doctype html>").unwrap();
    let before = ["all", "longer"].map(|name| std::fs::read(folder.join(name)).unwrap());
    for (words, cause) in [
        ("--out all", "all holds other than weights"),
        ("--out new --svg longer", "longer holds other than a plot"),
        ("--out new --svg page", "page holds other than a plot"),
        ("--out new --svg ./new", "./new is named twice"),
        ("--out longer --weights ./longer", "add --only network"),
        ("--out nowhere/new", "nowhere/new"),
        ("--out .", "is a folder"),
    ] {
        let error = error(folder, &format!("train 1 2 {words}"));
        assert!(error.contains(cause) && !error.contains("pass 1"), "{words}: {error}");
    }
    let message = error(folder, "review --moves h8 --weights longer --svg ./longer");
    assert!(message.contains("./longer is named twice"), "{message}");
    assert!(before == ["all", "longer"].map(|name| std::fs::read(folder.join(name)).unwrap()));
    let more = "selfplay --untrained --nodes 400 --out all";
    assert!(error(folder, more).contains("played with 300 nodes a move"));
    assert!(error(folder, "brain --weights all").contains("not a file of Quinta's weights"));
    std::fs::write(folder.join("cut"), &std::fs::read(folder.join("longer")).unwrap()[..99_999])
        .unwrap();
    for command in ["brain", "analyse --moves h8", "review --moves h8"] {
        assert!(error(folder, &format!("{command} --weights cut")).contains("cut off after 99999"));
    }
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

#[test]
fn a_folder_stands_for_its_games_and_a_damaged_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    std::fs::create_dir_all(folder.join("data/inner")).unwrap();
    assert_eq!(json(folder, "train --count data")["games"], 0);
    let games = sample("games-v2.bin");
    write("data/new.games", &games);
    write("data/old.bin", &sample("games-v1.bin"));
    write("data/README.md", b"notes");
    write("data/._new.games", b"what macOS leaves");

    let count = json(folder, "train --count data data/new.games");
    assert_eq!(count["games"], 43);
    let by_rule = count["rules"].as_object().unwrap().values().map(|n| n.as_u64().unwrap());
    assert_eq!(count["positions"], by_rule.sum::<u64>());
    assert!(count["rules"]["renju"].as_u64() > Some(0) && count["held_back"].as_u64() > Some(0));
    let trained = json(folder, "train data --only tables --passes 1 --out one");
    assert!(["games", "positions", "rules"].iter().all(|&key| trained[key] == count[key]));
    json(folder, "train data/old.bin data/new.games --only tables --passes 1 --out other");
    assert!(
        std::fs::read(folder.join("one")).unwrap() == std::fs::read(folder.join("other")).unwrap()
    );

    write("data/bad.games", &games[..games.len() - 9]);
    let run = quinta(folder, "train --count data").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("bad.games is cut off"));
    for (place, cause) in [(100, "bad.games: the block at byte 32"), (0, "bad.games: this is not")]
    {
        let mut damaged = games.clone();
        damaged[place] ^= 1;
        write("data/bad.games", &damaged);
        for words in ["train data --count", "train data --out never"] {
            assert!(error(folder, words).contains(cause), "{}", error(folder, words));
        }
    }
    assert!(!folder.join("never").exists());
}

#[test]
fn a_killed_training_resumes_to_the_same_weights_though_the_data_has_grown() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir(folder.join("data")).unwrap();
    std::fs::write(folder.join("data/first"), sample("games-v2.bin")).unwrap();
    let whole = json(folder, "train data --passes 12 --out whole");

    let words = "train data --passes 12 --out resumed --checkpoint state";
    for part in ["tables, pass 2", "network, pass 2"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quinta"));
        command.current_dir(folder).args(words.split(' ')).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(part)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(error(folder, &format!("{words} --seed 1")).contains("state: its training had seed 0"));
    std::fs::write(folder.join("data/second"), sample("games-v1.bin")).unwrap();
    assert!(
        error(folder, &words.replace("data", "data/second")).contains("missing or have changed")
    );
    assert!(
        error(folder, &words.replace("state", "whole")).contains("whole: this is not a checkpoint")
    );

    assert_eq!(json(folder, words), whole);
    let [whole, resumed] =
        ["whole", "resumed"].map(|name| std::fs::read(folder.join(name)).unwrap());
    assert!(whole == resumed && !folder.join("state").exists());
}

#[test]
fn the_sample_checkpoint_resumes_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("games"), sample("games-v2.bin")).unwrap();
    let (words, state) =
        ("train games --only tables --passes 40 --out new", sample("checkpoint-v1.bin"));
    let resume = format!("{words} --checkpoint state");
    let mut changed = state.clone();
    changed[state.len() / 2] ^= 1;
    for damaged in [&changed, &state[..state.len() - 1]] {
        std::fs::write(folder.join("state"), damaged).unwrap();
        assert!(error(folder, &resume).contains("state: the checkpoint is damaged"));
    }
    std::fs::write(folder.join("state"), state).unwrap();
    let run = quinta(folder, &resume).arg("--json").assert().success();
    assert!(!String::from_utf8_lossy(&run.get_output().stderr).contains("pass 1:"));
    let resumed: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let [resumed, whole] =
        [resumed, json(folder, words)].map(|r| r["loss"]["moves"].as_f64().unwrap());
    assert!((resumed - whole).abs() < 1e-3, "{resumed} and {whole}");
}

#[test]
fn only_max_uses_the_network_and_every_level_takes_other_tables() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("frozen"), include_bytes!("../src/eval/level_tables.bin"))
        .unwrap();
    let tables = [&b"QUINTA-W\x01\0\0\0"[..], &[0; 2 * 14_892]].concat();
    std::fs::write(folder.path().join("tables"), tables).unwrap();
    let commands =
        "INFO game_type 1\nINFO max_node 3000\nSTART 15\nBOARD\n7,7,1\n8,8,2\n9,7,1\n8,6,2\nDONE\n";
    for level in ["easy", "medium", "hard", "max"] {
        let [with, without, zeros] = ["", " --weights frozen", " --weights tables"].map(|more| {
            let words = format!("brain --seed 1 --threads 1 --level {level}{more}");
            let run = quinta(folder.path(), &words).write_stdin(commands).assert().success();
            let output = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
            let (before, after) = output.rsplit_once(" speed ").unwrap();
            [before.rsplit_once("depth").unwrap().1, after.split_once(' ').unwrap().1].join(" ")
        });
        assert_eq!(with == without, level != "max", "{level}: {with} and {without}");
        assert_ne!(with, zeros, "{level}");
    }
}

#[test]
fn the_bench_counts_the_same_nodes_on_every_vector_path() {
    for rule in ["freestyle", "renju"] {
        let bench = |more| json(Path::new("."), &format!("bench --depth 9 --rule {rule}{more}"));
        let (fastest, portable) = (bench(""), bench(" --portable"));
        assert_eq!(portable["vector_path"], "portable");
        assert!(fastest["nodes"].as_u64() > Some(10_000));
        assert_eq!(fastest["nodes"], portable["nodes"]);
        let named = bench(" --vector-path portable");
        assert_eq!(
            (&named["vector_path"], &named["nodes"]),
            (&portable["vector_path"], &portable["nodes"])
        );
    }
    let refusal = quinta(Path::new("."), "bench --vector-path mmx").assert().code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("has portable"));
}

#[test]
fn treestrap_repeats_by_its_seed_and_needs_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "selfplay --games 24 --nodes 256 --out games");
    let weights = |seed, out| {
        json(folder, &format!("train games --treestrap 300 --seed {seed} --out {out}"));
        std::fs::read(folder.join(out)).unwrap()
    };
    let first = weights(1, "first");
    assert!(first == weights(1, "again") && first != weights(2, "other"));

    json(folder, "train games --only tables --passes 1 --out tables");
    let refusal = error(folder, "train games --treestrap 20 --weights tables --out tables");
    assert!(refusal.contains("no network of format 2"), "{refusal}");
}

#[test]
fn an_empty_folder_and_a_copy_are_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("empty")).unwrap();
    for name in ["a", "b"] {
        std::fs::write(folder.path().join(name), sample("games-v2.bin")).unwrap();
    }
    let warnings = "warning: empty holds no file of games\n\
                    warning: b is a copy of a: its games count twice\n";
    quinta(folder.path(), "train --count a b empty").assert().success().stderr(warnings);
}
