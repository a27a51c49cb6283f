//! Yixin-Board's commands.

use std::collections::HashSet;

use crate::manager::*;

#[test]
fn yixin_boards_greeting_and_renju_bans() {
    let mut engine = Manager::fresh();
    engine.send("info show_detail 1 / yxshowinfo / INFO max_node -1 / INFO rule 2");
    engine.expect("start 15 15", "OK");
    assert_eq!(
        engine.remarks,
        ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 25"]
    );
    engine.send("INFO caution_factor 1 / INFO vcthread 0 / info usedatabase 1 / yxhashclear");
    engine.send("yxquerydatabaseallt / 7,7 / done / yxstop");
    engine.send(&yxboard(BANNED_BLOCK).to_lowercase());
    engine.expect_silence();
    engine.expect("yxshowforbid", "FORBID 0707.");
}

#[test]
fn bans_are_listed_for_black_in_renju_only() {
    let mut engine = Manager::quick();
    let whites_turn = format!("{BANNED_BLOCK} 14,14");
    for (rule, moves) in [(0, BANNED_BLOCK), (4, &whites_turn), (4, QUIET)] {
        engine.expect(&format!("INFO rule {rule} / {} / YXSHOWFORBID", yxboard(moves)), "FORBID .");
    }
}

#[test]
fn bans_are_listed_after_the_engines_own_move() {
    let mut engine = Manager::quick();
    let whites_turn = "12,3 0,0 12,4 1,0 10,5 2,0 11,5 0,14 4,0 1,14 9,9 2,14 9,12 3,14 14,14";
    engine.expect(&format!("INFO rule 4 / {}", board(whites_turn)), "4,14");
    engine.expect("YXSHOWFORBID", "FORBID 1205.");
}

#[test]
fn a_three_whose_four_would_make_five_is_no_three() {
    let moves = "5,7 6,2 8,7 0,0 7,8 0,2 7,9 0,4 6,3 14,0 6,4 14,2 6,5 14,4 6,6 0,14";
    let reply = Manager::quick().ask(&format!("INFO rule 4 / {} / YXSHOWFORBID", yxboard(moves)));
    let digits = reply.strip_prefix("FORBID ").unwrap().as_bytes();
    assert!(digits.chunks(4).all(|point| point != b"0707"), "{reply}");
}

#[test]
fn rule_2_is_renju_once_a_yixin_command_is_seen() {
    let mut engine = Manager::quick();
    engine.expect(&format!("INFO rule 2 / {}", board(BANNED_BLOCK)), "7,7");
    assert_ne!(engine.ask(&format!("YXHASHCLEAR / {}", board(BANNED_BLOCK))), "7,7");
}

#[test]
fn blocked_moves_are_left_out_until_they_are_restored() {
    let mut engine = Manager::quick();
    let analyse = format!("{} / yxnbest 1", yxboard(OPEN_THREE));
    engine.expect(&format!("{} / yxblock / 6,7 / done / yxnbest 1", yxboard(OPEN_THREE)), "10,7");
    engine.expect("start 15", "OK");
    let third_best = engine.ask(&format!("yxblock / 10,7 / done / {analyse}"));
    assert!(!["6,7", "10,7"].contains(&third_best.as_str()));
    engine.expect(&format!("yxblockundo / 6,7 / done / {analyse}"), "6,7");
    engine.expect(&format!("yxblockreset / yxblock / 6,7 / done / {analyse}"), "10,7");
}

#[test]
fn analysis_marks_proved_wins_apart_from_estimates() {
    let mut engine = Manager::quick();
    engine.expect_one_of(&format!("{} / yxnbest 3", yxboard(OPEN_THREE)), &["6,7", "10,7"]);
    let lines: Vec<_> = engine.summaries().cloned().collect();
    assert_eq!(lines.len(), 3);
    for start in [" line 6,7 ", " line 10,7 "] {
        let is_shown = |line: &String| line.contains("+M3 (proved win)") && line.contains(start);
        assert!(lines[..2].iter().any(is_shown), "{lines:?}");
    }
    engine.ask_move(&format!("{} / yxnbest 2", yxboard(QUIET)));
    assert_eq!(engine.summaries().filter(|line| line.contains("(estimate)")).count(), 2);
}

