//! The weights, as one flat list.

use std::ops::Index;
use std::sync::LazyLock;

use super::features::{self, Stance};
use super::prior;
use crate::position::{Cell, Position};

/// Indexed by the functions of [`features`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights([i16; features::COUNT]);

impl Weights {
    pub(crate) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            let mut weights = Weights([0; _]);
            prior::fill(&mut weights.0);
            weights
        });
        &SHIPPED
    }

    /// How good each move looks in `position`, for attack plus defence.
    #[inline]
    pub(crate) fn appeal(&self, position: &Position, stance: Stance) -> impl Fn(Cell) -> i32 {
        let features = features::of_moves(position, stance);
        move |cell| features(cell).into_iter().map(|feature| self[feature]).map(i32::from).sum()
    }
}

impl Index<usize> for Weights {
    type Output = i16;

    fn index(&self, feature: usize) -> &i16 {
        &self.0[feature]
    }
}
