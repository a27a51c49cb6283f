//! The public puzzles. Nodes are the limit, so the results are the same on every machine.

use super::*;
use crate::game::testing::corpus_cases;

const FILES: [&str; 5] =
    ["lfz_renju_vcf", "lfz_renju_vct", "mintaka_renju_vcf", "quintet_renju", "gobang_freestyle"];

/// The name and position of each puzzle that is won by `means`.
pub(super) fn puzzles(means: Means) -> impl Iterator<Item = (String, Situation)> {
    let kind = if means == Means::Fours { "vcf" } else { "vct" };
    let cases = FILES.into_iter().flat_map(|file| corpus_cases(&format!("puzzles/{file}.txt")));
    cases.filter(move |case| case[6] == kind).map(|case| {
        let rule = Rule::from_code(case[2].parse().unwrap()).unwrap();
        let attacker = if case[5] == "black" { Black } else { White };
        (case[0].clone(), setup(case[1].parse().unwrap(), rule, &case[3], &case[4], attacker))
    })
}

/// Solves every `step`th puzzle, and checks each win whose proof is small enough against every
/// defence. Returns the shares that were won and that were checked.
pub(super) fn solve_and_check(means: Means, step: usize) -> (f64, f64) {
    let (mut all, mut won, mut checked) = (0, 0, 0);
    for (name, situation) in puzzles(means).step_by(step) {
        all += 1;
        let Solution::Win(line) = prove_win(&situation, means, &mut meter(None, Some(2_000_000)))
        else {
            println!("{name} is not won");
            continue;
        };
        won += 1;
        assert_ends_in_five(&situation, &line, situation.to_move);
        match Checker::new(&situation, means, 5_000_000).check_attack(&line) {
            Ok(()) => checked += 1,
            Err(Unconfirmed::TooLarge) => {}
            Err(refuted) => panic!("{name}: {refuted:?}"),
        }
    }
    println!("{means:?}: of {all} puzzles, {won} are won and {checked} checked");
    (f64::from(won) / f64::from(all), f64::from(checked) / f64::from(all))
}

#[test]
#[ignore = "reads the corpus"]
fn vcf_puzzles_are_won() {
    let (won, checked) = solve_and_check(Means::Fours, 1);
    assert!(won >= 0.99 && checked == won);
}

#[test]
#[ignore = "reads the corpus"]
fn a_sample_of_vct_puzzles_is_won() {
    let (won, checked) = solve_and_check(Means::Threats, 10);
    assert!(won >= 0.9 && checked >= 0.5);
}
