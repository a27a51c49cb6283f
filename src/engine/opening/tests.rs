use std::time::Duration;

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::*;
use crate::engine::{Level, Limits};
use crate::game::testing::{TestRng, points, rng};
use crate::game::{Outcome, Rule, Size};

fn start(opening_rule: OpeningRule) -> Contest {
    let rule = opening_rule.usual_rule().unwrap_or(Rule::Standard);
    Contest::new(Size::default(), rule, Some(opening_rule)).unwrap()
}

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new(level).with_seed(seed).with_threads(1)
}

fn take_turn(engine: &mut Engine, contest: &mut Contest, limits: Limits) -> Vec<Act> {
    let player = |contest: &Contest| contest.after_swaps(contest.decider());
    let (before, situation) = (player(contest), contest.game().situation().clone());
    let acts = engine.decide(contest, &Request::new(&situation, limits));
    assert!(!acts.is_empty());
    for &act in &acts {
        assert_eq!(player(contest), before, "{acts:?}");
        contest.act(act).unwrap_or_else(|breach| panic!("{breach} {acts:?} in {contest:?}"));
    }
    acts
}

fn act_at_random(contest: &mut Contest, rng: &mut TestRng) {
    let acts: Vec<_> = contest.allowed_points().map(Act::Point).chain(contest.options()).collect();
    contest.act(*acts.choose(rng).unwrap()).unwrap();
}

fn decision(rule: OpeningRule, stones: &str, choices: &[Act]) -> Vec<Act> {
    let mut contest = start(rule);
    let moves = points(stones).into_iter().map(Some);
    contest.replay(moves, &mut choices.iter().copied()).unwrap();
    take_turn(&mut engine(Level::Max, 1), &mut contest, Limits::default().nodes(20_000))
}

#[test]
fn every_level_takes_over_legally_at_any_step_even_with_no_time() {
    let mut rng = rng(3);
    let (quick, no_time) = (Limits::default().nodes(300), Limits::default().time(Duration::ZERO));
    let levels = || Level::NAMED.into_iter().chain([Level::Ladder1, Level::Ladder8]);
    for (rule, level) in OpeningRule::ALL.into_iter().flat_map(|it| levels().map(move |l| (it, l)))
    {
        let mut contest = start(rule);
        while contest.stage().is_some() {
            for limits in [quick, no_time] {
                take_turn(&mut engine(level, 1), &mut contest.clone(), limits);
            }
            act_at_random(&mut contest, &mut rng);
        }
    }
}

#[test]
fn it_takes_the_side_that_is_far_ahead() {
    use OpeningRule::{Soosyrv8, Swap, Taraguchi10};
    assert_eq!(decision(Swap, "7,7 0,0 8,7", &[]), [Act::Swap]);
    assert_eq!(decision(Swap, "0,0 7,7 14,14", &[])[0], Act::Stay);
    let far_fourth = "7,7 7,6 8,6 0,0";
    assert_eq!(decision(Soosyrv8, far_fourth, &[Act::Stay, Act::Declare(2)]), [Act::Stay]);
    assert_eq!(decision(Soosyrv8, "7,7 8,6 5,9 8,7", &[Act::Stay, Act::Declare(8)]), [Act::Swap]);
    assert_eq!(decision(Taraguchi10, "7,7 7,6 8,6 4,4", &[Act::Stay; 3]), [Act::OfferTen]);
}

#[test]
fn it_keeps_the_worst_offer() {
    let offers = points("6,8 14,0 8,7").into_iter().map(Act::Point);
    let choices = Vec::from_iter([Act::Declare(3), Act::Stay].into_iter().chain(offers));
    let kept = decision(OpeningRule::Yamaguchi, "7,7 7,6 8,6 9,5", &choices);
    assert_eq!(kept, [Act::Point(Point::new(14, 0))]);
}

#[test]
fn balancing_moves_follow_their_target() {
    let score = |start, count, target| {
        let start = crate::game::testing::game(Rule::Freestyle, start);
        let request = Request::new(start.situation(), Limits::default().nodes(20_000));
        let mut game = start.clone();
        let moves = engine(Level::Max, 1).balancing_moves(&request, count, target);
        moves.iter().for_each(|&point| game.play(point).unwrap());
        let check = Request::new(game.situation(), request.limits);
        let score = engine(Level::Max, 2).think(&check, &mut |_| {}).unwrap().best().score.0;
        if moves.len() == 2 { score } else { -score }
    };
    // Two short searches of one position can differ widely.
    let median = |count, target| {
        let starts = ["7,7 8,8", "7,7 7,8", "6,6 8,7", "4,4 5,5", "7,3 7,4"];
        let mut scores: Vec<_> =
            starts.par_iter().map(|start| score(start, count, target)).collect();
        scores.sort_unstable();
        scores[starts.len() / 2]
    };
    for count in [1, 2] {
        let scores @ [low, even, high] = [-250, 0, 250].map(|target| median(count, target));
        assert!(low < -120 && even.abs() < 120 && high > 120, "{scores:?} by {count} moves");
    }
}

