//! What a person does at a board: playing a game, walking through one, and reviewing it. It does no I/O.

mod annotation;
mod commentary;
mod draw_rate;
mod editor;
mod growth;
mod notebook;
mod players;
mod puzzles;
mod question;
mod refusal;
mod review;
mod saving;
mod session;
mod solving;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use annotation::annotate;
pub(crate) use commentary::{act_name, advice};
pub(crate) use draw_rate::draw_rate;
pub(crate) use editor::Editor;
pub(crate) use growth::Growth;
pub(crate) use notebook::{Notebook, Walk};
pub(crate) use players::{Opponent, Players, computer_name};
pub(crate) use puzzles::{Puzzle, built_in_puzzles, find_puzzles};
pub(crate) use question::Question;
pub(crate) use refusal::Refusal;
pub(crate) use review::{Assessment, Fault, Mark, Shelf, review, review_with};
pub(crate) use session::Session;
pub(crate) use solving::{best_defence, find_win};
pub(crate) use threats::threats;
