//! The file of games, and the fit of the tables.

use std::sync::{Arc, LazyLock};

use super::games::PlayedGame;
use super::*;
use crate::game::Rule;

fn self_play(seed: u64) -> SelfPlay {
    SelfPlay::new(seed, 300, Rule::Freestyle, Arc::new(prior_weights()))
}

pub(super) fn quick_games() -> &'static [PlayedGame] {
    static GAMES: LazyLock<Vec<PlayedGame>> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        self_play(1).run(&path, 0..120, |_, _| {}).unwrap();
        sorted(&path)
    });
    &GAMES
}

fn sorted(path: &std::path::Path) -> Vec<PlayedGame> {
    let mut games = read_games(path).unwrap();
    games.sort_by_key(|game| game.number);
    games
}

#[test]
fn a_cut_off_file_loses_its_last_game_and_resumes_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    self_play(1).run(&path, 0..4, |_, _| {}).unwrap();
    let whole = std::fs::read(&path).unwrap();
    for cut in 1..30 {
        std::fs::write(&path, &whole[..whole.len() - cut]).unwrap();
        assert_eq!(read_games(&path).unwrap().len(), 3);
    }
    for zeros in 3..30 {
        std::fs::write(&path, [&whole[..whole.len() - zeros], &vec![0; zeros]].concat()).unwrap();
        assert_eq!(read_games(&path).unwrap().len(), 3);
    }
    std::fs::write(&path, [&whole[..], &[0; 512]].concat()).unwrap();
    assert_eq!(read_games(&path).unwrap().len(), 4);
    std::fs::write(&path, &whole[..whole.len() - 5]).unwrap();
    self_play(1).run(&path, 0..6, |_, _| {}).unwrap();
    assert_eq!(sorted(&path), quick_games()[..6]);
}

#[test]
fn a_file_cut_off_in_its_header_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    self_play(1).run(&path, 0..1, |_, _| {}).unwrap();
    let whole = std::fs::read(&path).unwrap();
    std::fs::write(&path, &whole[..20]).unwrap();
    assert!(format!("{:#}", read_games(&path).unwrap_err()).contains("cut off"));
    self_play(1).run(&path, 0..1, |_, _| {}).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), whole);
}

#[test]
fn a_length_that_overruns_the_file_does_not_pass_for_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    self_play(1).run(&path, 0..4, |_, _| {}).unwrap();
    let mut damaged = std::fs::read(&path).unwrap();
    damaged[29] = 3;
    std::fs::write(&path, &damaged).unwrap();
    let error = self_play(1).run(&path, 0..6, |_, _| {}).unwrap_err();
    assert!(format!("{error:#}").contains("game 1 at byte 28 is damaged"), "{error:#}");
    assert_eq!(std::fs::read(&path).unwrap(), damaged);
}

#[test]
fn another_recipe_or_a_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (games, notes) = (folder.path().join("games"), folder.path().join("notes"));
    self_play(1).run(&games, 0..1, |_, _| {}).unwrap();
    std::fs::write(&notes, "my notes").unwrap();
    for (path, cause) in [(games, "played with seed 1"), (notes, "not a file of")] {
        let before = std::fs::read(&path).unwrap();
        let error = self_play(2).run(&path, 0..2, |_, _| {}).unwrap_err();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[test]
fn games_of_format_1_read_back_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/games-v1.bin");
    let games = read_games(path.as_ref()).unwrap();
    let bytes: Vec<_> = games.iter().flat_map(PlayedGame::encode).collect();
    assert_eq!(games.len(), 3);
    assert_eq!(std::fs::read(path).unwrap()[28..], bytes);
}

#[test]
fn fitted_tables_beat_the_rules_of_thumb_on_other_games() {
    let trainer = Trainer::new(quick_games().to_vec(), 0).unwrap();
    let mut learner = TableLearner::default();
    (0..40).for_each(|pass| _ = trainer.teach(&mut learner, pass, 40, || {}));
    let (fitted, prior) =
        (trainer.validate(&learner.weights()), trainer.validate(&prior_weights()));
    assert!(
        fitted.score() < prior.score() && fitted.moves() < prior.moves(),
        "{fitted:?} {prior:?}"
    );
}
