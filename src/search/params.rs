//! The constants of the selective search.
//!
//! Margins are in score units, depths in sixteenths of a ply, and appeals in 64ths of the natural
//! logarithm of a move's odds of being the best.

/// Each line is a constant, and the step by which `quinta selfplay --tune` tries it higher and lower.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident: $value:literal, step $step:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Params {
            pub(crate) const DEFAULT: Self = Self { $($name: $value,)* };
            pub(crate) const NAMES_AND_STEPS: &[(&str, i32)] = &[$((stringify!($name), $step),)*];

            /// In the order of the names.
            pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }
    };
}

params! {
    aspiration_margin: 30, step 10;

    /// Reverse futility: the margin at depth 0, and what each ply adds.
    futility_base: 0, step 25;
    futility_per_ply: 55, step 14;
    futility_improving: 40, step 25;
    futility_threatened: 60, step 40;
    /// Added where the opponent has a four that leads somewhere.
    futility_fours: 20, step 30;
    razor_base: 60, step 35;
    razor_per_ply: 60, step 18;

    /// Taken from a node that the table has no move for.
    unknown_node_reduction: 12, step 6;
    /// Taken from the remaining moves once one has raised alpha.
    improvement_reduction: 8, step 6;
    /// Given back to an answer to a three, since there are few.
    defence_extension: 4, step 3;

    /// Move-count pruning, in sixteenths of a move: at depth 0, for each ply, for its square.
    moves_base: 48, step 14;
    moves_per_ply: 20, step 6;
    moves_per_square_ply: 1, step 1;
    /// While every move loses, this many are tried at depth 0, and this many more for each ply.
    hopeless_moves_base: 10, step 4;
    hopeless_moves_per_ply: 4, step 2;
    /// A move is pruned if it appeals this much less than the best-looking one.
    shortfall_base: 130, step 35;
    shortfall_per_ply: 25, step 8;
    /// How much further the shortlist reaches, since it is made at a glance.
    shortlist_slack: 40, step 0;

    /// Late-move reduction for each doubling of the depth and of the move count, in 256ths of a ply.
    reduction_scale: 56, step 20;
    reduction_base: 0, step 6;
    /// For each 256 of shortfall in appeal.
    reduction_by_shortfall: 24, step 10;
    reduction_exact: -12, step 7;
    reduction_fail_high: 16, step 7;
    reduction_not_improving: 4, step 6;
    reduction_idle_four: 16, step 10;
    reduction_three: 0, step 6;
    reduction_defence: 0, step 6;

    singular_min_depth: 96, step 20;
    singular_margin_per_ply: 6, step 3;
    singular_extension: 16, step 6;

    /// The appeal of a move with the best possible history.
    history_appeal: 50, step 30;
    killer_appeal: 40, step 25;
}
