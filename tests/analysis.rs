//! `quinta analyse`, `quinta solve` and `quinta review`.
#![cfg(feature = "tools")]

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use quinta::{Colour, Game, Outcome, Point, Rule, Size};
use serde_json::{Value, json};
use tempfile::TempDir;

const QUINTA: &str = env!("CARGO_BIN_EXE_quinta");
const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-exact"];
/// The depth ends each search, however slow the machine.
const SHALLOW: [&str; 6] = ["--depth", "4", "--time", "600000", "--threads", "1"];

/// Black has an open three, and the move.
const OPEN_THREE: &str = "7,7 0,0 8,7 0,2 9,7 0,14";
/// Black has two open twos that cross at 7,7, and the move.
const TWO_TWOS: &str = "5,7 0,0 6,7 14,0 7,5 0,14 7,6 14,14";
/// White ignores a three (move 6), Black does not use it (7), and White ignores it again (8).
const BLUNDERS: &str = "7,7 7,8 8,7 8,9 9,7 0,0 14,14 0,14 10,7 6,7 11,7";

fn run(args: &[&str]) -> Assert {
    Command::new(QUINTA).args(args).assert()
}

fn stdout(args: &[&str]) -> String {
    String::from_utf8(run(args).success().get_output().stdout.clone()).unwrap()
}

fn stderr(args: &[&str], code: i32) -> String {
    String::from_utf8(run(args).code(code).get_output().stderr.clone()).unwrap()
}

fn document(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[args, &["--json"]].concat())).unwrap()
}

fn shallow<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [args, &SHALLOW].concat()
}

/// The referee's outcome after `moves` and then `line`.
fn outcome(rule: &str, moves: &str, line: &Value) -> Option<Outcome> {
    let mut game = Game::new(Size::default(), rule.parse::<Rule>().unwrap());
    let line: Vec<[u8; 2]> = serde_json::from_value(line.clone()).unwrap();
    let opening = moves.split_whitespace().map(|point| point.parse().unwrap());
    for point in opening.chain(line.into_iter().map(|[x, y]| Point::new(x, y))) {
        game.play(point).unwrap();
    }
    game.outcome()
}

const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Colour::Black));

#[test]
fn solve_gives_a_whole_line_under_every_rule() {
    for rule in RULES {
        let solved = document(&["solve", "--rule", rule, "--moves", OPEN_THREE, "--fours-only"]);
        assert_eq!(solved["result"], "win");
        assert_eq!(outcome(rule, OPEN_THREE, &solved["line"]), BLACK_WINS, "{rule}");
    }
}

#[test]
fn solve_tells_fours_from_threats() {
    let by_fours = document(&["solve", "--moves", TWO_TWOS, "--fours-only"]);
    assert_eq!((&by_fours["result"], &by_fours["line"]), (&json!("none"), &json!([])));
    let by_threats = document(&["solve", "--moves", TWO_TWOS]);
    assert_eq!(outcome("freestyle", TWO_TWOS, &by_threats["line"]), BLACK_WINS);
    assert!(stdout(&["solve", "--moves", TWO_TWOS]).starts_with("Black wins by threats: "));
    assert!(
        stdout(&["solve", "--moves", "h8i9", "--time", "1000"])
            .starts_with("Black has no win by threats\n")
    );
}

#[test]
fn solve_reports_a_win_that_needs_a_quiet_move() {
    let moves = "7,7 0,0 8,7 0,14";
    let solved = document(&["solve", "--moves", moves, "--time", "600000"]);
    assert_eq!((&solved["result"], &solved["needs_quiet_move"]), (&json!("win"), &json!(true)));
    assert_eq!(outcome("freestyle", moves, &solved["line"]), BLACK_WINS);
    assert_eq!(document(&["solve", "--moves", TWO_TWOS])["needs_quiet_move"], false);
}

#[test]
fn solve_does_not_take_a_lack_of_time_for_a_lack_of_wins() {
    // Either side has fours to spare, in more orders than can be tried in a millisecond.
    let threes =
        |x: u8| (0..8).flat_map(move |n| (0..3).map(move |i| (x.abs_diff(i), 4 * n + x / 16)));
    let stones = |x| threes(x).map(|(x, y)| format!("{x},{y} ")).collect::<String>();
    let (black, white) = (stones(0), stones(31));
    let position = ["--size", "32", "--black", &black, "--white", &white, "--to-move", "black"];
    let solved = document(&[&["solve", "--fours-only", "--time", "1"], &position[..]].concat());
    assert_eq!((&solved["result"], &solved["line"]), (&json!("unknown"), &json!([])));
}

#[test]
fn analyse_proves_both_ends_of_a_three_under_every_rule() {
    for rule in RULES {
        let analysed = document(&shallow(&["analyse", "--rule", rule, "--moves", OPEN_THREE]));
        let lines = analysed["lines"].as_array().unwrap();
        assert_eq!(lines.len(), 3);
        for line in &lines[..2] {
            assert!([json!([6, 7]), json!([10, 7])].contains(&line["moves"][0]), "{rule}: {line}");
            assert_eq!((&line["proved"], &line["win_rate"]), (&json!("win"), &json!(1.0)));
            assert_eq!(outcome(rule, OPEN_THREE, &line["moves"]), BLACK_WINS);
        }
        assert_ne!(lines[0]["moves"][0], lines[1]["moves"][0]);
    }
}

