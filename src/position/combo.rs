//! What the four shapes that cross at a cell add up to.

use std::sync::OnceLock;

use super::Shape;

/// What a stone would threaten, weakest first. Lone threes are not tracked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    None,
    DoubleThree,
    Four,
    /// A four, with an open two or a closed three on another line to go on from.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
    /// Black's overline or double four in Renju. A double three takes a closer look.
    Banned,
}

impl Threat {
    pub(super) const ALL: [Self; 8] = [
        Self::None,
        Self::DoubleThree,
        Self::Four,
        Self::FourPlus,
        Self::FourThree,
        Self::OpenFour,
        Self::Five,
        Self::Banned,
    ];

    fn of(shapes: [Shape; 4], has_bans: bool) -> Self {
        let count = |test: fn(Shape) -> bool| shapes.into_iter().filter(|&s| test(s)).count();
        let (fours, threes) = (count(Shape::is_four), count(Shape::is_open_three));
        // Two threes may be banned, so with them even an open four is no sure win.
        let may_be_banned = has_bans && threes >= 2;
        if shapes.contains(&Shape::Five) {
            Self::Five
        } else if shapes.contains(&Shape::Banned) || has_bans && fours >= 2 {
            Self::Banned
        } else if (fours >= 2 || shapes.contains(&Shape::OpenFour)) && !may_be_banned {
            Self::OpenFour
        } else if fours == 0 {
            if threes >= 2 { Self::DoubleThree } else { Self::None }
        } else if threes >= 1 {
            Self::FourThree
        } else if count(|shape| shape >= Shape::OpenTwo) >= 2 {
            Self::FourPlus
        } else {
            Self::Four
        }
    }
}

/// Four shapes in no order (the code, in the low 12 bits), whether one is an open three (bit 12),
/// and their [`Threat`] (the top 3 bits). The default is four blocked lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Combo(u16);

/// A combo for every four shapes, packed at four bits each.
pub(super) type ComboTable = [Combo; 1 << 16];

impl Combo {
    /// How many ways there are to choose four of the 14 shapes, with repeats.
    pub(crate) const CODES: usize = 2380;
    /// An array of this length takes a code without a bounds check.
    pub(crate) const CODE_SPACE: usize = 4096;

    pub(crate) fn code(self) -> usize {
        usize::from(self.0) % Self::CODE_SPACE
    }

    pub(crate) fn threat(self) -> Threat {
        // Unlike an index into an array, this compiles to the shift alone.
        match self.0 >> 13 {
            0 => Threat::None,
            1 => Threat::DoubleThree,
            2 => Threat::Four,
            3 => Threat::FourPlus,
            4 => Threat::FourThree,
            5 => Threat::OpenFour,
            6 => Threat::Five,
            _ => Threat::Banned,
        }
    }

    pub(crate) fn makes_four(self) -> bool {
        self.threat() >= Threat::Four
    }

    pub(crate) fn makes_open_three(self) -> bool {
        self.0 & 1 << 12 != 0
    }

    /// Whether either makes an open three or more.
    #[inline(always)]
    pub(crate) fn either_threatens([a, b]: [Self; 2]) -> bool {
        (a.0 | b.0) >> 12 != 0
    }

    /// Whether the threat differs for either colour.
    pub(super) fn threats_differ(a: [Self; 2], b: [Self; 2]) -> bool {
        ((a[0].0 ^ b[0].0) | (a[1].0 ^ b[1].0)) >> 13 != 0
    }

    /// The shapes of each code, strongest first. Stored weights depend on this order.
    #[cfg(feature = "tools")]
    pub(crate) fn shapes_by_code() -> &'static [[Shape; 4]] {
        use std::sync::LazyLock;
        static SHAPES: LazyLock<Vec<[Shape; 4]>> = LazyLock::new(|| {
            let all = (0..1 << 16).filter_map(unpack);
            all.filter(|shapes| shapes.is_sorted_by(|a, b| a >= b)).collect()
        });
        &SHAPES
    }

    /// `has_bans`: the table is for Black in Renju.
    pub(super) fn table(has_bans: bool) -> &'static ComboTable {
        static TABLES: [OnceLock<Vec<Combo>>; 2] = [const { OnceLock::new() }; 2];
        let table = TABLES[usize::from(has_bans)].get_or_init(|| {
            let combo = |bits| unpack(bits).map_or(Self(0), |shapes| Self::new(shapes, has_bans));
            (0..1 << 16).map(combo).collect()
        });
        table.as_slice().try_into().expect("there is a combo for every index")
    }

    fn new(mut shapes: [Shape; 4], has_bans: bool) -> Self {
        shapes.sort_unstable();
        // The rank of a multiset in the combinatorial number system.
        let [d, c, b, a] = shapes.map(|shape| shape as u16);
        let code =
            a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 + d;
        let has_three = shapes.into_iter().any(Shape::is_open_three);
        Self(code | u16::from(has_three) << 12 | (Threat::of(shapes, has_bans) as u16) << 13)
    }
}

fn unpack(bits: usize) -> Option<[Shape; 4]> {
    let shape = |shift: usize| Shape::ALL.get(bits >> shift & 15).copied();
    Some([shape(12)?, shape(8)?, shape(4)?, shape(0)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_number_the_sorted_shapes() {
        assert_eq!(Combo::shapes_by_code().len(), Combo::CODES);
        for (code, &shapes) in Combo::shapes_by_code().iter().enumerate() {
            assert_eq!(Combo::new(shapes, false).code(), code);
        }
    }
}
