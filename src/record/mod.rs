//! Games as files and text: a record and its tree, one module a format, notation and diagrams.

mod c5;
pub(crate) mod code_page;
mod diagram;
mod draft;
mod encoding;
mod escape;
#[cfg(not(target_family = "wasm"))]
mod files;
mod format;
mod link_fields;
mod links;
mod list;
mod model;
mod notation;
mod notes;
mod openings;
mod playok;
mod pos;
mod procedure;
mod psq;
mod read;
mod remarks;
mod renlib;
mod replay;
mod rif;
mod rule_names;
mod scan;
mod sgf;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod turning;
mod verdict;

pub(crate) use diagram::{describe, lettered_label, text_diagram};
pub(crate) use encoding::decode;
pub(crate) use escape::{escape_markup, one_line};
#[cfg(not(target_family = "wasm"))]
pub(crate) use files::{load_record, read_file, read_limited, read_text, write_file};
pub(crate) use format::Format;
pub(crate) use link_fields::{GAME_FIELDS, check_link_version};
pub(crate) use model::{Finish, GameInfo, Record, Setup};
pub(crate) use notation::{Notation, Rows, TypedMoves, read_moves, write_moves};
pub(crate) use notes::{Grade, Notes, Shape};
pub(crate) use openings::{OpeningForm, read_openings, write_openings};
pub(crate) use procedure::{Procedure, read_act, write_act};
pub(crate) use psq::write_psq;
pub(crate) use read::{ReadOptions, Reading, read_collection, read_record};
pub(crate) use sgf::write_sgf;
pub(crate) use svg::svg_diagram;
pub(crate) use text::MAX_FILE_BYTES;
pub(crate) use tree::{Move, NodeId, Step, Tree};
pub(crate) use verdict::verdict;
