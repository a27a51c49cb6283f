//! Which rows of the network learn from each other.
//!
//! Most windows, combos and pairs of shapes are rare. So each one's row is a sum of terms that it
//! shares with similar ones, and a term of its own that is held towards 0.

use std::collections::HashMap;

use crate::eval::inputs::{Seen, all_windows};
use crate::eval::threat_net::sizes::{MATRICES, VIEWS};
use crate::position::{Combo, Shape};

/// For each row, the numbers of its shared terms. `None` for a row that stays 0: a cell with no
/// stone in its windows has no signals and no channels, so the board's size matters little.
pub(super) type Sharing = Vec<Option<Vec<usize>>>;

const SHAPES: usize = Shape::PAIRS.isqrt();

/// One term is for the windows that offer the viewer the same room and stones, one likewise for the
/// opponent, and one for those that are alike next to the middle.
pub(super) fn windows() -> Sharing {
    let mut numbers = HashMap::new();
    let mut term = |sides: &[Vec<Seen>; 2], kind: usize| {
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
    };
    let terms = |sides: [Vec<Seen>; 2]| {
        let has_stone = sides.iter().flatten().any(|&seen| seen != Seen::Empty);
        has_stone.then(|| (0..3).map(|kind| term(&sides, kind)).collect())
    };
    all_windows().map(terms).collect()
}

/// One term is for the two strongest shapes. A side with bans adds another for those.
pub(super) fn combos() -> Sharing {
    let terms = |has_bans: usize, &[first, second, ..]: &[Shape; 4]| {
        let term = |kind| kind * Shape::PAIRS + first as usize * SHAPES + second as usize;
        (first > Shape::OpenOne).then(|| (0..=has_bans).map(term).collect())
    };
    let of_side =
        |has_bans| Combo::shapes_by_code().iter().map(move |shapes| terms(has_bans, shapes));
    (0..2).flat_map(of_side).collect()
}

/// A line's matrix has a term for the mover's shape, one for the waiter's, and one for all lines.
/// The matrices for a cell's own channels have one in common.
pub(super) fn matrices() -> Sharing {
    let terms = |matrix: usize| match matrix {
        ..Shape::PAIRS => vec![matrix / SHAPES, SHAPES + matrix % SHAPES, 2 * SHAPES],
        _ => vec![2 * SHAPES + 1],
    };
    (0..MATRICES).map(terms).map(Some).collect()
}

pub(super) fn views() -> Sharing {
    vec![Some(vec![0]); VIEWS]
}

pub(super) fn none(rows: usize) -> Sharing {
    vec![Some(Vec::new()); rows]
}
