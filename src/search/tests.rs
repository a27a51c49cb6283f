//! The search against brute force, against itself turned, and across its ways of using threads.

use std::time::Instant;

use rand::RngExt;

use super::*;
use crate::eval::{Score, VectorPath, Weights};
use crate::game::testing::{game, huddle, rng, setup};
use crate::game::{Colour, Game, Outcome, Point, Rule, Situation, Size, Square, Symmetry, oracle};

struct Trial {
    depth: u32,
    mode: Mode,
    longest_win_seen: usize,
    noise: i32,
    threads: usize,
    thread_mode: ThreadMode,
    lines: usize,
}

const TRIAL: Trial = Trial {
    depth: 6,
    mode: Mode::Analysis,
    longest_win_seen: 61,
    noise: 0,
    threads: 1,
    thread_mode: ThreadMode::DivideRoot,
    lines: 1,
};

impl Trial {
    fn run(&self, situation: &Situation) -> Report {
        self.observe(situation, &mut |_| {})
    }

    fn observe(&self, situation: &Situation, observer: Observer) -> Report {
        let mut searcher = Searcher::default();
        searcher.thread_mode = self.thread_mode;
        searcher.prepare(1 << 20, self.threads);
        let weights = Weights::shipped();
        let task = Task {
            situation,
            tables: &weights.tables,
            network: weights.network.as_ref(),
            vector_path: VectorPath::fastest(),
            params: if self.mode.prunes() { &Params::DEFAULT } else { &Params::LEVELS },
            mode: self.mode,
            longest_win_seen: self.longest_win_seen,
            noise: self.noise,
            seed: 0,
            time_manager: TimeManager::new(Instant::now(), None, None),
            max_depth: Some(self.depth),
            max_nodes: None,
            interrupt: &Interrupt::default(),
            lines: self.lines,
            excluded: &[],
        };
        searcher.search(&task, observer)
    }
}

fn small_games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut rng = rng(seed);
    (0..count).map(move |n| {
        let stones = rng.random_range(10..22);
        huddle(&mut rng, Size::new(7, 7).unwrap(), Rule::ALL[n % 5], stones, 7)
    })
}

const PLAY: Trial = Trial { mode: Mode::Play, ..TRIAL };

/// Trials that differ in mode and in threads, in turn.
fn varied_trial(n: usize) -> Trial {
    let narrow = |mode| Trial { mode, longest_win_seen: 7, noise: 50, ..TRIAL };
    let (selective, fixed_breadth) = match n / 4 % 2 {
        0 => (TRIAL, narrow(Mode::FixedBreadthAnalysis(10))),
        _ => (PLAY, narrow(Mode::FixedBreadthPlay(10))),
    };
    match n % 4 {
        0 => selective,
        1 => fixed_breadth,
        2 => Trial { threads: 3, ..selective },
        _ => Trial { threads: 2, thread_mode: ThreadMode::WholeRoot, ..selective },
    }
}

#[test]
fn play_answers_a_four_at_once_and_analysis_searches_on() {
    let game = game(Rule::Freestyle, "3,7 4,7 0,0 5,7 14,0 6,7 0,14 7,7");
    let [play, analysis] = [PLAY, TRIAL].map(|trial| trial.run(game.situation()));
    assert_eq!([play.best_move(), analysis.best_move()], [Point::new(8, 7); 2]);
    assert_eq!(play.best().depth, 1);
    assert!(analysis.best().depth > 1);
}

#[test]
fn play_finds_every_short_win_that_brute_force_does() {
    let mut wins = 0;
    for game in small_games(5, 300) {
        let mut situation = game.situation().clone();
        let legal: Vec<_> = situation.legal_points().collect();
        if legal.iter().any(|&point| oracle::move_wins(&mut situation, point, 5)) {
            assert!(PLAY.run(&situation).best().score.is_win(), "{game:?}");
            wins += 1;
        }
    }
    assert!(wins >= 30, "only {wins} wins");
}

#[test]
fn claimed_wins_beat_every_defence() {
    let mut longest = 0;
    for (n, game) in small_games(1, 1200).enumerate() {
        let report = varied_trial(n).run(game.situation());
        let score = report.best().score;
        if let Some(plies) = score.plies_to_end().filter(|&plies| score.is_win() && plies <= 7) {
            let mut situation = game.situation().clone();
            assert!(oracle::move_wins(&mut situation, report.best_move(), plies), "{game:?}");
            longest += usize::from(plies == 7);
        }
    }
    assert!(longest >= 10, "only {longest} wins took 7 plies");
}

