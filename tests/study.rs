//! Trees, collections, books and rows from the bottom, through the commands that study them.
#![cfg(feature = "tools")]

use std::fs;
use std::process::Output;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const TREE: &str = "(;SZ[15]RU[Taraguchi-10]PB[Ann]DT[2020-05-01];B[hh]C[The centre]LB[hg:a]TR[aa]
(;W[hg];B[ig])(;W[ig]BM[1]C[Worse];B[ii](;W[gg])(;W[])))";
/// White ignores a three (move 6), Black does not use it (7), and White ignores it again (8).
const BLUNDERS: &str = "h8h9i8i10j8a1o15a15";
/// Black has two open twos that cross at h8, and wins from there.
const TWO_TWOS: &str = "f8a1g8o1h6a15h7o15h8i8h9h10h5";

/// A folder that holds `tree.sgf`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("tree.sgf", TREE);
        folder
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
        command.current_dir(&self.0).env_remove("QUINTA_ROWS").args(args.split_whitespace());
        command
    }

    /// The lines of `typed` are separated by `|`.
    fn run(&self, args: &str, typed: &str, code: i32) -> [String; 2] {
        let run = self.command(args).write_stdin(typed.replace('|', "\n")).assert().code(code);
        let Output { stdout, stderr, .. } = run.get_output().clone();
        [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn stdout(&self, args: &str) -> String {
        self.run(args, "", 0)[0].clone()
    }

    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{args} --json"))).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn any_node_is_a_position() {
    let folder = Folder::new();
    let shown = folder.json("show tree.sgf --at h8i7i9");
    assert_eq!((&shown["tree_moves"], &shown["next"]), (&json!(7), &json!([[6, 6], null])));
    let passed = folder.json("show tree.sgf --at h8,i7,i9,pass");
    assert_eq!((&passed["passes"], &passed["to_move"]), (&json!([4]), &json!("black")));
    assert_eq!(folder.json("show tree.sgf --at h8i7 --ply 4")["moves"][3], json!([6, 6]));
    let text = folder.stdout("show tree.sgf --ply 1");
    assert!(
        text.contains("> The centre\nLabels: h7 a\nMarks: a1 triangle\nNext: h7, i7?\n"),
        "{text}"
    );
    let [_, error] = folder.run("show tree.sgf --at h8a1", "", 1);
    assert!(error.contains("no a1 as move 2: it has h7 i7"), "{error}");
}

#[test]
fn a_tree_is_saved_whole_or_with_word_of_what_is_not() {
    let folder = Folder::new();
    assert_eq!(folder.run("show tree.sgf --save copy.sgf", "", 0)[1], "");
    assert_eq!(folder.json("show copy.sgf --ply 1"), folder.json("show tree.sgf --ply 1"));
    let [_, warning] = folder.run("show tree.sgf --save tree.lib", "", 0);
    assert!(
        warning.contains("the names, the date, the marks on the board, the grades"),
        "{warning}"
    );
    assert_eq!(folder.json("show tree.lib --at h8i7")["comment"], "Worse");
    folder.stdout("show tree.lib --at h8i7 --save branch.sgf");
    assert_eq!(folder.json("show branch.sgf")["tree_moves"], 5);
}

#[test]
fn a_collection_is_listed_with_its_broken_games() {
    let folder = Folder::new();
    folder.write("all.sgf", &format!("{TREE}(;B[hh];W[hh])(;PW[Bo]RE[W+R];B[aa])"));
    let list = &folder.json("show all.sgf --list --save good.sgf")["list"];
    assert_eq!((&list[0]["date"], &list[2]["result"]), (&json!("2020-05-01"), &json!("white")));
    assert!(list[1]["error"].as_str().unwrap().contains("already taken"));
    assert_eq!(folder.stdout("show good.sgf --list").lines().count(), 3);
}

#[test]
fn rows_count_from_the_bottom_in_all_but_numbers() {
    let folder = Folder::new();
    let shown =
        folder.stdout("show --rows bottom --size 5 --moves a1,1,0 --svg a.svg --save a.txt");
    assert!(shown.contains("5 . x . . .\n") && shown.contains("1 o . . . .\n"), "{shown}");
    assert_eq!(folder.read("a.txt"), "a1b5\n");
    assert!(folder.read("a.svg").contains(r##"y="50" font-size="13" fill="#4a3517">5<"##));
    let run = folder.command("show a.txt --size 5 --json").env("QUINTA_ROWS", "bottom").output();
    let listed: Value = serde_json::from_slice(&run.unwrap().stdout).unwrap();
    assert_eq!(listed["moves"], json!([[0, 4], [1, 0]]));
    for command in ["solve", "analyse --depth 2", "points"] {
        let text = folder.stdout(&format!("{command} --rows bottom --moves a1a9b1c9c1e9d1g9"));
        assert!(text.contains("e1") && !text.contains("e15"), "{text}");
    }
    let [board, _] = folder.run("play --friend --rows bottom", "b1", 0);
    assert!(board.contains("\n 1 . o . ") && board.contains("Black played b1"), "{board}");
}

#[test]
fn twins_take_one_line() {
    let found = Folder::new().json("analyse --moves h8 --lines 3 --nodes 5000 --threads 1");
    let mut points = Vec::new();
    for line in found["lines"].as_array().unwrap() {
        assert!([3, 7].contains(&line["twins"].as_array().unwrap().len()), "{line}");
        points.extend(line["twins"].as_array().unwrap().iter().chain([&line["moves"][0]]));
    }
    assert!(points.len() >= 12 && (1..points.len()).all(|n| !points[..n].contains(&points[n])));
}

#[test]
fn a_batch_answers_in_order_as_single_analyses_do() {
    let folder = Folder::new();
    let typed = "# positions|h8i9j9|h8h8||a1b2|h8i9j9";
    let [out, errors] = folder.run("analyse --batch - --nodes 3000 --threads 2", typed, 1);
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["line"])), [2, 3, 5, 6]);
    assert!(errors.contains("line 3: move 2 (h8) is on a point that is already taken"), "{errors}");
    let single = folder.json("analyse --moves h8i9j9 --nodes 3000 --threads 1");
    assert_eq!([&answers[0]["lines"], &answers[3]["lines"]], [&single["lines"]; 2]);
}

