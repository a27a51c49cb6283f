//! Games and openings as text: move notation, PSQ, REC, SGF, opening lists and diagrams.

mod diagram;
mod draft;
mod encoding;
mod escape;
#[cfg(feature = "tools")]
mod files;
mod format;
mod model;
mod notation;
mod openings;
mod psq;
mod read;
mod replay;
mod sgf;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use diagram::{text_diagram, verdict};
pub(crate) use encoding::decode;
pub(crate) use escape::{escape_markup, one_line};
#[cfg(feature = "tools")]
pub(crate) use files::{load_record, read_limited, read_text, write_file};
pub(crate) use format::Format;
pub(crate) use model::{Finish, Move, Record, Setup};
pub(crate) use notation::{point_name, read_moves, write_moves};
pub(crate) use openings::{OpeningForm, read_openings, write_openings};
pub(crate) use psq::write_psq;
pub(crate) use read::{ReadOptions, Reading, read_record};
pub(crate) use sgf::write_sgf;
pub(crate) use svg::svg_diagram;
