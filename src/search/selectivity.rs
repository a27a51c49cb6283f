//! Where the full-strength search looks less, and where more.

use super::bounds::{Depth, NodeType, Window};
use super::mode::Mode;
use super::node::Node;
use super::params::Params;
use super::picker::Pick;
use super::table::Bound;
use super::worker::{StaticEval, Worker};
use crate::eval::Score;
use crate::game::Direction;
use crate::position::{Cell, Shape, Threat};

/// How the table's move compares with the others.
pub(super) enum Singularity {
    Extend(Depth),
    /// Another move fails high too, so the node very likely does.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Settles `node` without trying its moves, or else fills in what their search needs.
    pub(super) fn prune_node(&mut self, node: &mut Node) -> Option<Score> {
        let ply = self.position.ply();
        let StaticEval { uncorrected, corrected: static_eval, uncertainty } = self.evaluate();
        self.stack[ply].uncorrected_eval = uncorrected;
        (node.static_eval, node.uncertainty) = (Some(static_eval), uncertainty);
        let before = ply.checked_sub(2).and_then(|ply| self.stack[ply].static_eval);
        self.stack[ply].static_eval = Some(static_eval);
        node.is_improving = before.is_none_or(|before| static_eval > before);

        if node.node_type != NodeType::Pv && node.window.beta.is_open() {
            let eval = node.table_adjusted_eval(static_eval);
            if self.is_reverse_futile(node, eval) {
                return Some(eval);
            }
            if node.is_razored(eval, &self.params) {
                return Some(self.fours_or(eval));
            }
        }
        // A principal node that is new to this depth is likely to be overturned again.
        if let Some(entry) = node.entry.filter(|_| node.node_type == NodeType::Pv) {
            let missing = (node.depth - entry.depth).max(Depth::ZERO);
            let reduction = Depth(missing.times(self.params.shallow_entry_reduction));
            node.depth =
                (node.depth - reduction.min(Depth::plies(3))).max(node.depth.min(Depth::plies(2)));
        }
        // Internal iterative reduction.
        if node.node_type != NodeType::All
            && node.depth >= Depth::plies(4)
            && node.entry.is_none_or(|entry| entry.best.is_none())
        {
            node.depth = node.depth - Depth(self.params.internal_iterative_reduction);
        }
        None
    }

    /// Reverse futility pruning.
    fn is_reverse_futile(&self, node: &Node, eval: Score) -> bool {
        let threats = self.position.opposing_threats();
        let faces_fork = threats.has(Threat::DoubleThree) || threats.has(Threat::FourThree);
        let weight = self.params.futility_uncertainty
            + node.depth.times(self.params.futility_uncertainty_per_ply);
        let margin = self.params.futility_base
            + node.margin(self.params.futility_per_ply, &self.params)
            + node.uncertainty.fall * weight / 64
            - i32::from(node.is_improving) * self.params.futility_improving
            + i32::from(node.is_threatened) * self.params.futility_threatened
            + i32::from(faces_fork) * self.params.futility_fork;
        eval - margin.max(0) >= node.window.beta
    }

    /// The depth that is left after a move of `node`: with the threat extension, before any
    /// reduction.
    pub(super) fn child_depth(&self, node: &Node, cell: Cell) -> Depth {
        if self.is_stray_four(cell) {
            return node.depth;
        }
        let extension = if !node.is_threatened || !self.mode.prunes() {
            0
        } else if self.position.combo(cell, self.position.to_move()).makes_four() {
            self.params.counter_four_extension
        } else {
            self.params.defence_extension
        };
        node.depth - Depth::PLY + Depth(extension)
    }

    /// Whether play skips a root move. A shallow search would spend most of its nodes on moves that
    /// nobody would play. A threat gets more room, since it may start a win that the policy misses.
    pub(super) fn is_unlikely_at_root(&self, pick: Pick, depth: Depth) -> bool {
        let combo = self.position.combo(pick.cell, self.position.to_move());
        let reach = match combo.makes_four() || combo.makes_open_three() {
            true => depth + depth,
            false => Depth(depth.times(self.params.root_policy_reach)),
        };
        pick.policy_gap > self.params.largest_policy_gap(reach)
    }