/// Too long for brute force, so each defence is answered by a new search.
#[test]
fn long_wins_stay_won_after_any_reply() {
    let mut checked = 0;
    for mut game in small_games(2, 400) {
        let report = TRIAL.run(game.situation());
        if report.best().score.is_win() && report.best().score < Score::win_in(7) {
            game.play(report.best_move()).unwrap();
            for reply in game.situation().legal_points().collect::<Vec<_>>() {
                game.play(reply).unwrap();
                let answer = Trial { depth: 14, ..TRIAL }.run(game.situation());
                assert!(game.outcome().is_none() && answer.best().score.is_win(), "{game:?}");
                game.undo();
            }
            checked += 1;
        }
    }
    assert!(checked >= 5, "only {checked} long wins");
}

#[test]
fn lines_are_legal_and_a_short_win_runs_through_the_five() {
    for (n, start) in small_games(3, 300).enumerate() {
        let report = Trial { lines: 3, ..varied_trial(n) }.run(start.situation());
        let firsts: std::collections::HashSet<_> =
            report.lines.iter().map(|l| l.moves[0]).collect();
        assert_eq!(firsts.len(), report.lines.len());
        for line in &report.lines {
            let mut game = start.clone();
            line.moves.iter().for_each(|&point| game.play(point).unwrap());
            assert_eq!(game.foul(), None);
            if line.score >= Score::win_in(5) {
                assert_eq!(
                    game.outcome(),
                    Some(Outcome::Win(start.to_move())),
                    "{start:?} {line:?}"
                );
            }
        }
    }
}

/// Ties in move order fall by cell, so only a search of every move gives the very same score.
#[test]
fn scores_are_the_same_under_the_eight_symmetries() {
    let every_move = Trial { depth: 2, mode: Mode::FixedBreadthAnalysis(99), ..TRIAL };
    let mut rng = rng(4);
    for n in 0..30 {
        // The network's tiles lie symmetrically only where they fill the board.
        let game = huddle(&mut rng, Size::new(8, 8).unwrap(), Rule::ALL[n % 5], 10 + n % 12, 7);
        // Of several wins by fours, the first found counts, not the shortest.
        let verdict = |situation: &Situation| {
            let score = every_move.run(situation).best().score;
            score.clamp(Score::loss_in(1024), Score::win_in(1024))
        };
        let expected = verdict(game.situation());
        for symmetry in Symmetry::all() {
            assert_eq!(verdict(&symmetry.situation(game.situation())), expected, "{game:?}");
        }
    }
}

#[test]
fn idle_fours_in_the_corners_hide_no_win() {
    let plain =
        setup(25, Rule::Freestyle, "11,12 12,12 14,13 14,14 12,15", "9,9 15,16", Colour::Black);
    let mut cluttered = plain.clone();
    for (colour, y) in [(Colour::Black, 0), (Colour::White, 24)] {
        for x in [0, 8, 16] {
            cluttered.board.set(Point::new(x, y), Square::Stone(!colour));
            let three = (1..=3).map(|n| Point::new(x + n, y));
            three.for_each(|point| cluttered.board.set(point, Square::Stone(colour)));
        }
    }
    let [plain, cluttered] = [plain, cluttered].map(|s| Trial { depth: 30, ..TRIAL }.run(&s));
    assert!(plain.best().score.is_win() && cluttered.best().score.is_win());
    assert!(cluttered.nodes < 2_000_000, "{} nodes against {}", cluttered.nodes, plain.nodes);
}

/// Whatever Black does, White wins by fours, of which the first is stray.
#[test]
fn a_win_that_starts_with_a_stray_four_is_foreseen() {
    let black = "12,19 13,18 14,15 15,15 16,15 17,15 14,17 14,16 14,19";
    let white = "8,19 12,15 11,16 11,14 13,15 18,15 15,16 14,14 14,18";
    let situation = setup(20, Rule::Freestyle, black, white, Colour::Black);
    let [analysed, played] =
        [TRIAL, PLAY].map(|trial| Trial { depth: 14, ..trial }.run(&situation).best().score);
    assert!(analysed.is_loss() && played.is_hopeless(), "{analysed} and {played}");
}