#[test]
fn a_saved_review_keeps_the_game_and_adds_its_lines() {
    let folder = Folder::new();
    let args =
        format!("review --moves {BLUNDERS} --depth 4 --time 600000 --threads 1 --save r.sgf");
    let review = folder.json(&args);
    assert_eq!(
        folder.json("show r.sgf")["moves"],
        folder.json(&format!("show --moves {BLUNDERS}"))["moves"]
    );
    assert_eq!(folder.json("show r.sgf --ply 5")["next"][1], review["moves"][5]["better"]);
    folder.stdout("review r.sgf --depth 4 --time 600000 --threads 1 --save again.sgf");
    assert_eq!(folder.read("again.sgf"), folder.read("r.sgf"));
    let last = folder.json("show r.sgf");
    let refutation = last["comment"].as_str().unwrap().split("Refuted by ").nth(1).unwrap();
    let at = format!("{BLUNDERS}{}", refutation.replace([' ', '.'], ""));
    assert_eq!(folder.json(&format!("show r.sgf --at {at}"))["outcome"], "black");
}

#[test]
fn a_puzzle_is_a_position_and_its_win_however_often_it_comes() {
    let folder = Folder::new();
    folder.write("games.txt", &format!("{TWO_TWOS}\n{TWO_TWOS}"));
    let count = folder.json("puzzles games.txt tree.sgf --save p.sgf")["puzzles"].clone();
    folder.write("one.txt", TWO_TWOS);
    assert_eq!(folder.json("puzzles one.txt tree.sgf --save p.sgf")["puzzles"], count);
    let start = folder.json("show p.sgf --game 1 --ply 0");
    assert_eq!(start["comment"], "Black to play and win.");
    assert_eq!(folder.json("show p.sgf --game 1")["outcome"], "black");
}

const DEEP: &str = "--time 600000 --threads 1 --book b.db";

#[test]
fn a_book_answers_for_any_form_of_a_position_that_it_has_deeper() {
    let folder = Folder::new();
    let first = folder.json(&format!("analyse --moves h8i9j9 --depth 6 {DEEP}"));
    let mirrored = folder.json(&format!("analyse --moves f9g9h8 --depth 5 {DEEP}"));
    assert!(first["nodes"] != 0 && mirrored["nodes"] == 0);
    let (best, again) = (&first["lines"][0], &mirrored["lines"][0]);
    let number = |value: &Value| value.as_i64().unwrap();
    assert_eq!(
        (14 - number(&best["moves"][0][0]), &again["depth"]),
        (number(&again["moves"][0][0]), &json!(6))
    );
    assert!((number(&best["score"]) - number(&again["score"])).abs() <= 1);
    assert_ne!(folder.json(&format!("analyse --moves h8i9j9 --depth 7 {DEEP}"))["nodes"], 0);
    assert_eq!(folder.json("book b.db --moves h8i9j9")["moves"][0]["depth"], 7);
}

