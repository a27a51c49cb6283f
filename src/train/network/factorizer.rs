//! Which windows learn from each other.
//!
//! Most windows are rare. So each window's row is a sum of four terms: one shared by the windows
//! that offer the viewer the same room and stones, one likewise for the opponent, one shared by
//! those that are alike next to the middle, and one of its own that is held towards 0.

use std::collections::HashMap;

use crate::eval::inputs::{Seen, all_windows};

pub(super) const SHARED_PER_WINDOW: usize = 3;

pub(super) struct Factorizer {
    /// By window. One without a stone has a row of zeros, so that the board's size does not matter.
    pub(super) has_stone: Vec<bool>,
    /// By window: its shared terms.
    pub(super) terms: Vec<[usize; SHARED_PER_WINDOW]>,
    pub(super) term_count: usize,
}

impl Default for Factorizer {
    fn default() -> Self {
        let mut numbers = HashMap::new();
        let (mut has_stone, mut terms) = (Vec::new(), Vec::new());
        for sides in all_windows() {
            has_stone.push(sides.iter().flatten().any(|&seen| seen != Seen::Empty));
            terms.push(std::array::from_fn(|kind| {
                let matters = |&(steps, &seen): &(usize, &Seen)| match kind {
                    0 => seen != Seen::Opposing,
                    1 => seen != Seen::Own,
                    _ => steps < 2,
                };
                let mut key = sides.each_ref().map(|side| {
                    let cells = side.iter().enumerate().take_while(matters);
                    cells.map(|(_, &seen)| seen as u8).collect::<Vec<_>>()
                });
                key.sort();
                let next = numbers.len();
                *numbers.entry((kind, key)).or_insert(next)
            }));
        }
        Self { has_stone, terms, term_count: numbers.len() }
    }
}
