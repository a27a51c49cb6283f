//! `quinta play` through a pipe, and `quinta points`.
#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const TWO_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/two-games.sgf");

fn quinta(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
    command.current_dir(folder).args(args.split_whitespace());
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// Types the lines of `typed`, which are separated by `|`.
fn play_in(folder: &Path, args: &str, typed: &str) -> String {
    stdout(quinta(folder, &format!("play --seed 1 {args}")).write_stdin(typed.replace('|', "\n")))
}

fn play(args: &str, typed: &str) -> String {
    play_in(TempDir::new().unwrap().path(), args, typed)
}

/// The rows of the last board that was printed, without their labels.
fn last_board(output: &str) -> Vec<String> {
    let board = output.rsplit("\n  a b c").next().unwrap().lines().skip(1);
    let rows = board.take_while(|line| line.as_bytes().get(1) == Some(&b' '));
    rows.map(|row| row[2..].replace(' ', "")).collect()
}

/// Black's and White's.
fn stones(output: &str) -> [usize; 2] {
    ['o', 'x'].map(|stone| last_board(output).concat().matches(stone).count())
}

#[test]
fn by_default_the_person_is_black_against_medium() {
    let output = play("", "h8");
    assert!(output.contains("15x15, freestyle, you are Black against level medium"), "{output}");
    assert_eq!(stones(&output), [1, 1]);
    assert!(output.ends_with("Black to move: your turn\n> \n"), "{output}");
    assert_eq!(stones(&play("--white", "")), [1, 0]);
}

#[test]
fn axes_carry_letters_and_then_numbers() {
    let output = play("--size 19 --friend", "(j,k)");
    assert!(output.contains("\n  a b c d e f g h i j k l m n o p q r s\na . ."), "{output}");
    assert_eq!(last_board(&output)[10].find('o'), Some(9));
    let output = play("--size 30 --level points", "29,29");
    assert!(output.contains("27 28 29\n") && output.contains(" .  o\nWhite played"), "{output}");
}

#[test]
fn friends_play_to_a_win_and_undo_one_stone() {
    let black_wins = "aa|ab|ba|bb|ca|cb|da|db|ea";
    let output = play("--friend", &format!("{black_wins}|hh|undo|hh|eb"));
    assert!(output.contains("Winning line: (a,a) (b,a) (c,a) (d,a) (e,a)\nBlack wins\n"));
    assert!(output.contains("The game is over."));
    assert!(output.ends_with("White wins\n> \n"), "{output}");
}

#[test]
fn a_full_board_is_a_draw() {
    let moves = "aa ca ba da ea ab cb bb db eb ac cc bc dc ec ad cd bd dd ed ae ce be de ee";
    assert!(play("--friend --size 5", &moves.replace(' ', "|")).ends_with("\nDraw\n> \n"));
}

#[test]
fn every_level_beats_a_player_who_never_defends() {
    for level in ["easy", "medium", "hard", "points"] {
        let scattered = "aa|ca|ea|ga|ia|ka|ma|oa|ao|co|eo|go|io|ko|mo|oo";
        assert!(play(&format!("--level {level}"), scattered).contains("White wins"), "{level}");
    }
}

#[test]
fn a_hint_plays_nothing_and_undo_takes_the_reply_too() {
    let output = play("--friend", "aa|ao|ba|co|ca|eo|da|hint");
    assert!(output.contains("Hint: (e,a)"), "{output}");
    assert_eq!(stones(&output), [4, 3]);
    assert_eq!(stones(&play("", "hh|level hard|aa|undo")), [1, 1]);
    assert_eq!(stones(&play("", "hh|new")), [0, 0]);
    assert_eq!(stones(&play("", "quit|hh")), [0, 0]);
}

#[test]
fn a_mistake_gets_a_message_and_changes_nothing() {
    let long = "h".repeat(5000);
    for (typed, message) in [
        ("hh", "already taken"),
        ("zz", "off the 15x15 board"),
        ("hnit", "\"hnit\" is neither a point"),
        ("size 99", "from 5 to 32"),
        ("load missing.sgf", "cannot read missing.sgf"),
        ("save game.doc", "must end in .sgf, .lib"),
        ("level hard", "only to games against the computer"),
        (&long, "longer than 4096 bytes"),
    ] {
        let output = play("--friend", &format!("hh|{typed}|ii"));
        assert!(output.contains(message), "{output}");
        assert_eq!(stones(&output), [1, 1], "{typed}");
    }
}

#[test]
fn each_rule_judges_its_own_rows() {
    let six = "ba|ao|ca|co|da|eo|fa|go|ga|io|ea";
    let closed_five = "ba|aa|ca|ga|da|eo|fa|go|ea";
    for (rule, wins) in [
        ("freestyle", [true, true]),
        ("standard", [false, true]),
        ("renju", [false, true]),
        ("caro", [true, false]),
        ("caro-exact", [false, false]),
    ] {
        let is_won = |moves| play(&format!("--friend --rule {rule}"), moves).contains("Black wins");
        assert_eq!([six, closed_five].map(is_won), wins, "{rule}");
    }
}

#[test]
fn a_banned_point_is_marked_and_refused() {
    let output = play("--friend --rule renju", "fh|aa|gh|ac|hf|ae|hg|ag|hh");
    assert_eq!(last_board(&output)[7], ".....oo!.......");
    assert!(output.contains("Banned (!): (h,h)") && output.contains("banned for Black"));
}

#[test]
fn a_saved_game_goes_on_where_it_stopped() {
    let folder = TempDir::new().unwrap();
    let typed = "hh|aa|save game.psq|save game.sgf|save";
    let saved = play_in(folder.path(), "--size 19x12 --rule renju", typed);
    for name in ["game.psq", "game.sgf", "quinta-1.sgf"] {
        for (args, typed) in [(&*format!("--load {name}"), ""), ("", &format!("load {name}"))] {
            let loaded = play_in(folder.path(), args, typed);
            assert!(loaded.contains("19x12, renju"), "{loaded}");
            assert_eq!((last_board(&loaded), stones(&loaded)), (last_board(&saved), [2, 2]));
        }
    }
    quinta(folder.path(), "play --load missing.psq").assert().code(1);
}

#[test]
fn a_loaded_file_with_more_games_is_not_written_over() {
    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("games.sgf");
    fs::copy(TWO_GAMES, &copy).unwrap();
    let output = play_in(folder.path(), "--friend --load games.sgf", "save games.sgf");
    assert!(output.contains("the first of 2 games") && output.contains("Choose another name"));
    assert_eq!(fs::read(copy).unwrap(), fs::read(TWO_GAMES).unwrap());
}

#[test]
fn saving_replaces_only_files_that_this_run_saved_or_read_whole() {
    let folder = TempDir::new().unwrap();
    let (path, named) = (folder.path().join("game.sgf"), "(;SZ[15]PB[Zoe];B[aa])");
    fs::write(&path, named).unwrap();
    for typed in ["hh|save game.sgf", "load game.sgf|new|save game.sgf"] {
        assert!(play_in(folder.path(), "--friend", typed).contains("Choose another name"));
        assert_eq!(fs::read_to_string(&path).unwrap(), named);
    }
    for name in ["own.sgf", "own.psq"] {
        play_in(folder.path(), "", &format!("save {name}|hh|save ./{name}"));
        play_in(folder.path(), "", &format!("load {name}|aa|save {name}"));
        assert_eq!(stones(&play_in(folder.path(), "", &format!("load {name}"))), [2, 2]);
    }
}

#[test]
fn a_tilde_is_the_home_folder() {
    let (here, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut command = quinta(here.path(), "play --friend");
    command.env("HOME", home.path()).env("USERPROFILE", home.path());
    let output = stdout(command.write_stdin("hh\nsave ~/game.sgf\nnew\nload ~/game.sgf"));
    assert!(home.path().join("game.sgf").exists());
    assert_eq!(stones(&output), [1, 0]);
}

#[test]
fn points_prints_the_map_and_the_factor() {
    let args = "points --size 30 --black e8f8g8h9h10h11 --white a1 --to-move black";
    let here = Path::new(".");
    let map: Value = serde_json::from_str(&stdout(quinta(here, args).arg("--json"))).unwrap();
    let cells = map["cells"].as_array().unwrap();
    assert_eq!((&map["aggression"], cells.len()), (&json!(1.4), 900 - 7));
    assert!(cells.contains(&json!({"point": [7, 7], "attack": 100, "defence": 0, "total": 140.0})));
    let text = stdout(&mut quinta(here, args));
    assert!(text.contains("   o   o   o 140 ") && text.contains("aggression 1.40"), "{text}");
    quinta(here, "points --moves a1a2b1b2c1c2d1d2e1").assert().code(1);
}
