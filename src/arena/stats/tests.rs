use rand::RngExt;

use super::*;
use crate::game::testing::{TestRng, rng};

fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

fn sprt(elo0: f64, elo1: f64) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
}

/// The half points of one pair, on an opening that gives one colour `bias` of the score.
fn random_pair(rng: &mut TestRng, elo: f64, bias: f64) -> usize {
    let draws = 0.1;
    let game = |score: f64| match rng.random::<f64>() {
        luck if luck < draws => 1,
        luck if luck < score + draws / 2.0 => 2,
        _ => 0,
    };
    [expected_score(elo) + bias, expected_score(elo) - bias].map(game).iter().sum()
}

/// The worked values are those that fastchess publishes.
#[test]
fn elo_and_its_interval_match_published_values() {
    for (counts, elo, margin) in [
        ([34.0, 54.0, 63.0, 64.0, 75.0], 55.58, 27.65),
        ([332.0, 433.0, 498.0, 333.0, 334.0], -8.64, 10.33),
        ([7895.0, 8757.0, 5685.0, 568.0, 9999.0], -21.04, 2.95),
    ] {
        let found = Pairs(counts).elo();
        assert_near(found.value.unwrap(), elo, 0.01);
        assert_near((found.high.unwrap() - found.low.unwrap()) / 2.0, margin, margin * 0.005);
    }
}

/// The worked values are those that fastchess publishes.
#[test]
fn the_likelihood_ratio_matches_published_values() {
    assert_near(sprt(0.5, 2.5).llr(Pairs([223.0, 9863.0, 21279.0, 10037.0, 246.0])), -3.07, 0.01);
    assert_near(sprt(0.0, 2.0).llr(Pairs([871.0, 26175.0, 55983.0, 26678.0, 821.0])), -4.98, 0.01);
    let state = SprtRun::new(sprt(0.0, 5.0)).state();
    assert_near(state.lower, -2.944, 0.001);
    assert_near(state.upper, 2.944, 0.001);
}

#[test]
fn a_sweep_has_only_a_lower_bound() {
    let sweep = Pairs([0.0, 0.0, 0.0, 0.0, 6.0]);
    let Estimate { value: None, low: Some(low), high: None } = sweep.elo() else { panic!() };
    // Six double wins have likelihood s^6, and 95% allows its logarithm to fall by 1.92.
    assert_near(expected_score(low).powi(6).ln(), -1.9207, 0.001);
    assert_near(sweep.reversed().elo().high.unwrap(), -low, 1e-6);
    assert_eq!(Pairs::default().elo(), Estimate::default());
}

#[test]
fn pairs_that_all_split_still_leave_doubt() {
    let elo = Pairs([0.0, 0.0, 6.0, 0.0, 0.0]).elo();
    assert_eq!(elo.value, Some(0.0));
    assert!(elo.low.unwrap() < -50.0 && elo.high.unwrap() > 50.0, "{elo:?}");
}

#[test]
fn a_lone_game_counts_as_one_game() {
    let mut pairs = Pairs::default();
    pairs.add_pair(4);
    pairs.add_lone_game(0);
    assert_near(pairs.score().unwrap(), 2.0 / 3.0, 1e-12);
}

#[test]
fn simulated_intervals_cover_the_truth_95_times_in_100() {
    let rng = &mut rng(1);
    for (count, elo, bias) in [(6, 200.0, 0.0), (50, 0.0, 0.3), (200, 100.0, 0.2)] {
        let covers = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..count).for_each(|_| pairs.add_pair(random_pair(rng, elo, bias)));
            let (low, high) = pairs.score_interval();
            (low..=high).contains(&expected_score(elo))
        };
        let covered = (0..2000).filter(covers).count() as f64 / 2000.0;
        assert_near(covered, 0.95, if count < 10 { 0.04 } else { 0.015 });
    }
}

#[test]
fn simulated_tests_err_5_times_in_100() {
    let rng = &mut rng(2);
    for (elo, wrong) in [(0.0, Verdict::H1), (30.0, Verdict::H0)] {
        let errs = |_: &u32| {
            let mut run = SprtRun::new(sprt(0.0, 30.0));
            while run.decided_after().is_none() {
                let pair = run.taken.count() as u32;
                run.add(pair, Some(random_pair(rng, elo, 0.2)));
            }
            run.state().verdict == Some(wrong)
        };
        assert_near((0..1000).filter(errs).count() as f64 / 1000.0, 0.05, 0.02);
    }
}

#[test]
fn a_test_stops_at_the_same_pair_in_any_order() {
    let rng = &mut rng(3);
    let results: Vec<_> = (0..400).map(|pair| (pair, random_pair(rng, 100.0, 0.0))).collect();
    let stop = |results: &mut dyn Iterator<Item = &(u32, usize)>| {
        let mut run = SprtRun::new(sprt(0.0, 30.0));
        results.for_each(|&(pair, half_points)| run.add(pair, Some(half_points)));
        (run.decided_after().unwrap(), run.state().llr)
    };
    assert_eq!(stop(&mut results.iter()), stop(&mut results.iter().rev()));
}

#[test]
fn ratings_recover_known_strengths() {
    let truth = [300.0, 100.0, 0.0];
    let pairing = |[first, second]: [usize; 2]| {
        let score = expected_score(truth[first] - truth[second]);
        ([first, second], Pairs([5000.0 * (1.0 - score), 0.0, 0.0, 0.0, 5000.0 * score]))
    };
    for (rating, elo) in ratings(3, &[[0, 1], [0, 2], [1, 2]].map(pairing)).iter().zip(truth) {
        assert_near(rating.value.unwrap(), elo, 0.5);
        assert!(rating.low.unwrap() < elo && elo < rating.high.unwrap(), "{rating:?}");
    }
}