#[test]
fn analyse_marks_estimates_and_losses() {
    let args = shallow(&["analyse", "--moves", "h8i9", "--lines", "5"]);
    let analysed = document(&args);
    let lines = analysed["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 5);
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    assert!(lines.iter().all(|line| line["proved"].is_null() && line["depth"] == 4));
    assert_eq!(stderr(&args, 0).matches("Black to move").count(), 4, "a table for each depth");
    assert_eq!(stdout(&args).matches("%  ").count(), 5);

    let lost = format!("{OPEN_THREE} 10,7");
    assert_eq!(document(&shallow(&["analyse", "--moves", &lost]))["lines"][0]["proved"], "loss");
    assert!(stdout(&shallow(&["analyse", "--moves", &lost])).contains("proved loss"));
}

#[test]
fn analyse_tells_of_draws_where_they_are_likely() {
    let opening =
        |rule, size| shallow(&["analyse", "--moves", "a1b2", "--rule", rule, "--size", size]);
    let draw_rate = |args: &[&str]| document(args)["lines"][0]["draw_rate"].as_f64();
    let (caro, large) = (opening("caro", "15"), opening("caro", "20"));
    assert!(draw_rate(&caro) > draw_rate(&opening("renju", "15")));
    assert!(stdout(&caro).contains("Chance of a draw"));
    assert!(draw_rate(&large).is_none() && !stdout(&large).contains("draw"));
    let won = shallow(&["analyse", "--moves", OPEN_THREE]);
    assert!(draw_rate(&won) == Some(0.0) && !stdout(&won).contains("draw"));
}

#[test]
fn a_lead_counts_for_less_in_caro() {
    for (rule, scale) in RULES.into_iter().zip([250.0, 250.0, 250.0, 440.0, 440.0]) {
        let line = &document(&shallow(&["analyse", "--moves", "h8a1", "--rule", rule]))["lines"][0];
        let [score, rate] = ["score", "win_rate"].map(|field| line[field].as_f64().unwrap());
        assert!((50.0..2000.0).contains(&score.abs()), "{rule}: {score} tells no scale apart");
        assert!((rate - 1.0 / (1.0 + (-score / scale).exp())).abs() < 0.002, "{rule}: {line}");
    }
}

#[test]
fn analyse_shows_a_win_that_lies_beyond_its_depth() {
    let moves = "7,7 0,0 8,7 14,0 8,8 0,14";
    let analysed = document(&["analyse", "--moves", moves, "--depth", "1", "--time", "600000"]);
    assert_eq!(analysed["lines"][0]["proved"], "win");
    assert_eq!(outcome("freestyle", moves, &analysed["lines"][0]["moves"]), BLACK_WINS);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_analysis() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let mut child = std::process::Command::new(QUINTA)
        .args(["analyse", "--moves", "h8i9", "--time", "600000", "--threads", "1", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    progress.next().unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
    progress.for_each(drop);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let analysed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(analysed["lines"].as_array().unwrap().len(), 3);
    assert!(analysed["milliseconds"].as_u64().unwrap() < 500_000);
}

#[test]
fn review_marks_missed_wins_and_losing_moves_under_every_rule() {
    for rule in RULES {
        let review = document(&shallow(&["review", "--rule", rule, "--moves", BLUNDERS]));
        let moves = review["moves"].as_array().unwrap();
        assert_eq!((moves.len(), &review["complete"]), (11, &json!(true)));
        let marks: Vec<_> = moves[5..].iter().map(|entry| entry["mark"].as_str()).collect();
        let expected =
            [Some("losing-move"), Some("missed-win"), Some("losing-move"), None, None, None];
        assert_eq!(marks, expected, "{rule}");
        assert!([json!([6, 7]), json!([10, 7])].contains(&moves[6]["better"]));
        assert_eq!(moves[10]["proved_winner"], "black");
        assert_eq!(moves[10]["black_win_rate"], 1.0);
    }
}

#[test]
fn review_plots_a_record_and_keeps_its_names_as_text() {
    let folder = TempDir::new().unwrap();
    let [record, plot] = ["game.sgf", "plot.svg"].map(|name| folder.path().join(name));
    let [record, plot] = [&record, &plot].map(|path| path.to_str().unwrap());
    let sgf = "(;GM[4]SZ[15]PB[<b>Ann & Co];B[hh];W[hi];B[ih];W[ij];B[jh];W[aa];B[kh])";
    fs::write(record, sgf).unwrap();

    let text = stdout(&shallow(&["review", record, "--svg", plot]));
    let row = text.lines().find(|row| row.contains("White a1")).unwrap();
    assert!(row.contains("Black wins  losing move, better "), "{text}");
    let svg = fs::read_to_string(plot).unwrap();
    assert!(
        svg.contains("&lt;b&gt;Ann &amp; Co (Black) against White") && svg.contains("<polyline")
    );

    assert!(stderr(&["review", record, "--svg", record], 1).contains("would be lost"));
    assert_eq!(fs::read_to_string(record).unwrap(), sgf);
}

#[test]
fn bad_input_is_named() {
    for command in ["analyse", "solve"] {
        let message = stderr(&[command, "--moves", BLUNDERS], 1);
        assert!(message.contains("the game is over (Black wins); --ply 10"), "{message}");
        run(&[command, "--moves", BLUNDERS, "--ply", "10", "--time", "100"]).success();
    }
    assert!(stderr(&["review", "--moves", ""], 1).contains("no moves"));
    assert!(stderr(&["review", "missing.psq"], 1).contains("missing.psq"));
    assert!(stderr(&["solve", "--moves", "h8", "--time", "0"], 2).contains("--time"));
    assert!(stderr(&["analyse", "--moves", "h8", "--lines", "0"], 2).contains("--lines"));
}
