//! The public face of study. It must work for good, so its types are opaque and wrap the inner ones.

mod analysis;
mod book;
mod error;
mod record;
mod review;
mod solver;

pub use analysis::{Analysis, Line, Stop};
pub use book::{Book, BookMove};
pub use error::FileError;
pub use record::{Format, Record};
pub use review::{Mark, ReviewedMove};
pub use solver::{Solution, solve};
