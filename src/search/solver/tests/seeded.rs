//! The solver against plain code, on seeded positions under every rule.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::*;
use crate::game::testing::{huddle, rng};
use crate::game::{Size, Square, oracle};
use crate::position::Neighbourhood;

/// Positions in which neither side has a five to make, nor the mover an open four.
fn positions(rule: Rule, sides: RangeInclusive<u8>) -> impl Iterator<Item = Situation> {
    let mut rng = rng(u64::from(rule.code()));
    let draw = move || {
        let [width, height] = [(); 2].map(|()| rng.random_range(sides.clone()));
        let spread = rng.random_range(5..=9).min(width).min(height);
        let stones = rng.random_range(8..=usize::from(spread).pow(2) * 2 / 3);
        huddle(&mut rng, Size::new(width, height).unwrap(), rule, stones, spread)
            .situation()
            .clone()
    };
    std::iter::repeat_with(draw).filter(|situation| {
        let position = Position::new(situation, Neighbourhood::WIDE);
        let (own, opposing) = (position.own_threats(), position.opposing_threats());
        !own.has(Threat::Five) && !own.has(Threat::OpenFour) && !opposing.has(Threat::Five)
    })
}

/// Whether the side to move wins by fours alone, by the referee and nothing else.
fn wins_by_fours(situation: &mut Situation, failed: &mut Vec<Situation>) -> bool {
    let attacker = situation.to_move;
    if situation.five_points(attacker).next().is_some() {
        return true;
    }
    if failed.contains(situation) {
        return false;
    }
    let wins = situation.legal_points().collect::<Vec<_>>().into_iter().any(|four| {
        situation.place(four);
        let has_five = |situation: &Situation, side| situation.five_points(side).next().is_some();
        let is_forcing = has_five(situation, attacker) && !has_five(situation, !attacker);
        let wins = is_forcing
            && situation.legal_points().collect::<Vec<_>>().into_iter().all(|reply| {
                situation.place(reply);
                let wins = wins_by_fours(situation, failed);
                situation.lift(reply);
                wins
            });
        situation.lift(four);
        wins
    });
    failed.extend((!wins).then(|| situation.clone()));
    wins
}

#[test]
fn the_search_by_fours_misses_no_win_and_invents_none() {
    for rule in Rule::ALL {
        let mut wins = 0;
        for mut situation in positions(rule, 7..=9).take(60) {
            let is_won = checked_win(&situation, Means::Fours).is_some();
            assert_eq!(is_won, wins_by_fours(&mut situation, &mut Vec::new()), "{situation:?}");
            wins += usize::from(is_won);
        }
        assert!((1..60).contains(&wins), "{rule}: {wins} wins");
    }
}

#[test]
fn no_win_within_five_plies_is_missed() {
    for rule in Rule::ALL {
        let mut exhausted = 0;
        for mut situation in positions(rule, 6..=6).take(15) {
            if checked_win(&situation, Means::Threats).is_none() {
                let points: Vec<_> = situation.board.points_with(Square::Empty).collect();
                let missed = points.into_iter().find(|&p| oracle::move_wins(&mut situation, p, 5));
                assert_eq!(missed, None, "{situation:?}");
                exhausted += 1;
            }
        }
        assert!(exhausted > 0);
    }
}

/// Checks `count` claims under each rule that need more than fours, and all others met on the way.
pub(super) fn check_claims(count: usize, sides: RangeInclusive<u8>) {
    for rule in Rule::ALL {
        let (mut by_fours, mut by_threats, mut losses, mut too_large) = (0, 0, 0, 0);
        let mut positions = positions(rule, sides.clone());
        while by_threats < count {
            let situation = positions.next().unwrap();
            let (mover, limit) = (situation.to_move, || meter(None, Some(10_000)));
            let mut checker = Checker::new(&situation, Means::Threats, 10_000_000);
            let (checked, tally) =
                if let Solution::Win(line) = prove_win(&situation, Means::Threats, &mut limit()) {
                    assert_ends_in_five(&situation, &line, mover);
                    let needs_threats =
                        prove_win(&situation, Means::Fours, &mut limit()) == Solution::None;
                    (
                        checker.check_attack(&line),
                        if needs_threats { &mut by_threats } else { &mut by_fours },
                    )
                } else if let Solution::Win(line) = prove_loss(&situation, &mut limit()) {
                    assert_ends_in_five(&situation, &line, !mover);
                    (checker.check_defences(&line), &mut losses)
                } else {
                    continue;
                };
            match checked {
                Ok(()) => *tally += 1,
                Err(Unconfirmed::TooLarge) => too_large += 1,
                Err(refuted) => panic!("{refuted:?} in {situation:?}"),
            }
        }
        println!(
            "{rule}: {by_fours} wins by fours, {by_threats} by threats and {losses} losses hold; \
             {too_large} too large to check"
        );
        assert!(too_large <= count / 4);
    }
}

#[test]
fn claims_hold_against_every_defence() {
    check_claims(12, 8..=10);
}
