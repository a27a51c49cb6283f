//! What a network sees: the flanks of each empty cell, and a few global features.

use std::sync::LazyLock;

use super::Score;
use super::layer::UNIT;
use crate::game::{Colour, Rule};
use crate::position::{Flanks, Position, Threat};

/// What a cell holds, for the side whose perspective it is.
#[cfg(feature = "tools")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen {
    Empty,
    Own,
    Opposing,
}

/// Up to four cells lie between a cell and the wall: 1 + 3 + 9 + 27 + 81 ways.
const SIDES: usize = 121;
/// A window is two sides in no order, since a line reads the same from either end.
pub(crate) const WINDOWS: usize = SIDES * (SIDES + 1) / 2;

/// The cells of a side, from the middle out to the wall. Its number is in bijective base 3.
#[cfg(feature = "tools")]
fn side(mut number: usize) -> Vec<Seen> {
    let mut cells = Vec::new();
    while let Some(rest) = number.checked_sub(1) {
        cells.push([Seen::Empty, Seen::Own, Seen::Opposing][rest % 3]);
        number = rest / 3;
    }
    cells
}

/// The two sides of each window, in the order that stored weights depend on.
#[cfg(feature = "tools")]
pub(crate) fn all_windows() -> impl Iterator<Item = [Vec<Seen>; 2]> {
    (0..SIDES).flat_map(|high| (0..=high).map(move |low| [side(high), side(low)]))
}

/// For each window, the one that the other side sees there.
pub(super) fn opposite_windows() -> impl Iterator<Item = usize> {
    let mut sides = [0; SIDES];
    for number in 1..SIDES {
        sides[number] = 3 * sides[(number - 1) / 3] + [1, 3, 2][(number - 1) % 3];
    }
    (0..SIDES)
        .flat_map(move |high| (0..=high).map(move |low| window(sides[high], sides[low]).into()))
}

fn window(a: u16, b: u16) -> u16 {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// For any [`Flanks`], the window that Black sees and the one that White does.
pub(crate) type WindowTable = [[u16; 2]; 1 << 16];

pub(crate) fn window_table() -> &'static WindowTable {
    static TABLE: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
        let numbers = |flanks: u16, side: usize| {
            Colour::BOTH.map(|viewer| {
                let cells: Vec<_> = Flanks(flanks).outwards(side).collect();
                cells.iter().rev().fold(0, |number, stone| {
                    3 * number + stone.map_or(1, |colour| 2 + u16::from(colour != viewer))
                })
            })
        };
        let before: Vec<_> = (0..256).map(|bits| numbers(bits, 0)).collect();
        let after = (0..256).map(|bits| numbers(bits << 8, 1));
        after.flat_map(|a| before.iter().map(move |b| [0, 1].map(|n| window(a[n], b[n])))).collect()
    });
    TABLE.as_slice().try_into().expect("there is an entry for all flanks")
}

pub(crate) const GLOBAL_FEATURES: usize = 16;

/// In steps of which [`UNIT`] make 1. `value` is the tables' score.
#[inline(always)]
pub(crate) fn global_features(position: &Position, value: i32) -> [i16; GLOBAL_FEATURES] {
    const KINDS: [Threat; 5] =
        [Threat::DoubleThree, Threat::Four, Threat::FourPlus, Threat::FourThree, Threat::OpenFour];
    let mut global_features = [0; GLOBAL_FEATURES];
    for (n, kind) in KINDS.into_iter().enumerate() {
        global_features[n] = position.own_threats().count(kind).min(6) as i16 * (UNIT / 2);
        global_features[n + 5] = position.opposing_threats().count(kind).min(6) as i16 * (UNIT / 2);
    }
    let units_per_logit = Score::UNITS_PER_LOGIT as i32;
    let value = value.clamp(-8 * units_per_logit, 8 * units_per_logit);
    global_features[10] = (value * i32::from(UNIT / 2) / units_per_logit) as i16;
    let (rule, mover) = (position.rule(), position.to_move());
    global_features[11] = i16::from(rule.has_bans_for(mover)) * UNIT;
    global_features[12] = i16::from(rule.has_bans_for(!mover)) * UNIT;
    global_features[13] = i16::from(rule == Rule::Standard) * UNIT;
    global_features[14] = i16::from(rule.is_caro()) * UNIT;
    global_features
}
