use super::error::{unreadable, unwritable};
use super::{Analysis, FileError, Record};
use crate::book;
use crate::game::{Game, Point};

/// What is known of positions, whatever the move order or symmetry. Its file is the database of
/// Yixin and Rapfi.
///
/// ```
/// use quinta::{Book, Engine, Level, Limits, Record, Stop};
///
/// let (mut book, record) = (Book::new(), Record::read(b"h8 i9 j9")?);
/// book.add_record(&record);
/// assert_eq!(book.positions(), 4);
///
/// let (game, limits) = (record.game(), Limits::default().depth(4));
/// let analysis = Engine::new(Level::Max).analyse(&game, 1, limits, &Stop::new(), |_| {}).unwrap();
/// book.add_analysis(&analysis);
/// let moves = Book::read(&book.write()?)?.moves(&game);
/// assert_eq!(moves[0].point(), analysis.lines()[0].moves()[0]);
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book(book::Book);

impl Book {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// From a `.db` file of up to 1 GB, packed or not.
    pub fn read(file: &[u8]) -> Result<Self, FileError> {
        book::Book::read(file).map(Self).map_err(unreadable)
    }

    /// Its `.db` file.
    pub fn write(&self) -> Result<Vec<u8>, FileError> {
        self.0.to_file().map_err(unwritable)
    }

    /// How many it holds.
    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// Adds every position of every variation, with its comment and labels.
    pub fn add_record(&mut self, record: &Record) {
        self.0.add_record(&record.inner, false).expect("it was checked when it was read");
    }

    /// Keeps its lines where they are better founded than what is there, and backs their values up
    /// to earlier positions.
    pub fn add_analysis(&mut self, analysis: &Analysis) {
        let lines = Vec::from_iter(analysis.lines().iter().map(|line| line.found.clone()));
        self.0.learn(&analysis.game, &lines, true);
    }

    /// The moves of `game` that lead to a position of the book, the best first.
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let public = |known: book::BookMove| BookMove {
            point: known.point,
            win_rate: known
                .value
                .filter(|it| it.is_firm())
                .map(|it| it.score.win_rate(game.rule())),
            comment: self.0.comment(&known.key),
        };
        self.0.moves(game.situation()).into_iter().map(public).collect()
    }
}

/// A move that a [`Book`] knows.
///
/// ```
/// # use quinta::{Book, Game, Point, Record, Rule, Size};
/// let mut book = Book::new();
/// book.add_record(&Record::read(b"(;GM[4]SZ[15];B[hh]C[The centre.])")?);
/// let known = &book.moves(&Game::new(Size::default(), Rule::Freestyle))[0];
/// assert_eq!((known.point(), known.win_rate(), known.comment()), (Point::new(7, 7), None, "The centre."));
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookMove {
    point: Point,
    win_rate: Option<f64>,
    comment: String,
}

impl BookMove {
    /// Where it is played.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The result that the side which plays it can expect, from 0 to 1, if the book has its value.
    pub fn win_rate(&self) -> Option<f64> {
        self.win_rate
    }

    /// Of the position after it. It may be empty.
    pub fn comment(&self) -> &str {
        &self.comment
    }
}
