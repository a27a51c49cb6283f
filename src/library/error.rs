use std::fmt;

/// Why bytes could not be read or written. As text it names the place and the cause.
///
/// ```
/// use quinta::{FileError, Record};
///
/// let error = Record::read(b"h8 h8").unwrap_err();
/// assert!(matches!(error, FileError::Unreadable { .. }));
/// assert!(error.to_string().contains("already taken"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// They are damaged, over a limit, or in no known format.
    #[non_exhaustive]
    Unreadable {
        /// For a person to read.
        cause: String,
    },
    /// The format cannot hold what it was given.
    #[non_exhaustive]
    Unwritable {
        /// For a person to read.
        cause: String,
    },
}

pub(super) fn unreadable(error: anyhow::Error) -> FileError {
    FileError::Unreadable { cause: format!("{error:#}") }
}

pub(super) fn unwritable(error: anyhow::Error) -> FileError {
    FileError::Unwritable { cause: format!("{error:#}") }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unreadable { cause } | Self::Unwritable { cause }) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for FileError {}