#[test]
fn under_a_long_limit_all_candidates_are_judged_briefly_first() {
    let situation = crate::game::testing::game(Rule::Freestyle, "7,7").situation().clone();
    let request = Request::new(&situation, Limits::default().time(Duration::from_secs(3600)));
    let (mut engine, mut judged) = (engine(Level::Max, 1), 0);
    let (best, ..) =
        Trials::new(&mut engine, &request).cheapest(&[3, 2, 1, 4], 1, |_, cost, nodes| {
            judged += 1;
            assert!(judged > 4 || nodes < 100_000, "{nodes}");
            if judged == 7 {
                request.interrupt.stop();
            }
            (cost, ())
        });
    assert_eq!(best, 1);
}

/// The score of the player who opens. The `careless` one takes opening decisions at random.
fn play_out(rule: OpeningRule, seed: u64, careless: Option<Colour>) -> f64 {
    let (mut contest, mut rng) = (start(rule), rng(seed));
    let mut engines = [0, 1].map(|player| engine(Level::Max, 2 * seed + player));
    while contest.outcome().is_none() && contest.moves().count() < 200 {
        let player = contest.after_swaps(contest.decider());
        if careless == Some(player) && contest.stage().is_some() {
            act_at_random(&mut contest, &mut rng);
        } else {
            take_turn(&mut engines[player as usize], &mut contest, Limits::default().nodes(10_000));
        }
    }
    match contest.outcome() {
        Some(Outcome::Win(winner)) => f64::from(contest.after_swaps(winner) == Colour::Black),
        _ => 0.5,
    }
}

#[test]
#[ignore = "a long measurement"]
fn figures() {
    for rule in [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10] {
        let opener: f64 = (0..100).into_par_iter().map(|seed| play_out(rule, seed, None)).sum();
        let careful = (100..160).into_par_iter().map(|seed| match seed % 2 {
            0 => play_out(rule, seed, Some(Colour::White)),
            _ => 1.0 - play_out(rule, seed, Some(Colour::Black)),
        });
        let careful = careful.sum::<f64>() / 0.6;
        println!("{rule}: the opener scores {opener}%; against random decisions, {careful:.1}%");
        assert!((35.0..=65.0).contains(&opener) && careful >= 70.0);
    }
}

/// Up to symmetry there are 35 second moves. The other five are twins of the nearest.
#[test]
#[ignore = "a long measurement"]
fn black_wins_with_no_opening_rule() {
    let distinct = (0..8).flat_map(|x| (0..=x).map(move |y| Point::new(7 + x, 7 + y))).skip(1);
    let seconds = Vec::from_iter(distinct.chain(points("7,6 6,6 7,5 6,5 5,5")));
    let is_won = |&second: &Point| {
        let mut game = crate::game::Game::new(Size::default(), Rule::Freestyle);
        let mut engines = [1, 2].map(|seed| engine(Level::Max, seed));
        let limits = Limits::default().time(Duration::from_secs(1));
        while let Some(point) = match game.moves().len() {
            1 => Some(second),
            ply => engines[ply % 2].choose_move(&game, limits),
        } {
            game.play(point).unwrap();
        }
        println!("{second}: {:?} in {} moves", game.outcome(), game.moves().len());
        game.outcome() == Some(Outcome::Win(Colour::Black))
    };
    let lost: Vec<_> = seconds.par_iter().filter(|second| !is_won(second)).collect();
    assert_eq!((seconds.len(), lost), (40, Vec::new()));
}

#[test]
#[ignore = "a measurement of time"]
fn longest_decisions() {
    let mut rng = rng(5);
    for ms in [50, 300] {
        let (limits, mut times) = (Limits::default().time(Duration::from_millis(ms)), Vec::new());
        for (rule, level) in
            OpeningRule::ALL.into_iter().flat_map(|it| Level::NAMED.map(|l| (it, l)))
        {
            let mut contest = start(rule);
            while contest.stage().is_some() {
                let began = web_time::Instant::now();
                take_turn(&mut engine(level, ms), &mut contest.clone(), limits);
                times.push(began.elapsed());
                act_at_random(&mut contest, &mut rng);
            }
        }
        println!("at {ms} ms, the longest of {}: {:?}", times.len(), times.iter().max().unwrap());
    }
}