    /// Late-move reduction, for the move that comes after `tried` others.
    pub(super) fn reduction(&self, node: &Node, pick: Pick, tried: usize) -> Depth {
        let doublings = log2(node.depth.0.max(Depth::PLY.0)) - log2(Depth::PLY.0);
        let mut reduction = self.params.reduction_base
            + doublings * log2(tried as i32 + 1) * self.params.reduction_scale / 4096
            + pick.policy_gap.min(512) * self.params.reduction_by_policy_gap / 256
            - node.uncertainty.either_way() * self.params.reduction_by_uncertainty / 512;
        reduction += match node.node_type {
            NodeType::Pv => self.params.reduction_pv,
            NodeType::Cut => self.params.reduction_cut,
            NodeType::All => 0,
        };
        if !node.is_improving {
            reduction += self.params.reduction_not_improving;
        }
        if self.is_idle_four(pick.cell) {
            reduction += self.params.reduction_idle_four;
        }
        if node.is_threatened {
            reduction += self.params.reduction_defence;
        } else if self.position.combo(pick.cell, self.position.to_move()).makes_open_three() {
            reduction += self.params.reduction_three;
        }
        Depth(reduction.max(0))
    }

    /// A four that builds nothing and is far from the fight only pushes trouble past the horizon.
    fn is_idle_four(&self, cell: Cell) -> bool {
        self.position.combo(cell, self.position.to_move()).threat() == Threat::Four
            && self.position.earlier_move(1).is_none_or(|last| last.distance(cell) > 2)
    }

    /// An idle four on a cell that is of no use to the opponent either. It costs no depth, so that
    /// it cannot hide a loss.
    #[inline]
    pub(super) fn is_stray_four(&self, cell: Cell) -> bool {
        let is_useless = |direction| {
            self.position.shape(cell, !self.position.to_move(), direction) < Shape::OpenTwo
        };
        self.is_idle_four(cell) && self.mode.prunes() && Direction::ALL.into_iter().all(is_useless)
    }

    /// Whether a move is put off until after all others. A stray four is, unless it may start a
    /// win, which is worth finding out only far from the leaves.
    #[inline]
    pub(super) fn can_wait(&mut self, node: &Node, cell: Cell) -> bool {
        self.is_stray_four(cell)
            && (node.depth.0 < self.params.stray_four_min_depth || !self.leaves_a_new_four(cell))
    }

    /// Whether, once the `four` is blocked, its side can make a four that it could not before.
    fn leaves_a_new_four(&mut self, four: Cell) -> bool {
        let before = self.position.own_threats().fours();
        self.after(four, |worker| {
            worker.position.blocks().into_iter().flatten().all(|block| {
                worker.after(block, |worker| {
                    worker.position.own_threats().fours().iter().any(|cell| !before.contains(cell))
                })
            })
        })
    }

    /// The root tries every stray four. So must the principal variation of an analysis, or it could
    /// praise a move that the analysis of the next position refutes at once. Play shows no gain.
    pub(super) fn scouts_stray_fours(&self, node: &Node) -> bool {
        self.mode == Mode::Analysis
            && node.node_type == NodeType::Pv
            && node.depth.0 >= self.params.stray_four_min_depth
            && !(-node.window.alpha).is_hopeless()
    }

    /// At half the depth, asking costs under 1% of the nodes; at the whole depth, over 10%.
    pub(super) fn stray_four_gains(&mut self, node: &Node, cell: Cell) -> bool {
        /// Keeps out the many stray fours that change nothing but the evaluation's noise.
        const MARGIN: i32 = 200;
        let bar = Score::from_eval(node.window.alpha.0) + MARGIN;
        let (scout, depth) = (-Window::above(bar), Depth(node.depth.0 / 2));
        -self.after(cell, |worker| worker.search(scout, depth, NodeType::Cut)) > bar
            && !self.is_aborted()
    }

