//! The board's side of the teacher: a large network that runs on a GPU, in the program in
//! `teacher/`. `docs/teacher.md` tells how they work together.
//!
//! Threats give a position's `verdict` where they can. Where they cannot, the teacher is asked for
//! its opinion, over the `wire`. A `tree` searches with those opinions, a `player` plays games by
//! it, and `self_play` keeps thousands of players going. `lessons` are what the teacher learns from.

mod lessons;
mod player;
mod self_play;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;
mod wire;

pub(crate) use lessons::send_lessons;
pub(crate) use self_play::TeacherPlay;
