//! Lines of text to typed commands.

use super::info::Info;
use super::stones::Owner;
use crate::game::{Point, Size};

const MOST_POINTS: usize = (Size::MAX_SIDE as usize).pow(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Takeback(Point),
    Play(Point),
    /// The cause, where the value is bad.
    Info(Result<Info, String>),
    About,
    End,
    Swap2Board(Vec<Point>),
    Yixin(Yixin),
    Unknown(String),
    /// A known command that cannot be read, and the cause.
    Bad(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Yixin {
    Board(Vec<(Point, Owner)>),
    Stop,
    NBest(usize),
    ShowForbid,
    Block(Vec<Point>),
    BlockUndo(Vec<Point>),
    BlockReset,
    HashClear,
    ShowInfo,
    /// Yixin-Board asks after every move what the engine's database holds. Quinta has none.
    QueryDatabase,
    Unknown(String),
}

impl Command {
    pub(super) fn starts_search(&self) -> bool {
        use Command::{Begin, Board, Swap2Board, Turn};
        matches!(self, Begin | Turn(_) | Board(_) | Swap2Board(_) | Self::Yixin(Yixin::NBest(_)))
    }
}

/// Takes one line at a time, since some commands span many.
#[derive(Default)]
pub(super) struct Parser {
    list: Option<List>,
}

/// A command whose items run until `DONE`.
struct List {
    name: String,
    /// Or the first fault: the rest is still read, so that the list gets one error.
    items: Result<Vec<(Point, Owner)>, String>,
}

impl Parser {
    /// The command that `line` completes.
    pub(super) fn line(&mut self, line: &str) -> Option<Command> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = split_word(line);
        let name = word.to_ascii_uppercase();
        match name.as_str() {
            "" => None,
            "END" => Some(Command::End),
            "INFO" => Info::read(rest).transpose().map(Command::Info),
            _ if self.list.is_some() => self.items(line),
            "BOARD"
            | "SWAP2BOARD"
            | "YXBOARD"
            | "YXBLOCK"
            | "YXBLOCKUNDO"
            | "YXQUERYDATABASEALLT" => {
                self.list = Some(List { name, items: Ok(Vec::new()) });
                self.items(rest)
            }
            _ => {
                Some(one_line(&name, rest).unwrap_or_else(|e| Command::Bad(format!("{name}: {e}"))))
            }
        }
    }

    /// The command that a line which could not be read completes.
    pub(super) fn bad_line(&mut self, cause: String) -> Option<Command> {
        let Some(list) = &mut self.list else { return Some(Command::Bad(cause)) };
        if list.items.is_ok() {
            list.items = Err(cause);
        }
        None
    }

    pub(super) fn end_of_input(self) -> Option<Command> {
        self.list.map(|list| Command::Bad(format!("{}: the input ended before DONE", list.name)))
    }

    fn items(&mut self, text: &str) -> Option<Command> {
        let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        for word in tight.split_whitespace() {
            if word.eq_ignore_ascii_case("DONE") {
                return self.list.take().map(List::into_command);
            }
            if let Err(cause) = self.list.as_mut()?.push(word) {
                self.bad_line(cause);
            }
        }
        None
    }
}

impl List {
    fn push(&mut self, word: &str) -> Result<(), String> {
        let Ok(items) = &mut self.items else { return Ok(()) };
        if items.len() == MOST_POINTS {
            return Err("more points than any board has".to_owned());
        }
        let has_owners = matches!(self.name.as_str(), "BOARD" | "YXBOARD");
        items.push(if has_owners { stone(word)? } else { (point(word)?, Owner::Engine) });
        Ok(())
    }

    fn into_command(self) -> Command {
        let points =
            |items: Vec<(Point, Owner)>| items.into_iter().map(|(point, _)| point).collect();
        match (self.name.as_str(), self.items) {
            (name, Err(cause)) => Command::Bad(format!("{name}: {cause}")),
            ("BOARD", Ok(items)) => Command::Board(items),
            ("YXBOARD", Ok(items)) => Command::Yixin(Yixin::Board(items)),
            ("YXBLOCK", Ok(items)) => Command::Yixin(Yixin::Block(points(items))),
            ("YXBLOCKUNDO", Ok(items)) => Command::Yixin(Yixin::BlockUndo(points(items))),
            ("SWAP2BOARD", Ok(items)) => Command::Swap2Board(points(items)),
            (_, Ok(_)) => Command::Yixin(Yixin::QueryDatabase),
        }
    }
}

fn one_line(name: &str, rest: &str) -> Result<Command, String> {
    Ok(match name {
        "START" | "RECTSTART" => Command::Start(size(rest)?),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "TURN" => Command::Turn(point(rest)?),
        "TAKEBACK" => Command::Takeback(point(rest)?),
        "PLAY" => Command::Play(point(rest)?),
        "ABOUT" => Command::About,
        "YXSTOP" => Command::Yixin(Yixin::Stop),
        "YXNBEST" => match rest.parse() {
            Ok(count @ 1..) => Command::Yixin(Yixin::NBest(count)),
            _ => return Err(format!("{rest:?} is not a number of moves, from 1")),
        },
        "YXSEARCHDEFEND" => Command::Yixin(Yixin::NBest(MOST_POINTS)),
        "YXSHOWFORBID" => Command::Yixin(Yixin::ShowForbid),
        "YXBLOCKRESET" => Command::Yixin(Yixin::BlockReset),
        "YXHASHCLEAR" => Command::Yixin(Yixin::HashClear),
        "YXSHOWINFO" => Command::Yixin(Yixin::ShowInfo),
        _ if name.starts_with("YX") => Command::Yixin(Yixin::Unknown(name.to_owned())),
        _ => Command::Unknown(name.to_owned()),
    })
}

/// The first word, and the rest without the space before it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// One side or two, set apart by a comma or a space.
fn size(text: &str) -> Result<Size, String> {
    let sides: Vec<_> = text.split([',', ' ', '\t']).filter(|side| !side.is_empty()).collect();
    sides.join("x").parse().map_err(|error| format!("{error}"))
}

fn point(text: &str) -> Result<Point, String> {
    text.parse().map_err(|error| format!("{error}"))
}

fn stone(text: &str) -> Result<(Point, Owner), String> {
    let bad = || format!("{text:?} is not x,y,field with a field of 1, 2 or 3");
    let (point, owner) = match text.rsplit_once(',').ok_or_else(bad)? {
        (point, "1") => (point, Owner::Engine),
        (point, "2") => (point, Owner::Opponent),
        (point, "3") => (point, Owner::Nobody),
        _ => return Err(bad()),
    };
    Ok((point.parse().map_err(|_| bad())?, owner))
}
