//! The constants of the selective search.
//!
//! Margins are in score units, depths in sixteenths of a ply, and policy in 64ths of the natural
//! logarithm of a move's odds of being the best.

/// Each line is a constant, and the step by which `quinta selfplay --tune` tries it higher and
/// lower. That command prints it under its `key`, where it has one: programs depend on those.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident: $value:literal, step $step:literal $(, key $key:literal)?;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Params {
            /// Whether leaves probe the table, and its cut-offs count as refutations.
            pub(super) leans_on_table: bool,
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Params {
            pub(crate) const DEFAULT: Self = Self { leans_on_table: true, $($name: $value,)* };
            const ZERO: Self = Self { leans_on_table: false, $($name: 0,)* };
            #[cfg(feature = "tools")]
            pub(crate) const NAMES_AND_STEPS: &[(&str, i32)] =
                &[$(([$($key,)? stringify!($name)][0], $step),)*];

            /// In the order of the names.
            #[cfg(feature = "tools")]
            pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }
    };
}

params! {
    aspiration_margin: 50, step 10;

    /// Reverse futility: the margin at depth 0, and what each ply adds.
    futility_base: -35, step 25;
    futility_per_ply: 46, step 14;
    futility_improving: 55, step 25;
    futility_threatened: 113, step 40;
    /// Added where the opponent could make two threes, or a four and a three.
    futility_fork: 158, step 60;
    /// How many 64ths of the static evaluation's uncertainty are added: at depth 0, and for each
    /// ply.
    futility_uncertainty: 33, step 16, key "futility_doubt";
    futility_uncertainty_per_ply: 5, step 5, key "futility_doubt_per_ply";
    /// A deeper node is never razored: its threats may win where no static evaluation sees it.
    razor_max_depth: 63, step 16;
    razor_base: 42, step 35;
    razor_per_ply: 78, step 18;
    razor_uncertainty: 28, step 16, key "razor_doubt";
    razor_uncertainty_per_ply: 6, step 6, key "razor_doubt_per_ply";
    /// For both.
    margin_per_square_ply: 0, step 2;

    /// What each feature of the correction history may add to a static evaluation.
    largest_correction: 56, step 18;
    /// Larger errors come from tactics that the next position may not share, and count as this.
    correction_error: 125, step 35;
    /// An error weighs 32, and this much more for each ply of the search that found it.
    correction_per_ply: 14, step 10;
    /// How fast each kind of feature learns.
    correction_by_move: 149, step 70;
    correction_by_combos: 240, step 110;
    correction_by_combo: 74, step 60;
    correction_by_reply: 100, step 90;
    correction_by_own_move: 49, step 55;
    correction_by_stone: 17, step 14;
    /// How many 64ths of the corrections the next search starts with.
    correction_kept: 46, step 12;

    /// Taken from a principal node for each ply that its table entry is short of.
    shallow_entry_reduction: 4, step 2;
    /// Taken from a node that the table has no move for.
    internal_iterative_reduction: 34, step 6, key "unknown_node_reduction";
    /// Taken from the remaining moves once one has raised alpha.
    improvement_reduction: 9, step 6;
    /// Given back to an answer to a three, since there are few.
    defence_extension: 12, step 3;
    /// The same, where the answer is a four.
    counter_four_extension: 11, step 4;
    /// From this depth on, a stray four that leads to another is a move like any other.
    stray_four_min_depth: 128, step 40;

    /// Move-count pruning, in sixteenths of a move: at depth 0, for each ply, for its square.
    moves_base: 42, step 14;
    moves_per_ply: 22, step 6;
    moves_per_square_ply: 1, step 1;
    /// While every move loses, this many are tried at depth 0, and this many more for each ply.
    hopeless_moves_base: 8, step 4;
    hopeless_moves_per_ply: 5, step 2;
    /// A move is pruned if its policy is this far below the best-looking one's.
    policy_gap_base: 169, step 35, key "shortfall_base";
    policy_gap_per_ply: 36, step 8, key "shortfall_per_ply";
    /// Added to a move's gap for each 64 that the static evaluation is below alpha.
    policy_gap_by_deficit: 26, step 16;
    /// The root keeps the quiet moves that a node of this depth would, for each ply of its own.
    root_policy_reach: 18, step 5;
    /// How much further the shortlist reaches, since it is made at a glance.
    shortlist_slack: 80, step 30;
    /// How much further still its rated moves reach, since the histories may yet raise them.
    rated_slack: 150, step 50;
    /// Moves from the policy cache serve a shortlist that would reach this much further.
    cached_slack: 50, step 40;

    /// Late-move reduction for each doubling of the depth and of the move count, in 256ths of a
    /// ply.
    reduction_scale: 81, step 20;
    reduction_base: -3, step 6;
    /// For each 256 of policy gap.
    reduction_by_policy_gap: 22, step 10, key "reduction_by_shortfall";
    /// Taken off for each 512 of uncertainty either way.
    reduction_by_uncertainty: 1, step 12, key "reduction_by_doubt";
    reduction_pv: -21, step 7, key "reduction_exact";
    reduction_cut: 20, step 7, key "reduction_fail_high";
    reduction_not_improving: 5, step 6;
    reduction_idle_four: 20, step 10;
    reduction_three: -4, step 6;
    reduction_defence: 4, step 6;

    singular_min_depth: 142, step 20;
    singular_margin_per_ply: 7, step 3;
    singular_extension: 12, step 6;

    /// The policy of a move with the best possible history.
    history_policy: 75, step 30, key "history_appeal";
    continuation_policy: 56, step 30;
    follow_up_policy: 60, step 25;
    killer_policy: 27, step 25, key "killer_appeal";
    counter_policy: 53, step 30, key "counter_appeal";
    /// What a refutation adds to its histories.
    history_per_ply: 139, step 50;
    continuation_base: 300, step 200;
    continuation_per_ply: 250, step 90;
    /// How many 64ths of the histories the next search starts with.
    history_kept: 52, step 14;
}

impl Params {
    /// For the levels of fixed breadth, whose play must never change. Such a search has no
    /// use for the other constants.
    pub(crate) const LEVELS: Self =
        Self { history_policy: 50, killer_policy: 40, history_per_ply: 150, ..Self::ZERO };

    /// For the upper levels of the ladder. A constant that is tuned anew keeps its old value here.
    pub(crate) const LADDER: Self = Self {
        leans_on_table: false,
        futility_base: -25,
        futility_per_ply: 54,
        razor_max_depth: i16::MAX as i32,
        razor_per_ply: 96,
        razor_uncertainty: 19,
        correction_error: 87,
        correction_kept: 0,
        internal_iterative_reduction: 20,
        policy_gap_by_deficit: 0,
        root_policy_reach: 32,
        shortlist_slack: 49,
        rated_slack: i16::MAX as i32,
        cached_slack: i16::MIN as i32,
        reduction_base: 0,
        reduction_by_policy_gap: 38,
        history_policy: 103,
        follow_up_policy: 0,
        history_kept: 45,
        ..Self::DEFAULT
    };
}