    /// Singular extension of the table's move `cell`, if a shallow search finds all others clearly
    /// worse. The same search gives multi-cut pruning.
    pub(super) fn singularity(&mut self, node: &Node, cell: Cell) -> Singularity {
        let Some(entry) = node.entry.filter(|entry| {
            node.depth.0 >= self.params.singular_min_depth
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - Depth::plies(3)
                && entry.score.is_open()
        }) else {
            return Singularity::Extend(Depth::ZERO);
        };
        let bar = entry.score - node.depth.times(self.params.singular_margin_per_ply);
        let others = Node {
            window: Window::above(bar - 1),
            depth: Depth(node.depth.0 / 2),
            node_type: if node.node_type == NodeType::Pv { NodeType::All } else { node.node_type },
            entry: None,
            ..*node
        };
        if self.search_moves(others, Some(cell)).score < bar {
            Singularity::Extend(Depth(self.params.singular_extension))
        } else if bar >= node.window.beta && node.node_type != NodeType::Pv {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extend(Depth::ZERO)
        }
    }

    /// Once a move has raised alpha, the others are less likely to.
    pub(super) fn depth_after_improvement(&self, node: &Node) -> Depth {
        if self.mode.prunes() && node.depth > Depth::plies(2) {
            node.depth - Depth(self.params.improvement_reduction)
        } else {
            node.depth
        }
    }
}

impl Node {
    /// An earlier search's bound knows more than the static evaluation.
    fn table_adjusted_eval(&self, static_eval: Score) -> Score {
        let entry = self.entry.filter(|entry| entry.score.is_open());
        entry
            .filter(|entry| entry.settles(Window::above(static_eval)))
            .map_or(static_eval, |e| e.score)
    }

    /// Razoring: only a win by fours could save the node.
    fn is_razored(&self, eval: Score, params: &Params) -> bool {
        let weight = params.razor_uncertainty + self.depth.times(params.razor_uncertainty_per_ply);
        let margin = params.razor_base
            + self.margin(params.razor_per_ply, params)
            + self.uncertainty.rise * weight / 64;
        self.depth.0 <= params.razor_max_depth && eval + margin.max(0) < self.window.alpha
    }

    /// Grows a little faster than the depth.
    fn margin(&self, per_ply: i32, params: &Params) -> i32 {
        self.depth.times(per_ply + self.depth.times(params.margin_per_square_ply))
    }

    /// Move-count and policy pruning: whether this move, after `tried` others, and all later ones are skipped.
    pub(super) fn is_move_count_pruned(&self, pick: Pick, tried: usize, params: &Params) -> bool {
        let per_ply = params.moves_per_ply + self.depth.times(params.moves_per_square_ply);
        let sixteenths = params.moves_base + self.depth.times(per_ply);
        let allowed = if self.is_improving { sixteenths / 16 } else { sixteenths / 24 };
        // The further below alpha, the less likely that a second-rate move makes up for it.
        let deficit =
            self.static_eval.filter(|_| tried > 0).map_or(0, |eval| self.window.alpha.0 - eval.0);
        let gap = pick.policy_gap + deficit.clamp(-200, 200) * params.policy_gap_by_deficit / 64;
        tried as i32 >= allowed || gap > params.largest_policy_gap(self.depth)
    }
}

impl Params {
    /// The largest policy gap of a move that is still searched.
    pub(super) fn largest_policy_gap(&self, depth: Depth) -> i32 {
        self.policy_gap_base + depth.times(self.policy_gap_per_ply)
    }

    /// After this many moves that all lose, play takes it that the rest do too.
    pub(super) fn hopeless_moves(&self, depth: Depth) -> usize {
        (self.hopeless_moves_base + depth.times(self.hopeless_moves_per_ply)).max(2) as usize
    }
}

/// The binary logarithm in sixteenths, in integers so that every platform searches the same tree.
fn log2(n: i32) -> i32 {
    let whole = n.ilog2();
    16 * whole as i32 + ((n << 4 >> whole) & 15)
}
