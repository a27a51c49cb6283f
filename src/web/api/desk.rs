//! A desk holds what one tab studies: a record with its history, a review and a book.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{from_slice, json};

use super::analysis::Candidate;
use super::desk_view::DeskView;
use super::files::{self, Contents, Usual, Wording};
use super::link::Link;
use super::review::Review;
use super::snapshot::Snapshot;
use super::view::{Xy, moves, point};
use super::{Answer, Failure, Outcome, book, json, no_such_page};
use crate::book::Book;
use crate::game::{Colour, Point, Size, Symmetry};
use crate::record::{Grade, Notes, Record, Rows, Shape};
use crate::study::Editor;

/// One more pushes out the one that was used longest ago, which its tab then restores.
const MOST_DESKS: usize = 8;

/// With their ids, the last used first.
#[derive(Default)]
pub(super) struct Desks(VecDeque<(String, Desk)>);

pub(super) struct Desk {
    pub(super) editor: Editor,
    pub(super) review: Option<Review>,
    pub(super) book: Option<Book>,
    /// So that the page can tell when the points of a review under way no longer fit.
    pub(super) times_turned: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    /// A line with no players.
    Line(Link),
    /// A game, with the computer's name.
    Game(Link),
    /// A stored study, and the line of it that was at hand.
    Stored(Snapshot, Link),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Look,
    Step(usize),
    Enter {
        ply: usize,
        index: usize,
    },
    /// `None` is a pass.
    Play(Option<Xy>),
    Follow {
        turns: Vec<Option<Xy>>,
        ply: usize,
    },
    /// The same, but it adds nothing.
    Visit {
        turns: Vec<Option<Xy>>,
        ply: usize,
    },
    Promote,
    Delete,
    Undo,
    Redo,
    Comment(String),
    /// A sign such as `!?`, or none.
    Grade(String),
    /// A shape's name, or `letter`. It takes the same mark away again.
    Mark(Xy, String),
    Stone(Xy, #[serde(with = "ColourName")] Colour),
    Mover(#[serde(with = "ColourName")] Colour),
    Rule(String),
    Turn,
    Mirror,
    Review(Option<Review>),
    /// Adds the record, and these lines of the position on the board.
    AddToBook(Vec<Candidate>),
    CloseBook,
}

#[derive(Deserialize)]
#[serde(remote = "Colour", rename_all = "lowercase")]
enum ColourName {
    Black,
    White,
}

impl Desks {
    pub(super) fn answer(&mut self, id: &str, route: &[&str], body: &[u8]) -> Outcome {
        let rows = |name| if name == "bottom" { Rows::Bottom } else { Rows::Top };
        match *route {
            ["open"] => json(DeskView::of(self.furnish(id, Desk::open(from_slice(body)?)?))?),
            ["read", edge, size, rule, game, name] => {
                let usual = Usual {
                    rows: rows(edge),
                    size: size.parse().unwrap_or_default(),
                    rule: rule.parse().unwrap_or_default(),
                };
                match files::read(name, body, &usual, game.parse().ok()).context(name.to_owned())? {
                    Contents::Collection(games) => json(json!({ "games": games })),
                    Contents::Game(mut record, warnings) => {
                        let is_rule_assumed = usual.assume_rule(&mut record, name);
                        let view = DeskView::of(self.furnish(id, Desk::of(*record)))?;
                        json(
                            json!({ "view": view, "warnings": warnings, "is_rule_assumed": is_rule_assumed }),
                        )
                    }
                }
            }
            _ => self.find(id)?.answer(route, body),
        }
    }

    /// The book stays from one record to the next.
    fn furnish(&mut self, id: &str, desk: Desk) -> &Desk {
        let book = self.take(id).and_then(|(_, old)| old.book);
        self.0.truncate(MOST_DESKS - 1);
        self.0.push_front((id.to_owned(), Desk { book, ..desk }));
        &self.0[0].1
    }

    fn find(&mut self, id: &str) -> Result<&mut Desk, Failure> {
        let found = self.take(id).ok_or(Failure::new(410, "The study is no longer open."))?;
        self.0.push_front(found);
        Ok(&mut self.0[0].1)
    }

    fn take(&mut self, id: &str) -> Option<(String, Desk)> {
        self.0.remove(self.0.iter().position(|(known, _)| known == id)?)
    }
}

impl Desk {
    pub(super) fn of(record: Record) -> Self {
        Self { editor: Editor::open(record), review: None, book: None, times_turned: 0 }
    }

    pub(super) fn of_link(link: &Link) -> Result<Self> {
        let (mut record, ply) = link.line()?;
        record.game()?;
        record.fit_procedure()?;
        let mut desk = Self::of(record);
        desk.editor.step_to(ply)?;
        Ok(desk)
    }

    fn open(source: Source) -> Result<Self> {
        match source {
            Source::Line(link) => Self::of_link(&link),
            Source::Game(link) => {
                let moment = link.read()?;
                let mut desk = Self::of(moment.whole.record());
                desk.editor.step_to(moment.ply)?;
                Ok(desk)
            }
            Source::Stored(snapshot, link) => snapshot.restore(&link),
        }
    }

    fn answer(&mut self, route: &[&str], body: &[u8]) -> Outcome {
        let rows = || from_slice(body).map(|Wording { rows }| rows);
        match *route {
            ["act"] => self.act(from_slice(body)?)?,
            ["read-book", name] => self.book = Some(Book::read(body).context(name.to_owned())?),
            ["write-book"] => {
                return Ok(Answer::File(
                    self.book.as_ref().context("No book is open.")?.to_file()?,
                ));
            }
            ["snapshot"] => return json(Snapshot::of(self)),
            ["offer"] => return json(files::offer(&self.editor, rows()?)),
            ["export", extension] => {
                return Ok(Answer::File(files::export(&self.editor, extension, rows()?)?));
            }
            _ => return Err(no_such_page()),
        }
        json(DeskView::of(self)?)
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let editor = &mut self.editor;
        let before = editor.record().header();
        let size = before.size;
        let mut turn = None;
        match action {
            Action::Look => {}
            Action::Step(ply) => editor.step_to(ply)?,
            Action::Enter { ply, index } => editor.enter(ply, index)?,
            Action::Play(at) => editor.play(at.map(point))?,
            Action::Follow { turns, ply } => editor.follow(&moves(turns), ply)?,
            Action::Visit { turns, ply } => editor.visit(&moves(turns), ply)?,
            Action::Promote => editor.promote()?,
            Action::Delete => editor.delete()?,
            Action::Undo => turn = editor.undo()?,
            Action::Redo => turn = editor.redo()?,
            Action::Comment(text) => editor.set_comment(text)?,
            Action::Grade(sign) => editor.annotate(|notes| notes.grade = Grade::of_sign(&sign))?,
            Action::Mark(at, kind) => {
                let at = on_board(at, size)?;
                editor.annotate(|notes| toggle_mark(notes, at, &kind))?;
            }
            Action::Stone(at, colour) => editor.set_up(Some((point(at), colour)), None)?,
            Action::Mover(colour) => editor.set_up(None, Some(colour))?,
            Action::Rule(name) => editor.set_rule(name.parse()?)?,
            Action::Turn => editor.turn(*turn.insert(Symmetry::QUARTER_TURN))?,
            Action::Mirror => editor.turn(*turn.insert(Symmetry::MIRROR))?,
            Action::Review(review) => self.review = review,
            Action::AddToBook(lines) => {
                book::add(self.book.get_or_insert_default(), editor, &lines)?
            }
            Action::CloseBook => self.book = None,
        }
        self.times_turned += u32::from(turn.is_some());
        let after = self.editor.record();
        match (&mut self.review, turn) {
            (Some(review), Some(symmetry)) => review.turn(symmetry, size),
            _ if after.setup != before.setup => self.review = None,
            _ => {}
        }
        Ok(())
    }
}

fn on_board(at: Xy, size: Size) -> Result<Point> {
    Some(point(at)).filter(|&at| size.contains(at)).context("That point is off the board.")
}

/// A letter is the first that the position does not have yet.
fn toggle_mark(notes: &mut Notes, at: Point, kind: &str) {
    let shapes = [Shape::Circle, Shape::Square, Shape::Triangle, Shape::Cross];
    match shapes.into_iter().find(|shape| shape.name() == kind) {
        Some(shape) if notes.marks.remove(at) != Some(shape) => notes.marks.set(at, shape),
        None if notes.labels.remove(at).is_none() => {
            let is_free = |letter: &String| notes.labels.iter().all(|(_, used)| used != letter);
            let letter = ('A'..='Z').chain('a'..='z').map(String::from).find(is_free);
            notes.labels.set(at, letter.unwrap_or("?".into()));
        }
        _ => {}
    }
}
