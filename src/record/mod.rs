//! Games and openings as text: move notation, PSQ, REC, SGF, opening lists and diagrams.

mod model;
mod notation;
mod openings;
mod psq;
mod sgf;
mod text;

pub(crate) use model::{Finish, Move, Record, Setup};
pub(crate) use notation::{point_name, read_moves, write_moves};
pub(crate) use openings::{OpeningForm, read_openings, write_openings};
pub(crate) use psq::write_psq;
pub(crate) use sgf::write_sgf;
pub(crate) use text::{MAX_FILE_BYTES, decode, escape_markup, one_line, read_text, write_file};