#[test]
fn a_review_fills_a_book_whose_losing_moves_the_engine_then_shuns() {
    let folder = Folder::new();
    let review = format!("review --moves {BLUNDERS} --depth 4 {DEEP}");
    let marks =
        |review: Value| Vec::from_iter((0..8).map(|ply| review["moves"][ply]["mark"].clone()));
    let [first, second, third] = [(); 3].map(|()| marks(folder.json(&review)));
    // The first also assesses the better moves that it names, which may shift the estimates.
    let proved = ["losing-move", "missed-win", "losing-move"];
    assert!(first[5..] == proved && second[5..] == proved, "{first:?}, {second:?}");
    assert_eq!(second, third);
    let known = folder.json("book b.db --moves h8h9i8i10j8");
    let lost = known["moves"].as_array().unwrap().iter().find(|it| it["point"] == json!([0, 0]));
    assert_eq!(lost.unwrap()["proved"], "loss");
    let typed = "START 15|BOARD|7,7,2|7,8,1|8,7,2|8,9,1|9,7,2|DONE";
    let [replies, _] = folder.run("brain --level medium --book b.db", typed, 0);
    let best = format!("{},{}", known["moves"][0]["point"][0], known["moves"][0]["point"][1]);
    assert!(
        replies.contains("MESSAGE book move") && replies.trim_end().ends_with(&best),
        "{replies}"
    );
}

#[test]
fn a_librarys_marks_are_imported_and_heeded_but_are_no_proofs() {
    let folder = Folder::new();
    let typed = "START 15|BOARD|7,7,2|7,8,1|8,7,2|8,9,1|9,7,2|DONE";
    let reply = |args| folder.run(args, typed, 0)[0].lines().last().unwrap().to_owned();
    let liked = reply("brain --level medium --seed 1");
    let (x, y) = liked.split_once(',').unwrap();
    let letters = [x, y].map(|axis| char::from(b'a' + axis.parse::<u8>().unwrap()));
    let label = String::from_iter(letters);
    folder
        .write("m.sgf", &format!("(;B[hh];W[hi];B[ih];W[ij];B[jh]LB[{label}:c];W[{label}]C[Bad])"));
    folder.stdout("show m.sgf --save m.lib");
    let known = &folder.json("book b.db --moves h8h9i8i10j8 --add m.lib")["moves"][0];
    assert_eq!(
        [&known["imported"], &known["proved"], &known["comment"]],
        [&json!("loss"), &Value::Null, &json!("Bad")]
    );
    assert_ne!(reply("brain --level medium --seed 1 --book b.db"), liked);
}

#[test]
fn a_book_grows_again_where_it_stopped_and_is_exported() {
    let folder = Folder::new();
    let grow =
        || folder.json("book b.db --rule caro --moves h8i9 --grow 1500 --nodes 1000 --save b.sgf");
    let count = |document: &Value| document["positions"].as_u64().unwrap();
    let (first, second) = (grow(), grow());
    assert!(3 < count(&first) && count(&first) < count(&second), "{first} {second}");
    assert_eq!(count(&folder.json("book c.db --add b.sgf")), count(&second));
    let won = "book won.db --moves h8a1i8a3j8a15 --grow 600000 --nodes 9000";
    assert_eq!(folder.json(won)["proved"], "win");
}

#[test]
fn a_file_that_is_no_book_is_left_alone() {
    let folder = Folder::new();
    let [_, error] = folder.run("analyse --moves h8 --book tree.sgf", "", 1);
    assert!(
        error.contains("tree.sgf: it is not a Yixin database") && folder.read("tree.sgf") == TREE
    );
}

#[test]
fn the_terminal_board_walks_a_tree_and_saves_it_whole() {
    let folder = Folder::new();
    let typed = "start|next|next 2|a1|comment Mine|back|b1|undo|save tree.sgf";
    let [board, _] = folder.run("play --load tree.sgf", typed, 0);
    assert!(board.contains("> Worse\nLast move: i7?\nNext: i9, a1\n"), "{board}");
    let shown = folder.json("show tree.sgf --at h8i7a1");
    assert_eq!((&shown["comment"], &shown["tree_moves"]), (&json!("Mine"), &json!(8)));
    assert_eq!(shown["black"]["name"], "Ann");
    let [board, _] = folder.run("play --load tree.sgf", "save tree.sgf|new|save tree.sgf", 0);
    assert!(board.contains("Choose another name"), "{board}");
    folder.write("over.sgf", "(;RE[W+R];B[hh])");
    folder.run("play --friend --load over.sgf", "a1|undo|save over.sgf|new|save over.sgf", 0);
    assert_eq!(folder.json("show over.sgf")["result"], "white");
}
