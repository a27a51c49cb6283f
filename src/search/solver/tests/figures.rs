//! The long runs behind the figures in `docs/analysis.md`. They print what they measure, and fail
//! only on a false claim.

use std::time::Instant;

use super::*;

fn time_puzzles(means: Means, limit: Duration) {
    let (mut all, mut times) = (0, Vec::new());
    for (name, situation) in corpus::puzzles(means) {
        all += 1;
        let start = Instant::now();
        match prove_win(&situation, means, &mut meter(Some(limit), None)) {
            Solution::Win(line) => {
                times.push(start.elapsed());
                assert_ends_in_five(&situation, &line, situation.to_move);
            }
            other => println!("{name}: {other:?}"),
        }
    }
    times.sort();
    let (won, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("{means:?}: {won} of {all} won; median {median:.1?}, longest {longest:.1?}");
}

#[test]
#[ignore = "a measurement on the corpus"]
fn vcf_puzzles_at_one_second() {
    time_puzzles(Means::Fours, Duration::from_secs(1));
}

#[test]
#[ignore = "a measurement on the corpus"]
fn vct_puzzles_at_ten_seconds() {
    time_puzzles(Means::Threats, Duration::from_secs(10));
}

#[test]
#[ignore = "a measurement on the corpus"]
fn vct_puzzles_against_every_defence() {
    corpus::solve_and_check(Means::Threats, 1);
}

#[test]
#[ignore = "a measurement"]
fn seeded_claims_against_every_defence() {
    seeded::check_claims(200, 8..=15);
}
