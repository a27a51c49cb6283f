//! Self-play, the fit of the tables, and resuming a training.

use std::sync::{Arc, LazyLock};

use super::games::{GameFile, MoveKind, PlayedGame};
use super::*;
use crate::eval::Weights;
use crate::game::{Game, Outcome, Rule};

/// Plays the games of each run into one file.
fn play(self_play: &SelfPlay, runs: &[std::ops::Range<u32>]) -> Vec<PlayedGame> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    runs.iter().for_each(|run| self_play.run(&path, run.clone(), |_, _| {}).unwrap());
    let mut games = GameFile::load(&path).unwrap().games;
    games.sort_by_key(|game| game.number);
    games
}

fn quick_self_play() -> SelfPlay {
    SelfPlay::new(1, 300, Some(Rule::Freestyle), Arc::new(prior_weights()))
}

pub(super) fn quick_games() -> &'static [PlayedGame] {
    static GAMES: LazyLock<Vec<PlayedGame>> =
        LazyLock::new(|| play(&quick_self_play(), &[0..60, 60..120]));
    &GAMES
}

/// Takes `learner` through the first `count` of `passes` over the quick games.
pub(super) fn train(learner: &mut dyn Learner, count: u32, passes: u32) {
    let trainer = Trainer::new(quick_games().to_vec(), 0).unwrap();
    let mut progress = Progress::default();
    for _ in 0..count {
        trainer.finish_pass(learner, &mut progress, passes, &mut |_, _| Ok(())).unwrap();
    }
}

#[test]
fn a_resumed_run_plays_the_games_of_a_whole_one() {
    assert_eq!(play(&quick_self_play(), &[2..4, 0..6]), quick_games()[..6]);
}

#[test]
fn mixed_games_cover_all_rules_and_openings_and_run_to_their_true_end() {
    let games = play(&SelfPlay::new(1, 256, None, Weights::shipped()), &[0..100, 100..200]);
    let count = |is_such: &dyn Fn(&PlayedGame) -> bool| games.iter().filter(|g| is_such(g)).count();
    assert!(Rule::ALL.into_iter().all(|rule| count(&|game| game.rule == rule) >= 4));
    assert!(count(&|game| game.size.width() == 20) >= 20);
    let off_centre = |game: &PlayedGame| game.turns[0].point.distance(game.size.centre());
    assert!(
        count(&|game| off_centre(game) <= 2) >= 70 && count(&|game| off_centre(game) >= 5) >= 30
    );
    assert!(count(&|game| game.turns.len() > 110) >= 1);
    for game in &games {
        assert_eq!(game.turns[2].kind, MoveKind::Opening);
        let moves: Vec<_> = game.turns.iter().map(|turn| turn.point).collect();
        let end = Game::with_moves(game.size, game.rule, &moves).unwrap();
        let end_at = end.situation();
        let is_dead = !end_at.has_room_for_five() || end_at.legal_points().next().is_none();
        assert_eq!(end.outcome().or(is_dead.then_some(Outcome::Draw)), Some(game.outcome));
    }
}

#[test]
fn fitted_tables_beat_the_rules_of_thumb_on_other_games() {
    let mut learner = TableLearner::default();
    train(&mut learner, 40, 40);
    // The six games that are held back are too few to tell.
    let others = play(&quick_self_play(), &[120..180, 180..240]);
    let [fitted, prior]: [Losses; 2] = [learner.weights(), prior_weights()]
        .map(|weights| others.iter().map(|game| trainer::losses_in(game, &weights)).sum());
    assert!(
        fitted.score() < prior.score() && fitted.moves() < prior.moves(),
        "{fitted:?} {prior:?}"
    );
}

#[test]
fn a_checkpoint_from_within_a_pass_leads_to_the_same_weights() {
    let learners: [fn() -> Box<dyn Learner>; 3] = [
        || Box::new(TableLearner::default()),
        || Box::new(NetworkLearner::new(prior_weights(), 0)),
        || Box::new(NetworkLearner::new(Weights::clone(&Weights::shipped()), 0)),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let plan = Plan { seed: 0, passes: 3, trains_tables: true, trains_network: true };
    for new_learner in learners {
        let (mut whole, mut progress) = (new_learner(), Progress::default());
        let trainer = Trainer::new(quick_games().to_vec(), 0).unwrap();
        let save = &mut |learner: &mut dyn Learner, progress: &Progress| {
            let (progress, optimiser) = (progress.clone(), learner.save());
            let is_due = (progress.passes.len(), progress.steps) == (1, 2);
            let checkpoint =
                Checkpoint { progress, optimiser, ..Checkpoint::new(plan, Vec::new()) };
            if is_due { checkpoint.save(&path) } else { Ok(()) }
        };
        (0..3).for_each(|_| _ = trainer.finish_pass(&mut *whole, &mut progress, 3, save).unwrap());

        let mut state = Checkpoint::load(&path, plan).unwrap().unwrap();
        let (mut resumed, ignore) =
            (new_learner(), &mut |_: &mut dyn Learner, _: &Progress| Ok(()));
        resumed.restore(state.optimiser).unwrap();
        for expected in &progress.passes[1..] {
            let pass = trainer.finish_pass(&mut *resumed, &mut state.progress, 3, ignore).unwrap();
            assert_eq!(pass.training, expected.training);
        }
        assert!(resumed.weights().to_file() == whole.weights().to_file());
    }
}

#[test]
fn tree_positions_are_legal_quiet_and_the_same_each_time() {
    let weights = Weights::shipped();
    let mut count = 0;
    for (game, rule) in quick_games().iter().zip(Rule::ALL.repeat(2)) {
        let game = &PlayedGame { rule, ..game.clone() };
        let positions = treestrap::tree_positions(game, 6, &weights);
        assert_eq!(positions, treestrap::tree_positions(game, 6, &weights));
        for position in &positions {
            let moves: Vec<_> = position.turns.iter().map(|turn| turn.point).collect();
            assert!(moves.len() > 8 && moves[5] == game.turns[5].point);
            assert_eq!(Game::with_moves(game.size, rule, &moves).unwrap().outcome(), None);
            let score = position.turns.last().unwrap().score;
            samples::Slice::whole(position).for_each_sample(
                |_| (),
                |(), sample| {
                    assert!((sample.target - score.training_target()).abs() < 1e-6);
                    assert_eq!(sample.best.is_some(), !score.is_hopeless());
                    count += 1;
                },
            );
        }
    }
    assert!(count >= 100, "{count}");
}

#[test]
fn treestrap_fits_a_new_network_to_other_trees() {
    let mut learner = NetworkLearner::new(prior_weights(), 0);
    let (first, (games, others)) = (learner.weights(), quick_games().split_at(100));
    let unseen = others.iter().flat_map(|game| treestrap::tree_positions(game, 8, &first));
    let unseen: Vec<_> = unseen.collect();
    let mut treestrap = TreeStrap::new(games, 200, 0).unwrap();
    while treestrap.next_round(&mut learner).is_some() {}
    let [before, after]: [Losses; 2] = [first, learner.weights()]
        .map(|weights| unseen.iter().map(|game| trainer::losses_in(game, &weights)).sum());
    assert!(
        after.score() < before.score() && after.moves() < before.moves(),
        "{before:?} {after:?}"
    );
}
