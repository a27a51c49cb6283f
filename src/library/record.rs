use super::FileError;
use super::error::{unreadable, unwritable};
use crate::game::{Colour, Game, Outcome};
use crate::record::{self, ReadOptions, Reading, Rows, read_collection, read_record};

/// What a [`Record`] can be written as. Only SGF holds all of one.
///
/// ```
/// # use quinta::{Format, Record};
/// let record = Record::read(b"7,7 8,8")?;
/// assert_eq!(record.write(Format::List)?, b"h8i9\n");
/// assert!(record.write(Format::Rec).is_err());
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's.
    Psq,
    /// Piskvork's older one, for 20x20.
    Rec,
    /// RenLib's library, for 15x15.
    Lib,
    /// RenLib's and Yixin-Board's position, for 15x15.
    Pos,
    /// Bare moves such as `h8i9`, with rows from the top.
    List,
}

/// A game as a file tells it, with its names, comments and variations.
///
/// ```
/// use quinta::{Colour, Format, Outcome, Record};
///
/// let record = Record::read(b"(;GM[4]SZ[15]PB[Quinta]RE[B+R];B[hh];W[ii]C[Too close.])")?;
/// assert_eq!((record.player(Colour::Black), record.player(Colour::White)), (Some("Quinta"), None));
/// assert_eq!(record.result(), Some(Outcome::Win(Colour::Black)));
/// assert!(record.warnings().is_empty());
/// assert!(record.write(Format::Psq)?.starts_with(b"Piskvorky 15x15"));
///
/// let bare = Record::from(&record.game());
/// assert_eq!((bare.game().moves().len(), bare.player(Colour::Black)), (2, None));
/// assert_eq!(Record::read_all(&bare.write(Format::Sgf)?.repeat(3))?.len(), 3);
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) inner: record::Record,
    warnings: Vec<String>,
}

impl Record {
    /// The first game of a file of up to 128 MB, in any format and encoding that `quinta show` reads.
    /// A list of moves counts rows from the top, on 15x15.
    pub fn read(file: &[u8]) -> Result<Self, FileError> {
        let Reading { record, warnings, .. } =
            read_record(file, ReadOptions::default()).map_err(unreadable)?;
        Ok(Self { inner: record, warnings })
    }

    /// Every game of such a file. One that is broken does not cost the others.
    pub fn read_all(file: &[u8]) -> Result<Vec<Result<Self, FileError>>, FileError> {
        let mut games = Vec::new();
        let of_file = read_collection(file, ReadOptions::default(), |entry| {
            games.push(entry.map(|(inner, warnings)| Self { inner, warnings }).map_err(unreadable));
            Ok(())
        });
        let of_file = of_file.map_err(unreadable)?;
        games.iter_mut().flatten().for_each(|game| game.warnings.extend(of_file.clone()));
        Ok(games)
    }

    /// Leaves out what `format` has no place for, and fails where the position would change. A
    /// list holds no size, so only one from 15x15 reads back as it was.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FileError> {
        let format = match format {
            Format::Sgf => record::Format::Sgf,
            Format::Psq => record::Format::Psq,
            Format::Rec => record::Format::Rec,
            Format::Lib => record::Format::Lib,
            Format::Pos => record::Format::Pos,
            Format::List => record::Format::List,
        };
        format.write(&self.inner, Rows::Top).map_err(unwritable)
    }

    /// The end of the main line, under the record's rule or else the one that fits its moves. Stones
    /// that were set up, or played before a pass, stand on the board but are not among its moves.
    pub fn game(&self) -> Game {
        self.inner.game().expect("it was checked when it was read")
    }

    /// The name of whoever had `colour`.
    pub fn player(&self, colour: Colour) -> Option<&str> {
        let name =
            if colour == Colour::Black { &self.inner.info.black } else { &self.inner.info.white };
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// As it is stated, or else as the board shows it. A side may have resigned.
    pub fn result(&self) -> Option<Outcome> {
        self.inner.result.or_else(|| self.game().outcome())
    }

    /// What was skipped or guessed in reading it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self { inner: game.into(), warnings: Vec::new() }
    }
}
