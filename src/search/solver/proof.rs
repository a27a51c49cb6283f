//! Depth-first proof-number search (df-pn): always works where a proof looks nearest.

use super::boards::Boards;
use super::expansion::Scope;
use super::fours::FourSearch;
use super::meter::Meter;
use super::table::ProofTable;
use crate::position::Cell;

/// How much work is guessed to remain before the attack is proved, and before it is refuted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// `next` is the attacker's move, or the longest defence. It is `None` where only the five is
    /// still to come.
    Won {
        next: Option<Cell>,
        plies: u16,
    },
    Failed,
    Open(Numbers),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ProofMove {
    pub(super) cell: Cell,
    pub(super) is_four: bool,
    /// Added to an attacking move's proof number, so that short and natural attacks come first.
    pub(super) cost: u16,
}

/// A move whose result is open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    tried: ProofMove,
    numbers: Numbers,
}

#[derive(Clone, Debug)]
pub(super) struct ProofNode {
    pub(super) standing: Standing,
    pub(super) branches: Vec<Branch>,
    /// The longest of the defences that have been beaten, and its plies.
    pub(super) beaten: Option<(Cell, u16)>,
    /// Once the branches are beaten, every other empty cell must be too.
    pub(super) needs_every_cell: bool,
}

impl ProofNode {
    pub(super) fn new(standing: Standing) -> Self {
        Self { standing, branches: Vec::new(), beaten: None, needs_every_cell: false }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.standing, Standing::Open(_))
    }

    /// Takes in how a move stands.
    pub(super) fn add(&mut self, tried: ProofMove, standing: Standing, is_attack: bool) {
        let cell = tried.cell;
        match (standing, is_attack) {
            (Standing::Open(numbers), _) => self.branches.push(Branch { tried, numbers }),
            (Standing::Won { plies, .. }, true) => {
                *self = Self::new(Standing::Won { next: Some(cell), plies: plies + 1 });
            }
            (Standing::Won { plies, .. }, false) => {
                if self.beaten.is_none_or(|(_, longest)| plies >= longest) {
                    self.beaten = Some((cell, plies + 1));
                }
            }
            (Standing::Failed, true) => {}
            (Standing::Failed, false) => *self = Self::new(Standing::Failed),
        }
    }
}

pub(super) struct Prover<'p, 'a> {
    pub(super) boards: &'p mut Boards<'a>,
    pub(super) fours: &'p mut FourSearch,
    pub(super) nodes: &'p mut ProofTable<ProofNode>,
    pub(super) meter: &'p mut Meter,
    pub(super) scope: Scope,
}

/// No sum reaches the limits of the root.
const LARGEST: u32 = u32::MAX / 4;
const UNLIMITED: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };

impl Prover<'_, '_> {
    /// The moves of a win, through its last four. What the table has forgotten is proved again.
    pub(super) fn winning_line(&mut self) -> Option<Vec<Cell>> {
        let mut line = Vec::new();
        let is_won = loop {
            match self.search(UNLIMITED) {
                Standing::Won { next: Some(cell), .. } => {
                    line.push(cell);
                    self.boards.make(cell);
                }
                Standing::Won { next: None, .. } => break true,
                Standing::Failed | Standing::Open(_) => break false,
            }
        };
        line.iter().for_each(|_| self.boards.undo());
        is_won.then_some(line)
    }

    /// Works on the position until it is decided or one of its numbers reaches its limit.
    fn search(&mut self, limits: Numbers) -> Standing {
        let (key, nodes) = (self.boards.position.key(), self.meter.nodes());
        let is_attack = self.boards.is_attackers_turn();
        let mut node = self.nodes.get(key).cloned().unwrap_or_else(|| self.expand());
        while node.is_open() && !self.meter.is_spent() {
            if node.branches.is_empty() {
                self.conclude(&mut node);
                continue;
            }
            let (numbers, next) = choose(&node.branches, is_attack, limits);
            node.standing = Standing::Open(numbers);
            let Some((index, branch_limits)) = next else { break };
            let tried = node.branches.remove(index).tried;
            let standing = self.after(tried.cell, |prover| prover.search(branch_limits));
            node.add(tried, standing, is_attack);
        }
        if self.meter.is_spent() {
            return Standing::Open(Numbers { proof: 1, disproof: 1 });
        }
        let standing = node.standing;
        node.branches.shrink_to_fit();
        self.nodes.insert(key, node, self.meter.nodes() - nodes);
        standing
    }

    /// Goes on from a node that has run out of branches.
    fn conclude(&mut self, node: &mut ProofNode) {
        if self.boards.is_attackers_turn() {
            *node = ProofNode::new(Standing::Failed);
        } else if std::mem::take(&mut node.needs_every_cell) {
            self.add_defences(node, *self.boards.position.empty_cells());
        } else {
            let (next, plies) = node.beaten.unzip();
            *node = ProofNode::new(Standing::Won { next, plies: plies.unwrap_or(2) });
        }
    }

    pub(super) fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        self.meter.count_node();
        self.boards.make(cell);
        let result = work(self);
        self.boards.undo();
        result
    }
}

/// A node's numbers and, while they are below `limits`, the branch to work on with its own limits.
fn choose(
    branches: &[Branch],
    is_attack: bool,
    limits: Numbers,
) -> (Numbers, Option<(usize, Numbers)>) {
    // The mover needs one branch to go its way, and the waiter needs them all.
    let sides =
        |Numbers { proof, disproof }| if is_attack { (proof, disproof) } else { (disproof, proof) };
    let numbers = |mover, waiter| {
        let (proof, disproof) = sides(Numbers { proof: mover, disproof: waiter });
        Numbers { proof, disproof }
    };
    let (mut best, mut least, mut second, mut sum) = (0, u32::MAX, u32::MAX, 0);
    let mut hardest_four = 0;
    for (index, branch) in branches.iter().enumerate() {
        let (mover, waiter) = sides(branch.numbers);
        let mover = mover + u32::from(branch.tried.cost);
        // Fours can be played in any order, so a sum would count the same work many times over.
        if branch.tried.is_four {
            hardest_four = hardest_four.max(waiter);
            sum = LARGEST.min(sum + 1);
        } else {
            sum = LARGEST.min(sum + waiter);
        }
        second = second.min(mover.max(least));
        if mover < least {
            (best, least) = (index, mover);
        }
    }
    let sum = LARGEST.min(sum + hardest_four);
    let (mover_limit, waiter_limit) = sides(limits);
    let next = (least < mover_limit && sum < waiter_limit).then(|| {
        let branch = branches[best];
        // Staying a little past the second best saves much going to and fro.
        let mover =
            mover_limit.min(second.saturating_add(second / 4 + 1)) - u32::from(branch.tried.cost);
        let share = if branch.tried.is_four { hardest_four } else { sides(branch.numbers).1 };
        (best, numbers(mover, waiter_limit - sum + share))
    });
    (numbers(least, sum), next)
}
