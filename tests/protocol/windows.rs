//! The output of `scripts/package-windows` under Wine, from the folder that `QUINTA_WINDOWS` names.

use std::path::Path;

use crate::manager::*;
use crate::managers::piskvork_session;

fn under_wine(exe: &str) -> Manager {
    let folder = std::env::var("QUINTA_WINDOWS").expect("QUINTA_WINDOWS names the package folder");
    let mut wine = command("wine");
    wine.arg(Path::new(&folder).join(exe)).env("WINEDEBUG", "-all");
    Manager::launch(wine)
}

#[test]
#[ignore = "needs Wine and QUINTA_WINDOWS"]
fn the_exe_plays_the_same_games_as_the_native_build() {
    let games = piskvork_session(under_wine("pbrain-quinta64.exe"));
    assert_eq!(games, piskvork_session(Manager::fresh()));
}

#[test]
#[ignore = "needs Wine and QUINTA_WINDOWS"]
fn the_exe_searches_on_two_threads_and_leaves_at_end() {
    let mut engine = under_wine("pbrain-quinta64.exe");
    engine.expect("INFO thread_num 2 / START 15", "OK");
    engine.start_long_search(&board(QUIET));
    engine.send("END");
    assert_eq!(points(&engine.last_replies().join(" ")).len(), 1);
}

#[test]
#[ignore = "needs Wine and QUINTA_WINDOWS"]
fn a_levels_exe_plays_that_level_and_leaves_at_the_end_of_input() {
    let mut engine = under_wine("pbrain-quinta-points.exe");
    engine.send(&format!("START 15 / {}", board(QUIET)));
    engine.close_input();
    assert_eq!(engine.last_replies().len(), 2);
    assert_eq!(engine.reported("depth"), "0");
}
