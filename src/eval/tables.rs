//! The linear evaluation: one weight for each of [`features`].

use super::features::{self, Role, Stance};
use crate::game::Colour;
use crate::position::{Cell, Combo, Position};

/// A weight for each difference of two cells' indices, with no difference in the middle.
type ByDifference = [i16; 2 * Cell::COUNT];

#[derive(Clone)]
pub(crate) struct Tables {
    /// Indexed by [`features`]. The padding spares the bounds check on a code.
    list: [i16; features::COUNT + Combo::CODE_SPACE],
    /// The nearness weights again, by stance and role, laid out to be found without arithmetic.
    nearness: [[ByDifference; 2]; 2],
    /// By the colour that has the combo, and its code.
    worths: [[Worth; Combo::CODE_SPACE]; 2],
}

/// All that the running sums need from a combo, in one word so that one addition serves for all of
/// it. From the lowest bits: its value if Black is to move and if White is, 24 bits each and raised
/// to be positive; then its interest to Black and to White, a byte each.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth(u64);

impl Worth {
    /// A cell's interest is the policy of its two combos, in steps of this size.
    pub(super) const POLICY_PER_INTEREST: i32 = 8;

    fn new(values: [i32; 2], interests: [u8; 2]) -> Self {
        let [black, white] = values.map(|value| (value + (1 << 16)) as u64);
        Self(black | white << 24 | u64::from(u16::from_le_bytes(interests)) << 48)
    }

    #[inline(always)]
    pub(super) fn interests(self) -> [u8; 2] {
        [(self.0 >> 48) as u8, (self.0 >> 56) as u8]
    }

    /// This sum, after a cell's worth has changed.
    #[inline(always)]
    pub(super) fn changed(self, before: Self, after: Self) -> Self {
        Self(self.0.wrapping_add(after.0).wrapping_sub(before.0))
    }

    /// The value for `mover` of a sum of changes.
    #[inline(always)]
    pub(super) fn value(self, mover: Colour) -> i32 {
        // The 2^23 makes good what a negative value for Black has borrowed from White's.
        let bits = if mover == Colour::Black { self.0 } else { self.0.wrapping_add(1 << 23) >> 24 };
        (bits as i32) << 8 >> 8
    }
}

impl Tables {
    /// From the weight of each feature.
    pub(crate) fn new(weight_of: impl Fn(usize) -> i16) -> Box<Self> {
        let list = std::array::from_fn(|n| if n < features::COUNT { weight_of(n) } else { 0 });
        let mut tables =
            Box::new(Self { list, nearness: [[[0; _]; _]; _], worths: [[Worth(0); _]; _] });
        for (stance, role) in Stance::BOTH.into_iter().flat_map(|s| Role::BOTH.map(|r| (s, r))) {
            tables.nearness[stance as usize][role as usize] = std::array::from_fn(|index| {
                // Opposite edges of the widest boards pass for neighbours, which does no harm.
                let (row, column) = ((index + 16) / 32, (index + 16) % 32);
                let offset = (column.abs_diff(16), row.abs_diff(32));
                features::nearness(offset, role, stance).map_or(0, |feature| list[feature])
            });
        }
        for code in 0..Combo::CODES {
            let [gain, loss] = Role::BOTH.map(|role| tables.get(features::value(code, role)));
            let [made, taken] = Role::BOTH.map(|role| tables.interest(code, role));
            tables.worths[0][code] = Worth::new([gain, -loss], [made, taken]);
            tables.worths[1][code] = Worth::new([-loss, gain], [taken, made]);
        }
        tables
    }

    /// At most half a byte's range, and none for the code that filled cells have.
    fn interest(&self, code: usize, role: Role) -> u8 {
        let policy = self.get(features::policy(code, role, Stance::Free));
        if code == 0 { 0 } else { (policy / Worth::POLICY_PER_INTEREST + 56).clamp(0, 127) as u8 }
    }

    #[inline(always)]
    pub(crate) fn get(&self, feature: usize) -> i32 {
        i32::from(self.list[feature])
    }

    /// Of a cell where Black and White have these combos.
    #[inline(always)]
    pub(super) fn worth(&self, [black, white]: [Combo; 2]) -> Worth {
        Worth(self.worths[0][black.code()].0 + self.worths[1][white.code()].0)
    }

    /// How good each move looks in `position`, for attack plus defence.
    #[inline(always)]
    pub(super) fn policy(&self, position: &Position, stance: Stance) -> impl Fn(Cell) -> i32 {
        let mover = position.to_move();
        let near = |role: Role| -> &[i16; Cell::COUNT] {
            let table = &self.nearness[stance as usize][role as usize];
            let last = position.earlier_move(role.plies_since_move());
            let by_cell = last.and_then(|last| table[Cell::COUNT - last.index()..].first_chunk());
            by_cell.unwrap_or(&[0; _])
        };
        let by_code = |role| -> &[i16; Combo::CODE_SPACE] {
            self.list[features::policy(0, role, stance)..].first_chunk().expect("padding")
        };
        let (own_near, opposing_near) = (near(Role::Mover), near(Role::Waiter));
        let (made, taken) = (by_code(Role::Mover), by_code(Role::Waiter));
        move |cell| {
            i32::from(made[position.combo(cell, mover).code()])
                + i32::from(taken[position.combo(cell, !mover).code()])
                + i32::from(own_near[cell.index()])
                + i32::from(opposing_near[cell.index()])
        }
    }
}
