//! What a person does at a board: playing a game, and reviewing one. It does no I/O.

mod players;
mod question;
mod refusal;
mod review;
mod saving;
mod session;
#[cfg(test)]
mod tests;

pub(crate) use players::{Opponent, Players, computer_name};
pub(crate) use question::Question;
pub(crate) use refusal::Refusal;
pub(crate) use review::{Assessment, Fault, Mark, review};
pub(crate) use session::Session;