#[test]
fn search_defend_scores_every_defence() {
    let mut engine = Manager::quick();
    engine.ask_move(&format!("{} / yxsearchdefend", yxboard("7,7 6,6 8,7 8,8 9,7")));
    for start in [" line 6,7", " line 10,7"] {
        assert!(engine.summaries().any(|line| line.contains(start)), "{:?}", engine.remarks);
    }
}

#[test]
fn a_search_runs_until_it_is_stopped_and_gets_one_move() {
    let mut engine = Manager::quick();
    let analyse = format!("{} / yxnbest 3", yxboard(QUIET));
    for request in ["BEGIN", &board(QUIET), &analyse] {
        engine.start_long_search(&format!("INFO timeout_match 0 / {request}"));
        engine.expect_still_searching();
        engine.ask_move("yxstop / yxstop");
        engine.expect_silence();
    }
}

#[test]
fn a_stop_that_comes_at_once_ends_its_own_search_and_no_later_one() {
    let mut engine = Manager::quick();
    engine.ask_move(&format!("{AN_HOUR} / {} / yxstop / {}", board(QUIET), board(QUIET)));
    engine.expect_still_searching();
    engine.ask_move("yxstop");
}

#[test]
fn the_table_outlives_start_until_it_is_cleared() {
    let mut engine = Manager::quick();
    engine.send(&format!("{AN_HOUR} / INFO max_depth 8"));
    let mut nodes_after = |lines: &str| {
        engine.expect(lines, "OK");
        engine.ask_move(&board(QUIET));
        engine.reported("nodes").parse::<u64>().unwrap()
    };
    let cold = nodes_after("yxhashclear / start 15");
    assert_ne!(nodes_after("start 15"), cold);
    assert_eq!(nodes_after("yxhashclear / start 15"), cold);
}

#[test]
fn detail_is_printed_only_on_request() {
    let mut engine = Manager::quick();
    for detail in 0..4 {
        engine.ask_move(&format!("INFO show_detail {detail} / {}", board(QUIET)));
        let has = |start| engine.remarks.iter().any(|line| line.starts_with(start));
        assert_eq!(has("MESSAGE REALTIME BEST "), detail & 1 != 0);
        assert_eq!(has("INFO "), detail & 2 != 0);
    }
}

#[test]
fn each_variation_gets_a_block_of_info_lines() {
    let mut engine = Manager::quick();
    // Gomoku Calculator's way: keys in capitals, and the board on one line.
    engine.send("INFO SHOW_DETAIL 2 / INFO MAX_DEPTH 3 / YXBOARD 7,7,1 8,8,2 DONE");
    let best = engine.ask("YXNBEST 2");
    let items: Vec<_> = engine
        .remarks
        .iter()
        .filter_map(|line| line.strip_prefix("INFO ")?.split_once(' '))
        .collect();
    let keys = "PV NUMPV DEPTH SELDEPTH NODES TOTALNODES TOTALTIME SPEED EVAL WINRATE BESTLINE PV";
    let blocks: Vec<_> = items.chunks(keys.split(' ').count()).collect();
    assert_eq!(blocks.len(), 3 * 2);
    for (n, block) in blocks.iter().enumerate() {
        assert!(block.iter().map(|item| item.0).eq(keys.split(' ')), "{block:?}");
        assert_eq!([block[0].1, block[1].1, block[11].1], [&(n % 2).to_string(), "2", "DONE"]);
        assert!((0.0..=1.0).contains(&block[9].1.parse::<f64>().unwrap()));
    }
    let first_moves: Vec<_> = blocks[4..].iter().map(|block| points(block[10].1)[0]).collect();
    assert_eq!(first_moves[0].to_string(), best);
    assert_eq!(first_moves.iter().collect::<HashSet<_>>().len(), 2);
}
