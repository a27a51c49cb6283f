//! The constants of the selective search.
//!
//! Margins are in score units, depths in sixteenths of a ply, and appeals in 64ths of the natural
//! logarithm of a move's odds of being the best.

pub(super) struct Params {
    pub(super) aspiration_margin: i32,
    /// Reverse futility: the margin at depth 0, and what each ply adds.
    pub(super) futility_base: i32,
    pub(super) futility_per_ply: i32,
    pub(super) futility_improving: i32,
    pub(super) futility_threatened: i32,
    pub(super) razor_base: i32,
    pub(super) razor_per_ply: i32,
    /// Taken from a node that the table has no move for.
    pub(super) unknown_node_reduction: i32,
    /// Taken from the remaining moves once one has raised alpha.
    pub(super) improvement_reduction: i32,
    /// Move-count pruning, in sixteenths of a move: at depth 0, for each ply, for its square.
    pub(super) moves_base: i32,
    pub(super) moves_per_ply: i32,
    pub(super) moves_per_square_ply: i32,
    /// A move is pruned if it appeals this much less than the best-looking one.
    pub(super) shortfall_base: i32,
    pub(super) shortfall_per_ply: i32,
    /// Late-move reduction for each doubling of the depth and of the move count, in 256ths of a ply.
    pub(super) reduction_scale: i32,
    pub(super) reduction_base: i32,
    /// For each 256 of shortfall in appeal.
    pub(super) reduction_by_shortfall: i32,
    pub(super) reduction_exact: i32,
    pub(super) reduction_fail_high: i32,
    pub(super) reduction_not_improving: i32,
    pub(super) reduction_idle_four: i32,
    pub(super) singular_min_depth: i32,
    pub(super) singular_margin_per_ply: i32,
    pub(super) singular_extension: i32,
    pub(super) history_appeal: i32,
    pub(super) killer_appeal: i32,
}

pub(super) const PARAMS: Params = Params {
    aspiration_margin: 25,
    futility_base: 0,
    futility_per_ply: 55,
    futility_improving: 40,
    futility_threatened: 60,
    razor_base: 60,
    razor_per_ply: 60,
    unknown_node_reduction: 12,
    improvement_reduction: 8,
    moves_base: 48,
    moves_per_ply: 20,
    moves_per_square_ply: 1,
    shortfall_base: 200,
    shortfall_per_ply: 40,
    reduction_scale: 56,
    reduction_base: 0,
    reduction_by_shortfall: 16,
    reduction_exact: -12,
    reduction_fail_high: 20,
    reduction_not_improving: 4,
    reduction_idle_four: 20,
    singular_min_depth: 112,
    singular_margin_per_ply: 4,
    singular_extension: 16,
    history_appeal: 50,
    killer_appeal: 50,
};
