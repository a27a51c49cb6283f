//! Brute force on the referee's board, for tests of the fast code.

use super::{Point, Situation, Square};

/// Whether `point` wins for the side to move within `plies`, against every defence.
pub(crate) fn move_wins(situation: &mut Situation, point: Point, plies: usize) -> bool {
    let Situation { board, rule, to_move } = &*situation;
    if rule.winning_row(board, point, *to_move).is_some() {
        return true;
    }
    if plies < 3 || situation.ban(point).is_some() {
        return false;
    }
    situation.place(point);
    let wins = every_reply_loses(situation, plies - 2);
    situation.lift(point);
    wins
}

fn every_reply_loses(situation: &mut Situation, plies: usize) -> bool {
    if situation.board.is_full() || situation.five_points(situation.to_move).next().is_some() {
        return false;
    }
    // The answer to one reply mostly answers the next, so it is tried first.
    let mut answers: Vec<_> = situation.board.points_with(Square::Empty).collect();
    situation.legal_points().collect::<Vec<_>>().into_iter().all(|reply| {
        situation.place(reply);
        let found = answers.iter().position(|&p| p != reply && move_wins(situation, p, plies));
        situation.lift(reply);
        found.inspect(|&index| answers[..=index].rotate_right(1)).is_some()
    })
}
