//! The first layer: a cell's signals and channels, from its windows and combos.

use super::board::Windows;
use super::sizes::{COMBO_ROWS, HALF, STONE, WIDTH, WINDOW_ROWS};
use crate::eval::inputs::{self, WINDOWS};
use crate::game::{Colour, Rule};
use crate::position::Combo;

/// Black's perspective, then White's.
pub(super) type Signals = [i8; WIDTH];
/// Likewise. Never above 127.
pub(super) type Channels = [u8; WIDTH];

/// Signals, then channels before their clip.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sums([i8; 2 * WIDTH]);

impl Sums {
    /// From the signals and channels of Black's perspective, and of White's.
    fn new(black: &[i16], white: &[i16]) -> Self {
        let mut sums = Self::default();
        for (n, sums) in sums.0.as_chunks_mut().0.iter_mut().enumerate() {
            *sums = both(&black[n * HALF..], &white[n * HALF..]);
        }
        sums
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(saturating_sum(self.0, &other.0))
    }
}

fn both(black: &[i16], white: &[i16]) -> Signals {
    std::array::from_fn(|n| if n < HALF { black[n] } else { white[n - HALF] } as i8)
}

#[inline(always)]
pub(super) fn saturating_sum<const N: usize>(mut sums: [i8; N], terms: &[i8; N]) -> [i8; N] {
    for n in 0..N {
        sums[n] = sums[n].saturating_add(terms[n]);
    }
    sums
}

/// All that a window gives, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct WindowRow {
    sums: Sums,
    along: Signals,
}

type ComboRows = [Sums; Combo::CODE_SPACE];

#[derive(Clone)]
pub(super) struct CellLayer {
    /// By the window that Black sees.
    windows: Box<[WindowRow; WINDOWS.next_power_of_two()]>,
    /// Black's, White's, and Black's in Renju.
    combos: [Box<ComboRows>; 3],
    /// By colour.
    pub(super) stones: [Signals; 2],
}

impl CellLayer {
    pub(super) fn new(numbers: &[i16]) -> Self {
        let (rows, mut windows) = (WINDOW_ROWS.of(numbers), filled(WindowRow::default()));
        for (window, (black, for_white)) in rows.iter().zip(inputs::opposite_windows()).enumerate()
        {
            let white = &rows[for_white];
            let along = both(&black[WIDTH..], &white[WIDTH..]);
            windows[window] = WindowRow { sums: Sums::new(black, white), along };
        }
        let combos = [(Colour::Black, 0), (Colour::White, 0), (Colour::Black, Combo::CODES)];
        let combos = combos.map(|(colour, first)| {
            let mut table = filled(Sums::default());
            for (sums, row) in
                table.iter_mut().zip(&COMBO_ROWS.of(numbers)[first..][..Combo::CODES])
            {
                let halves = [&row[..WIDTH], &row[WIDTH..]];
                *sums = Sums::new(halves[colour as usize], halves[!colour as usize]);
            }
            table
        });
        let (own, opposing) = STONE.of(numbers)[0].split_at(HALF);
        Self { windows, combos, stones: [both(own, opposing), both(opposing, own)] }
    }

    /// The layer as it is under `rule`: from a cell's windows as Black sees them, and its combos.
    #[inline(always)]
    pub(super) fn under(&self, rule: Rule) -> impl Fn(Windows, [Combo; 2]) -> CellOutputs {
        let for_black = &*self.combos[2 * usize::from(rule.has_bans_for(Colour::Black))];
        let (for_white, rows) = (&*self.combos[1], &*self.windows);
        #[inline(always)]
        move |windows, [black, white]| {
            let row = |direction| &rows[windows.get(direction) % rows.len()];
            let rows = [row(0), row(1), row(2), row(3)];
            // Sums saturate, so their order counts. Each symmetry of the board keeps these pairs.
            let by_windows = rows[0].sums.plus(rows[1].sums).plus(rows[2].sums.plus(rows[3].sums));
            let Sums(sums) = by_windows.plus(for_black[black.code()].plus(for_white[white.code()]));
            let &[signals, unclipped] = sums.as_chunks().0 else { unreachable!() };
            let mut outputs = CellOutputs { signals: [signals; 4], channels: [0; _] };
            for (signals, row) in outputs.signals.iter_mut().zip(rows) {
                *signals = saturating_sum(*signals, &row.along);
            }
            for (channel, unclipped) in outputs.channels.iter_mut().zip(unclipped) {
                *channel = unclipped.max(0) as u8;
            }
            outputs
        }
    }
}

pub(super) struct CellOutputs {
    /// By direction.
    pub(super) signals: [Signals; 4],
    pub(super) channels: Channels,
}

/// Too large for the stack.
pub(super) fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}
