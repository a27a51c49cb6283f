//! A position in plain text.

use super::notation::letter;
use super::{Finish, Record};
use crate::game::{Board, Colour, Game, Outcome, Point, Size, Square};

/// Dots for empty points, `o` for Black and `x` for White. Each line ends in a line break.
///
/// Both axes carry letters, with `a` at the top left. A board with a side over 26 has the
/// protocol's numbers instead.
pub(crate) fn text_diagram(board: &Board) -> String {
    let size = board.size();
    let cell = if has_letters(size) { 1 } else { 2 };
    let line = |label: String, cells: Vec<String>| {
        let padded = [label].into_iter().chain(cells).map(|text| format!("{text:>cell$}"));
        padded.collect::<Vec<_>>().join(" ") + "\n"
    };
    let mut text = line(String::new(), (0..size.width()).map(|x| axis_label(size, x)).collect());
    for y in 0..size.height() {
        let marks = (0..size.width()).map(|x| mark(board.get(Point::new(x, y))).to_owned());
        text += &line(axis_label(size, y), marks.collect());
    }
    text
}

pub(super) fn has_letters(size: Size) -> bool {
    letter(size.width().max(size.height()) - 1).is_some()
}

pub(super) fn axis_label(size: Size, index: u8) -> String {
    letter(index).filter(|_| has_letters(size)).map_or(index.to_string(), String::from)
}

fn mark(square: Square) -> &'static str {
    match square {
        Square::Empty => ".",
        Square::Stone(Colour::Black) => "o",
        Square::Stone(Colour::White) => "x",
        Square::Dead => "#",
    }
}

/// How `game`, the end of `record`, stands: `Black wins`, `White wins on time`, `Black to move`.
pub(crate) fn verdict(record: &Record, game: &Game) -> String {
    if let Some(ban) = game.foul() {
        return format!("White wins by Black's {ban}");
    }
    let finish = if game.outcome().is_some() { Finish::Normal } else { record.finish };
    let (won_by, stopped_by) = match finish {
        Finish::Normal => ("", ""),
        Finish::Timeout => (" on time", "; stopped by a timeout"),
        Finish::Forfeit => (" by forfeit", "; stopped by an error"),
        Finish::Resignation => (" by resignation", "; stopped by a resignation"),
    };
    match game.outcome().or(record.result) {
        Some(Outcome::Win(winner)) => format!("{winner} wins{won_by}"),
        Some(Outcome::Draw) => "Draw".to_owned(),
        None => format!("{} to move{stopped_by}", game.to_move()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::points;

    fn diagram(size: &str, moves: &str) -> String {
        let game = Game::with_moves(size.parse().unwrap(), Rule::Freestyle, &points(moves));
        text_diagram(game.unwrap().board())
    }

    #[test]
    fn letters_run_along_both_axes() {
        let rows =
            ["  a b c d e f", "a . o . . . .", "b . . . . . .", "c . . . . . .", "d . . . . . ."];
        assert_eq!(diagram("6x5", "1,0 5,4"), rows.join("\n") + "\ne . . . . . x\n");
    }

    #[test]
    fn numbers_take_over_past_26() {
        assert!(diagram("26x5", "").lines().next().unwrap().ends_with("y z"));
        let wide = diagram("27x5", "26,0");
        let lines: Vec<_> = wide.lines().collect();
        assert!(lines[0].starts_with("    0  1") && lines[0].ends_with("25 26"));
        assert!(lines[1].starts_with(" 0  .  .") && lines[1].ends_with(" .  o"));
    }
}