/// Each move looks best, but loses to a stray four that leaves no new four at once.
#[test]
fn analysis_does_not_advise_a_move_that_loses_to_a_stray_four() {
    let cases = [
        (
            Rule::Freestyle,
            "9,5 9,4 9,7 8,3 7,5 10,5 7,2 8,6 8,7 10,3 10,7 7,7 7,3 7,4 8,4 10,6 6,5 7,6 8,5 5,5 9,6",
            Point::new(6, 6),
        ),
        (
            Rule::Freestyle,
            "10,11 6,12 13,13 10,10 9,8 9,9 8,10 9,11 8,12 8,9 7,7 6,10 7,9 7,6 11,10 9,12 11,8 \
             8,7 8,6 6,11",
            Point::new(6, 9),
        ),
        (
            Rule::Standard,
            "1,14 4,14 3,12 5,10 5,11 7,9 3,11 4,11 4,12 2,12 2,10 1,9 7,10 3,10 6,12 7,12 4,9 3,7 \
             8,11 1,8 2,9 1,7 1,6 2,7 4,7 6,9 2,8 4,8 8,10 3,9 4,5 5,9 6,10",
            Point::new(5, 7),
        ),
    ];
    for (rule, moves, blunder) in cases {
        let report = Trial { depth: 18, ..TRIAL }.run(game(rule, moves).situation());
        assert_ne!(report.best_move(), blunder, "{moves}");
    }
}

#[test]
fn white_wins_renju_by_forcing_black_onto_a_banned_point() {
    let black = "2,7 7,5 7,6 8,8 9,9";
    let trap = |rule| {
        let report = TRIAL.run(&setup(15, rule, black, "3,7 4,7 5,7 0,0", Colour::White));
        (report.best_move().to_string(), report.best().score)
    };
    assert_eq!(trap(Rule::Renju), ("6,7".to_owned(), Score::win_in(3)));
    assert!(!trap(Rule::Freestyle).1.is_win());
}

#[test]
fn every_worker_of_a_divided_root_adds_nodes() {
    let game = game(Rule::Freestyle, "3,3 4,5 6,4 5,5 6,6 6,5");
    let alone = Trial { depth: 10, ..TRIAL }.run(game.situation());
    assert_eq!(Trial { depth: 10, ..TRIAL }.run(game.situation()).nodes, alone.nodes);
    let counts = (0..20).map(|_| Trial { depth: 10, threads: 4, ..TRIAL }.run(game.situation()));
    assert!(counts.into_iter().any(|together| together.nodes != alone.nodes));
}

#[test]
fn a_proved_result_outlasts_deeper_iterations() {
    let mut rng = rng(9);
    let mut proved = 0;
    for n in 0..150 {
        let game = huddle(&mut rng, Size::default(), Rule::Freestyle, 12, 7);
        let mut verdict = None;
        let trial = Trial { depth: 9, mode: [Mode::Analysis, Mode::Play][n % 2], ..TRIAL };
        trial.observe(game.situation(), &mut |report| {
            let score = report.best().score;
            let now = score.is_decisive().then_some(score.is_win());
            assert!(verdict.is_none() || verdict == now, "{score} in {game:?}");
            verdict = now;
        });
        proved += usize::from(verdict.is_some());
    }
    assert!(proved > 50, "{proved}");
}

#[test]
fn a_side_without_room_for_a_five_is_never_ahead() {
    let (mut rng, mut is_ever_behind) = (rng(14), false);
    for n in 0..20 {
        // A full board with no five, thinned for as long as Black, or both sides, have no room.
        let blocked = &Colour::BOTH[..1 + n % 2];
        let mut situation = Situation::new(Size::default(), Rule::ALL[n % 5]);
        let stone = |at: Point| Square::Stone(Colour::BOTH[usize::from(at.x / 2 + at.y) % 2]);
        Size::default().points().for_each(|point| situation.board.set(point, stone(point)));
        for point in Size::default().points().filter(|_| rng.random_bool(0.6)) {
            situation.board.set(point, Square::Empty);
            if blocked.iter().any(|&colour| situation.has_room(colour)) {
                situation.board.set(point, stone(point));
            }
        }
        for Line { score, .. } in (Trial { depth: 3, lines: 2, ..TRIAL }).run(&situation).lines {
            assert!(score == Score::DRAW || score < Score::DRAW && blocked.len() == 1, "{score}");
            is_ever_behind |= score < Score::DRAW;
        }
    }
    assert!(is_ever_behind);
}
