//! Lazy SMP's last step: threads that each searched the whole root choose one move.

use super::Report;

/// What the lowest score still counts for, in score units.
const LEAST_WEIGHT: i64 = 20;

/// The report whose move has the most votes. Each thread's vote grows with its depth and score. A
/// proof or a refutation outweighs all votes, and the `lead` wins a tie.
pub(super) fn elect(lead: Report, helpers: impl Iterator<Item = Report>) -> Report {
    let mut reports: Vec<_> = helpers.chain([lead]).collect();
    let searched = reports.iter().map(Report::best).filter(|best| best.depth > 0);
    let lowest = searched.map(|best| best.score).filter(|s| s.is_open()).min().unwrap_or_default();
    let weight = |report: &Report| {
        let score = report.best().score;
        let gain = if score.is_hopeless() { 0 } else { score.0 - lowest.0 };
        (i64::from(gain) + LEAST_WEIGHT) * i64::from(report.best().depth)
    };
    let rank = |report: &Report| {
        let (point, best) = (report.best_move(), report.best());
        let is_lost = reports.iter().any(|other| other.lost.contains(&point));
        let is_hopeless = reports.iter().any(|other| other.hopeless.contains(&point));
        let votes: i64 =
            reports.iter().filter(|other| other.best_move() == point).map(weight).sum();
        let loss = best.score.is_loss().then_some(best.score);
        (best.score.is_win().then_some(best.score), !is_lost, !is_hopeless, loss, votes, best.depth)
    };
    let winner = (0..reports.len()).max_by_key(|&n| rank(&reports[n])).expect("the lead votes");
    reports.swap_remove(winner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Score;
    use crate::game::Point;
    use crate::search::Line;

    /// A move is named by its column.
    fn ballot(column: u8, score: Score, depth: u32) -> Report {
        let point = Point::new(column, 0);
        let lines = vec![Line { moves: vec![point], score, depth }];
        Report { lines, ..Report::unsearched(point) }
    }

    fn winner(lead: Report, helpers: Vec<Report>) -> u8 {
        elect(lead, helpers.into_iter()).best_move().x
    }

    #[test]
    fn depth_score_and_agreement_each_win_the_vote() {
        let lead = || ballot(0, Score(50), 10);
        assert_eq!(winner(lead(), vec![ballot(1, Score(50), 10)]), 0);
        assert_eq!(winner(lead(), vec![ballot(1, Score(50), 11)]), 1);
        assert_eq!(winner(lead(), vec![ballot(1, Score(80), 9)]), 1);
        assert_eq!(winner(lead(), vec![ballot(1, Score(50), 8), ballot(1, Score(50), 8)]), 1);
        assert_eq!(winner(lead(), vec![ballot(1, Score(900), 0)]), 0);
    }

    #[test]
    fn a_proof_outweighs_the_votes() {
        let deep = || ballot(0, Score(900), 20);
        let wins = vec![ballot(1, Score::win_in(9), 3), ballot(2, Score::win_in(15), 8)];
        assert_eq!(winner(deep(), wins), 1);
        let refutation = Report { lost: vec![Point::new(0, 0)], ..ballot(1, Score(-300), 5) };
        assert_eq!(winner(deep(), vec![refutation]), 1);
    }

    #[test]
    fn a_refutation_counts_though_its_thread_was_stopped_before_it_had_another_move() {
        let deep = || ballot(0, Score(50), 14);
        let (stand_in, refuted) = (ballot(1, Score::DRAW, 0), vec![Point::new(0, 0)]);
        let proved = Report { lost: refuted.clone(), ..stand_in.clone() };
        for stopped in [proved, Report { hopeless: refuted, ..stand_in }] {
            assert_eq!(winner(deep(), vec![stopped.clone()]), 1);
            assert_eq!(winner(stopped, vec![deep()]), 1);
        }
    }

    #[test]
    fn an_unproved_win_outvotes_a_deeper_estimate() {
        let winning = ballot(0, -Score::loss_in(20).unproved(), 14);
        assert_eq!(winner(winning, vec![ballot(1, Score(400), 15), ballot(1, Score(450), 15)]), 0);
    }

    #[test]
    fn where_all_is_lost_the_longest_defence_is_chosen() {
        let lost = |column, plies, depth| Report {
            lost: vec![Point::new(0, 0), Point::new(1, 0)],
            ..ballot(column, Score::loss_in(plies), depth)
        };
        assert_eq!(winner(lost(0, 6, 12), vec![lost(1, 14, 9)]), 1);
    }
}
