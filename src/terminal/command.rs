//! What a player can type.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::engine::Level;
use crate::game::{Act, Colour, OpeningRule, Point, Rule, Size};
use crate::record::{Notation, TypedMoves, one_line};
use crate::study::{Opponent, Walk};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TypedCommand {
    Hint,
    Help,
    Quit,
    /// With no name, a free one is chosen.
    Save(Option<PathBuf>),
    GameChange(GameChange),
}

/// A command that alters the game or who plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum GameChange {
    Act(Act),
    Undo,
    Walk(Walk),
    Comment(String),
    New,
    Load(PathBuf),
    Size(Size),
    Rule(Rule),
    OpeningRule(Option<OpeningRule>),
    Level(Level),
    Opponent(Opponent),
    Colour(Colour),
}

pub(super) const HELP: &str = "\
(j,k)  j,k  jk  j11  9,10   play a column and row; two numbers count from 0
hint                        suggest a move
undo                        take back your last move
new                         clear the board
save [FILE], load FILE      keep a game as .sgf, .lib or .psq, or go on with one
back, next [N], start, end  walk through the game; N chooses a variation
comment TEXT                add a line to the position's comment
level NAME                  easy, medium, hard, points, max, or 1 to 12
computer, friend            choose your opponent
black, white                choose your side
size N, size WxH            start on another board
rule NAME                   start under freestyle, standard, renju, caro or caro-exact
opening NAME                start under swap, swap2, pro, long-pro, rif, yamaguchi, soosyrv8,
                            taraguchi10 or none
swap, stay, add two,        answer when the opening rule asks
  offer ten, declare N
pass                        in Renju; two passes in a row draw
help, quit";

impl TypedCommand {
    pub(super) fn parse(line: &str, notation: Notation) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let text = one_line(rest);
        // Terminals quote the name of a file that is dropped on them.
        let rest = rest.trim().trim_matches(['"', '\'']);
        let change = match (word.to_ascii_lowercase().as_str(), rest) {
            ("hint", "") => return Ok(Self::Hint),
            ("help" | "?", "") => return Ok(Self::Help),
            ("quit" | "exit" | "q", "") => return Ok(Self::Quit),
            ("save", name) => return Ok(Self::Save((!name.is_empty()).then(|| file(name)))),
            ("undo", "") => GameChange::Undo,
            ("start", "") => GameChange::Walk(Walk::Start),
            ("back", "") => GameChange::Walk(Walk::Back),
            ("next", "") => GameChange::Walk(Walk::Next(0)),
            ("next", number) => {
                let index = number.parse().ok().and_then(|number: usize| number.checked_sub(1));
                GameChange::Walk(Walk::Next(index.context("Number the variation, as in: next 2")?))
            }
            ("end", "") => GameChange::Walk(Walk::End),
            ("comment", "") => bail!("Add the text, as in: comment Black is better"),
            ("comment", _) => GameChange::Comment(text),
            ("new", "" | "game") => GameChange::New,
            ("load", "") => bail!("Name the file, as in: load game.sgf"),
            ("load", name) => GameChange::Load(file(name)),
            ("size", size) => GameChange::Size(size.parse()?),
            ("rule", rule) => GameChange::Rule(rule.parse()?),
            ("opening", name) if name.eq_ignore_ascii_case("none") => GameChange::OpeningRule(None),
            ("opening", name) => GameChange::OpeningRule(Some(name.parse()?)),
            ("pass", "") => GameChange::Act(Act::Pass),
            ("swap", "") => GameChange::Act(Act::Swap),
            ("stay", "") => GameChange::Act(Act::Stay),
            ("add", count) if is_one_of(count, ["two", "2"]) => GameChange::Act(Act::AddTwo),
            ("offer", count) if is_one_of(count, ["ten", "10"]) => GameChange::Act(Act::OfferTen),
            ("offer" | "keep", point) if !point.is_empty() => {
                GameChange::Act(Act::Point(read_point(point, notation)?))
            }
            ("declare", count) => {
                let count = count.parse().ok().context("Give the number, as in: declare 3")?;
                GameChange::Act(Act::Declare(count))
            }
            ("level", level) => GameChange::Level(level.parse()?),
            ("computer", "") => GameChange::Opponent(Opponent::Computer),
            ("friend", "") => GameChange::Opponent(Opponent::Friend),
            ("black", "") => GameChange::Colour(Colour::Black),
            ("white", "") => GameChange::Colour(Colour::White),
            _ => GameChange::Act(Act::Point(read_point(line, notation)?)),
        };
        Ok(Self::GameChange(change))
    }
}

fn is_one_of(word: &str, spellings: [&str; 2]) -> bool {
    spellings.iter().any(|spelling| word.eq_ignore_ascii_case(spelling))
}

/// No shell has seen the name, so a leading `~` still has to become the home folder.
fn file(name: &str) -> PathBuf {
    match (Path::new(name).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}

fn read_point(line: &str, notation: Notation) -> Result<Point> {
    let is_separator = |c: char| c.is_whitespace() || ",()".contains(c);
    let parts: Vec<_> = line.split(is_separator).filter(|part| !part.is_empty()).collect();
    // A lone point is not ambiguous, so it may be spelled more loosely than one in a list.
    let spelled = match parts[..] {
        [column, row] if column.parse::<u8>().is_ok() => format!("{column},{row}"),
        [column, row] if column.len() == 1 => format!("{column}{row}"),
        _ => line.to_owned(),
    };
    let points = spelled.parse::<TypedMoves>().unwrap_or_default().points(notation)?;
    ensure!(points.len() <= 1, "Play one point at a time.");
    let shown: String = line.chars().take(24).collect();
    points.first().copied().with_context(|| {
        format!("{shown:?} is neither a point, such as (d,e) or 3,4, nor a command. Try help.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Rows;

    fn parse(line: &str) -> Result<TypedCommand> {
        TypedCommand::parse(line, Rows::Top.on(Size::default()))
    }

    #[test]
    fn every_spelling_of_a_point_is_read() {
        let spellings = "(j,k)|j,k|j k|jk|j11|JK|( J , K )|J11|j 11|j,11|9,10|9 10|(9, 10)| jk\r";
        for line in spellings.split('|') {
            let wanted = TypedCommand::GameChange(GameChange::Act(Act::Point(Point::new(9, 10))));
            assert_eq!(parse(line).unwrap(), wanted, "{line}");
        }
    }

    #[test]
    fn typos_are_not_moves() {
        for line in ["j", "jkl", "hnit", "j0", "9", "-1,3", "9,", "j k l", "h8 i9", "é", "undo 2"]
        {
            assert!(parse(line).is_err(), "{line}");
        }
    }

    #[test]
    fn a_file_name_keeps_its_case_and_spaces() {
        let saved = TypedCommand::Save(Some("My game.SGF".into()));
        assert_eq!(parse("SAVE 'My game.SGF'").unwrap(), saved);
    }
}
