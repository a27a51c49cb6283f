//! Opening lists: one opening a line, Black's move first.

use anyhow::{Context, Result, bail, ensure};

use super::Notation;
use super::scan::{Item, Written, scan};
use super::text::numbered_lines;
use crate::game::{Game, GameError, Point, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningForm {
    /// Gomocup's `0,0, 1,-1`, counted from the centre.
    Offsets,
    /// `h8i7`. An opening with a column past `z` is written as offsets.
    Letters,
}

/// Reads openings in either form, skipping blank lines and `#` comments. There must be at least
/// one, and each must leave a game that goes on under `rule`. Errors name the line.
pub(crate) fn read_openings(text: &str, size: Size, rule: Rule) -> Result<Vec<Vec<Point>>> {
    let mut openings = Vec::new();
    for (number, line) in numbered_lines(text) {
        // Unlike in a game, `#0,0` is a comment here: that is how an opening is set aside.
        let line = line.split('#').next().unwrap_or_default();
        let moves = read_opening(line, size, rule).with_context(|| format!("line {number}"))?;
        if !moves.is_empty() {
            openings.push(moves);
        }
    }
    ensure!(!openings.is_empty(), "it holds no openings");
    Ok(openings)
}

fn read_opening(line: &str, size: Size, rule: Rule) -> Result<Vec<Point>> {
    let mut game = Game::new(size, rule);
    for (number, item) in (1..).zip(scan(line)) {
        let Item::Move(Some(written)) = item? else { bail!("move {number} is not a point") };
        let shown = match written {
            Written::Numbers(dx, dy) => format!("offset {dx},{dy}"),
            _ => written.to_string(),
        };
        match written.point(size.centre()).map(|point| game.play(point)) {
            Ok(Ok(())) => {}
            Ok(Err(GameError::Taken(_))) => bail!("move {number} ({shown}) is already taken"),
            _ => bail!("move {number} ({shown}) is off the {size} board"),
        }
        ensure!(game.outcome().is_none(), "move {number} ({shown}) ends the game under {rule}");
    }
    Ok(game.moves().to_vec())
}

pub(crate) fn write_openings(
    openings: &[Vec<Point>],
    notation: Notation,
    form: OpeningForm,
) -> String {
    let centre = notation.size.centre();
    let offset = |point: &Point| {
        let from_centre = |at: u8, centre: u8| i16::from(at) - i16::from(centre);
        format!("{},{}", from_centre(point.x, centre.x), from_centre(point.y, centre.y))
    };
    let line = |moves: &Vec<Point>| {
        let list = notation.list(moves);
        // Numbers would be read as offsets.
        if form == OpeningForm::Letters && !list.contains(',') {
            list + "\n"
        } else {
            moves.iter().map(offset).collect::<Vec<_>>().join(", ") + "\n"
        }
    };
    openings.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::points;
    use crate::record::Rows;

    fn read(text: &str) -> Result<Vec<Vec<Point>>> {
        read_openings(text, Size::default(), Rule::Freestyle)
    }

    #[test]
    fn both_forms_are_read_and_written() {
        let openings = [points("7,7 8,6 0,14")];
        for (form, text) in
            [(OpeningForm::Offsets, "0,0, 1,-1, -7,7\n"), (OpeningForm::Letters, "h8i7a15\n")]
        {
            assert_eq!(write_openings(&openings, Rows::Top.on(Size::default()), form), text);
            assert_eq!(read(&format!("#Ours\n#0,0\n\n{}", text.to_uppercase())).unwrap(), openings);
        }
    }

    #[test]
    fn a_bad_opening_gets_its_line_and_cause() {
        for (text, message) in [
            ("0,0\n\n0,0, 8,0", "line 3: move 2 (offset 8,0) is off the 15x15 board"),
            ("-8,0", "line 1: move 1 (offset -8,0) is off the 15x15 board"),
            ("h8h8", "line 1: move 2 (h8) is already taken"),
            ("a1a2b1b2c1c2d1d2e1", "line 1: move 9 (e1) ends the game under freestyle"),
            ("0,0, 1", "line 1: expected a point such as 7,7 or h8, found \"1\""),
            ("# none", "it holds no openings"),
        ] {
            assert_eq!(format!("{:#}", read(text).unwrap_err()), message);
        }
    }
}
