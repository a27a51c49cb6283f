//! How likely a game is to be drawn, which the win rate does not tell.

use crate::engine::Score;
use crate::game::{Rule, Situation, Size};

/// The chance of a draw between equal players, where the mover has `score`. It is known for 15x15
/// alone.
pub(crate) fn draw_rate(score: Score, Situation { board, rule, .. }: &Situation) -> Option<f64> {
    // As `scripts/calibrate-win-rate` prints them: the logit of an even game's chance on the empty
    // board, and the count of stones that adds 1 to that.
    let (base, pace) = match rule {
        Rule::Freestyle => (-0.3, 34.0),
        Rule::Standard => (-0.5, 44.0),
        Rule::Renju => (-1.7, 44.0),
        Rule::Caro => (0.5, 40.0),
        Rule::CaroExact => (0.4, 36.0),
    };
    let if_even = 1.0 / (1.0 + (-base - (board.stone_count() as f64 / pace).powi(2)).exp());
    // A draw is half a point, so it cannot be likelier than twice the worse side's win rate.
    let most = if score.is_decisive() { 0.0 } else { 2.0 * Score(-score.0.abs()).win_rate(*rule) };
    (board.size() == Size::default()).then_some(most * if_even)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_grow_with_the_stones_and_leave_no_result_a_negative_chance() {
        for rule in Rule::ALL {
            let (mut situation, mut before) = (Situation::new(Size::default(), rule), 0.0);
            for point in Size::default().points().take(100) {
                let even = draw_rate(Score::DRAW, &situation).unwrap();
                assert!(before < even && even <= 1.0, "{rule}: {before}, then {even}");
                for score in (-1500..1500).step_by(70).map(Score) {
                    let half = draw_rate(score, &situation).unwrap() / 2.0;
                    assert!(half <= score.win_rate(rule) && half <= (-score).win_rate(rule));
                }
                assert_eq!(draw_rate(Score::loss_in(4), &situation), Some(0.0));
                situation.place(point);
                before = even;
            }
            let large = Situation::new(Size::new(20, 20).unwrap(), rule);
            assert_eq!(draw_rate(Score::DRAW, &large), None);
        }
    }
}
