//! `quinta show`, and through it the arguments that name a position.
#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};
use tempfile::TempDir;

const PSQ: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/game-v1.psq");
const SGF: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/two-games.sgf");

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
    command.current_dir(folder).arg("show");
    command
}

/// An empty folder to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn show(&self, args: &[&str]) -> Assert {
        command(self.0.path()).args(args).assert()
    }

    fn json(&self, args: &[&str]) -> Value {
        let run = self.show(&[args, &["--json"]].concat()).success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }

    fn stderr(&self, args: &[&str], code: i32) -> String {
        String::from_utf8(self.show(args).code(code).get_output().stderr.clone()).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn prints_a_diagram_and_the_facts() {
    Folder::new().show(&["--size", "5", "--moves", "2,2 d1"]).success().stdout(concat!(
        "  a b c d e\n",
        "a . . . x .\n",
        "b . . . . .\n",
        "c . . o . .\n",
        "d . . . . .\n",
        "e . . . . .\n",
        "\nBoard: 5x5, freestyle\nMoves (2): c3 d1\nBlack to move\n",
    ));
}

#[test]
fn opens_version_1_of_our_psq() {
    let shown = Folder::new().json(&[PSQ]);
    assert_eq!((&shown["width"], &shown["height"]), (&json!(15), &json!(15)));
    assert_eq!(shown["rule"], "standard");
    assert_eq!(shown["moves"][12], json!([4, 8]));
    assert_eq!((&shown["outcome"], &shown["result"]), (&json!("black"), &json!("black")));
    assert_eq!(shown["winning_line"], json!([[4, 8], [5, 8], [6, 8], [7, 8], [8, 8]]));
    assert_eq!(shown["black"]["name"], "Zoë");
}

#[test]
fn ply_and_game_choose_the_position() {
    let folder = Folder::new();
    let shown = folder.json(&[PSQ, "--ply", "2"]);
    assert_eq!(shown["moves"], json!([[7, 7], [8, 7]]));
    assert_eq!((&shown["outcome"], &shown["result"]), (&Value::Null, &Value::Null));
    assert!(folder.stderr(&[PSQ, "--ply", "14"], 1).contains("stops at 13"));

    let shown = folder.json(&[SGF, "--game", "2"]);
    assert_eq!((&shown["games"], &shown["rule"]), (&json!(2), &json!("renju")));
    assert_eq!((&shown["outcome"], &shown["result"]), (&Value::Null, &json!("white")));
    assert!(folder.stderr(&[SGF], 0).contains("game 1 of 2"));
    assert!(folder.stderr(&[SGF, "--game", "3"], 1).contains("no game 3: it holds 2"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    for (sample, name) in [(PSQ, "GAME.PSQ"), (SGF, "game.Sgf"), (PSQ, "misnamed.sgf")] {
        let clean = folder.json(&[sample]);
        let text = fs::read_to_string(sample).unwrap().replace("\r\n", "\n");
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms = [
            format!("\u{feff}\n{text}"),
            text.replace('\n', "\r"),
            text.replace('\n', " \r\n\r\n"),
        ];
        for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
            folder.write(name, bytes);
            assert_eq!(folder.json(&[name]), clean);
        }
        for changed in [text.to_uppercase(), text.to_lowercase()] {
            folder.write(name, changed);
            let shown = folder.json(&[name]);
            assert!(["moves", "rule", "result"].iter().all(|key| shown[key] == clean[key]));
        }
    }
}

#[test]
fn reads_a_pasted_list_from_standard_input() {
    let run = command(Path::new(".")).args(["-", "--json"]).write_stdin("1. H8 I9\n").assert();
    let shown: Value = serde_json::from_slice(&run.success().get_output().stdout).unwrap();
    assert_eq!(shown["moves"], json!([[7, 7], [8, 8]]));
}

#[test]
fn converts_to_sgf_and_back_without_loss() {
    let folder = Folder::new();
    assert_eq!(folder.stderr(&[PSQ, "--save", "a.SGF", "--svg", "a.svg"], 0), "");
    assert_eq!(folder.stderr(&["a.SGF", "--save", "b.psq"], 0), "");
    assert_eq!(folder.read("b.psq"), fs::read_to_string(PSQ).unwrap());
    assert!(folder.read("a.svg").contains("Zoë (Black)"));
}

#[test]
fn saving_never_loses_data_silently() {
    let folder = Folder::new();
    let warning = folder.stderr(&[SGF, "--save", "a.psq"], 0);
    assert!(warning.contains("a.psq leaves out the comments, the variations"), "{warning}");

    let before = folder.read("a.psq");
    let puzzle = ["--black", "h8 h9", "--white", "a1", "--to-move", "White"];
    assert!(folder.stderr(&[&puzzle[..], &["--save", "a.psq"]].concat(), 1).contains("only SGF"));
    for flag in ["--save", "--svg"] {
        assert!(folder.stderr(&["a.psq", "--ply", "1", flag, "./a.psq"], 1).contains("twice"));
    }
    assert_eq!(folder.read("a.psq"), before);

    let shown = folder.json(&[&puzzle[..], &["--save", "puzzle.sgf"]].concat());
    assert_eq!(shown["black"]["setup"], json!([[7, 7], [7, 8]]));
    assert_eq!(shown["to_move"], "white");
    assert_eq!(folder.json(&["puzzle.sgf"]), shown);
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::new();
    for args in [
        &[][..],
        &[PSQ, "--moves", "h8"],
        &[PSQ, "--to-move", "black"],
        &[PSQ, "--game", "0"],
        &["--moves", "h8", "--black", "a1", "--to-move", "black"],
        &["--moves", "h8", "--game", "1"],
        &["--black", "h8"],
        &["--to-move", "black"],
        &["--moves", "7;7"],
        &["--moves", "h8", "--size", "4"],
        &["--moves", "h8", "--rule", "go"],
        &["--moves", "h8", "--save", "game.doc"],
    ] {
        folder.show(args).code(2).stdout("");
    }
}

#[test]
fn failures_exit_with_1_and_name_the_cause() {
    let folder = Folder::new();
    folder.write("bad.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n8,8,0\n");
    fs::File::create(folder.0.path().join("huge.sgf")).unwrap().set_len((128 << 20) + 1).unwrap();
    for (args, cause) in [
        (&["bad.psq"][..], "bad.psq: line 3: move 2 (8,8) is on a point that is already taken"),
        (&["missing.psq"], "cannot read missing.psq"),
        (&["huge.sgf"], "larger than the limit of 128 MB"),
        (&[PSQ, "--size", "20"], "its board is 15x15, not 20x20"),
        (&[PSQ, "--save", "a.rec"], "REC holds only 20x20 games"),
        (&[PSQ, "--svg", "no/folder.svg"], "cannot write no/folder.svg"),
        (&["--moves", "7,7 15,0"], "move 2: 15,0 is off the 15x15 board"),
        (&["--moves", "a1a2b1b2c1c2d1d2e1e2"], "move 10 comes after the end of the game"),
        (&["--black", "h8", "--white", "h8", "--to-move", "black"], "7,7 is already taken"),
    ] {
        let error = folder.stderr(args, 1);
        assert!(error.contains(cause), "{args:?} gave {error}");
    }
}
