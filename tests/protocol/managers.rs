//! Sessions as Piskvork, GomocupJudge and c-gomoku-cli hold them.

use quinta::{Game, Point, Rule};

use crate::manager::*;

const PISKVORK_INFO: &str = "INFO max_memory 2147483647 / INFO timeout_match 180000 / \
    INFO timeout_turn 30000 / INFO game_type 0 / INFO rule 0 / INFO time_left 179945 / \
    INFO folder C:\\Program Data";

/// A person who sees no threat.
fn careless_move(game: &mut Game) -> Point {
    let mut scattered = (0..40).map(|n| Point::new(n % 10 * 2, 19 - n / 10 * 3));
    let point = scattered.find(|&point| game.stone(point).is_none()).unwrap();
    game.play(point).unwrap();
    point
}

/// Three games against a person: with undo, with the engine first, and from a loaded position.
/// Returns their moves.
pub fn piskvork_session(mut engine: Manager) -> Vec<Point> {
    engine.line_end = "\r\n";
    engine.send("START 20");
    assert_eq!(engine.line().unwrap(), "OK");
    engine.make_quick();
    let mut all_moves = Vec::new();
    for opening in ["0,0", "", "5,5 6,4 0,0 6,3"] {
        let mut game = new_game(20, Rule::Freestyle);
        points(opening).into_iter().for_each(|point| game.play(point).unwrap());
        let request = match game.moves() {
            [] => "BEGIN".to_owned(),
            [first] => format!("TURN {first}"),
            moves => board_of(moves),
        };
        engine.play(&mut game, &format!("{PISKVORK_INFO} / {request}"));
        for turn in 0.. {
            if turn == 2 {
                for _ in 0..4 {
                    engine.expect(&format!("TAKEBACK {}", game.undo().unwrap()), "OK");
                }
            }
            let point = careless_move(&mut game);
            engine.play(&mut game, &format!("INFO time_left 170000 / TURN {point}"));
            assert_eq!(engine.remarks.len(), 1, "only a MESSAGE is safe: {:?}", engine.remarks);
            if game.outcome().is_some() {
                break;
            }
        }
        all_moves.extend(game.moves());
        engine.expect("RESTART", "OK");
    }
    engine.send("END");
    assert!(engine.last_replies().is_empty());
    all_moves
}

#[test]
fn piskvork_plays_three_games_with_undo() {
    assert!(piskvork_session(Manager::fresh()).len() >= 27);
}

#[test]
fn gomocup_judge_waits_for_nothing_and_starts_with_board() {
    for opening in ["", "9,9", "0,1 1,3 2,2"] {
        let mut engine = Manager::fresh();
        engine.line_end = "\r\n";
        engine.make_quick();
        engine.send(&format!(
            "START 15 / INFO timeout_turn 300000 / INFO timeout_match 1000000 / \
             INFO max_memory 367001600 / INFO game_type 1 / INFO rule 1 / INFO folder ./f / \
             INFO time_left 1000000 / {}",
            board(opening)
        ));
        assert_eq!(engine.reply(), "OK");
        game_after(opening, Rule::Standard).play(engine.reply().parse().unwrap()).unwrap();
    }
}

#[test]
fn c_gomoku_cli_asks_about_first_and_starts_again_for_each_game() {
    let mut engine = Manager::fresh();
    engine.expect_silence();
    for (code, rule) in [(0, Rule::Freestyle), (4, Rule::Renju)] {
        engine.expect("START 15", "OK");
        engine.send(&format!(
            "INFO rule {code} / INFO timeout_match 0 / INFO max_depth 3 / INFO max_node 2000 / \
             INFO max_memory 8589934592 / INFO thread_num 1"
        ));
        let mut game = new_game(15, rule);
        while game.outcome().is_none() {
            let request = format!("INFO time_left 2147483647 / {}", board_of(game.moves()));
            engine.play(&mut game, &request);
        }
    }
}

/// A `timeout_match` of 0 is no limit, though a `timeout_turn` of 0 is.
#[test]
fn an_unlimited_match_clock_does_not_hurry_the_search() {
    let mut engine = Manager::quick();
    let info = "INFO timeout_match 0 / INFO time_left 2147483647";
    engine.start_long_search(&format!("{info} / {}", board(QUIET)));
    engine.expect_still_searching();
}

#[cfg(unix)]
#[test]
fn an_engine_that_is_suspended_between_moves_plays_on() {
    // The shell prints its process id, and then becomes the engine.
    let mut shell = command("sh");
    shell.args(["-c", "echo $$; exec \"$0\"", PROGRAM]);
    let mut engine = Manager::launch(shell);
    let id = engine.line().unwrap();
    let signal = |name| {
        let status = command("sh").args(["-c", "kill -s $0 $1", name, &id]).status();
        assert!(status.unwrap().success());
    };
    engine.expect("INFO thread_num 2 / INFO max_depth 4 / START 15", "OK");
    engine.ask_move(&board(QUIET));
    signal("STOP");
    engine.send("TURN 0,0");
    signal("CONT");
    assert_eq!(points(&engine.reply()).len(), 1);
    assert_eq!(engine.reported("depth"), "4");
}

#[test]
fn case_spacing_and_line_ends_make_no_difference() {
    let expected = Manager::quick().ask("BOARD / 7,7,1 / 8,8,2 / DONE");
    for text in [
        "\u{feff}start 15\r\n\r\nboard\r\n7,7,1\r\n\r\n8,8,2\r\ndone\r\n",
        "Start 15\rBoard\r7,7,1\r8,8,2\rDone\r",
        "  START\t15 \n\n \nBOARD \n 7, 7, 1\t\n8 ,8 ,2\nDONE \n",
        "START 15,15\nBOARD 7,7,1 8,8,2 DONE\n",
        "START 15\nBOARD\n7,7,1\nINFO RULE 0\n8,8,2\nDONE\n",
    ] {
        let mut engine = Manager::fresh();
        engine.make_quick();
        // A byte at a time, as a pipe may deliver it.
        text.bytes().for_each(|byte| engine.send_bytes(&[byte]));
        assert_eq!([engine.reply(), engine.reply()], ["OK", &expected], "{text:?}");
    }
}
