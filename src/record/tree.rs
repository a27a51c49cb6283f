//! A game's moves with their variations. The nodes lie in one array, so that nothing recurses on
//! the depth, not even freeing them.

use std::iter::successors;
use std::num::NonZeroU32;

use super::Notes;
use crate::game::Point;

/// A stone, or `None` for a pass.
pub(crate) type Move = Option<Point>;

/// A node of one tree: a move, and the position after it. The root is the starting position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(NonZeroU32);

/// The sides take turns down every line. A node's first child continues its main line.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// How many of them are detached, or lie below one that is.
    removed: usize,
}

#[derive(Clone, Debug, Default)]
struct Node {
    played: Move,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: Option<Box<Notes>>,
}

/// A step of a depth-first tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Enter(NodeId),
    Leave(NodeId),
}

impl NodeId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Tree {
    /// The moves in all variations.
    pub(crate) fn move_count(&self) -> usize {
        self.nodes.len() - 1 - self.removed
    }

    /// The move that leads to `node`, which is not the root.
    pub(crate) fn move_at(&self, node: NodeId) -> Move {
        self.node(node).played
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        self.node(node).notes.as_deref().unwrap_or(Notes::NONE)
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.nodes[node.index()].notes.get_or_insert_default()
    }

    /// Those of every node that has any.
    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        self.nodes_from(NodeId::ROOT).filter_map(|node| self.node(node).notes.as_deref())
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(node).first_child, |&child| self.next_sibling(child))
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub(super) fn has_siblings(&self, node: NodeId) -> bool {
        self.parent(node)
            .map(|parent| self.node(parent))
            .is_some_and(|parent| parent.first_child != parent.last_child)
    }

    /// The main line from `node` on, without `node`.
    pub(crate) fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(node).first_child, |&child| self.node(child).first_child)
    }

    /// The nodes from the first move to `node`.
    pub(crate) fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self.parent(node)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// Enters and leaves every node below `top`, main lines first.
    pub(crate) fn tour(&self, top: NodeId) -> impl Iterator<Item = Step> {
        successors(self.node(top).first_child.map(Step::Enter), move |&step| match step {
            Step::Enter(node) => {
                Some(self.node(node).first_child.map_or(Step::Leave(node), Step::Enter))
            }
            Step::Leave(node) => self
                .next_sibling(node)
                .map(Step::Enter)
                .or(self.parent(node).filter(|&parent| parent != top).map(Step::Leave)),
        })
    }

    /// The first node that `moves` lead to, or else how many of them the tree has.
    pub(crate) fn find(&self, moves: &[Move]) -> Result<NodeId, usize> {
        self.find_all(moves).map(|nodes| nodes[0])
    }

    /// There may be several, since a file may give one move as two variations.
    fn find_all(&self, moves: &[Move]) -> Result<Vec<NodeId>, usize> {
        let mut reached = vec![NodeId::ROOT];
        for (found, &wanted) in moves.iter().enumerate() {
            let children = reached.iter().flat_map(|&node| self.children(node));
            reached = children.filter(|&child| self.move_at(child) == wanted).collect();
            if reached.is_empty() {
                return Err(found);
            }
        }
        Ok(reached)
    }

    /// Adds a last variation.
    pub(crate) fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.nodes.push(Node { played, parent: Some(parent), ..Node::default() });
        let count = u32::try_from(self.nodes.len()).ok().and_then(NonZeroU32::new);
        let node = NodeId(count.expect("readers limit a tree's size"));
        match self.nodes[parent.index()].last_child.replace(node) {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        node
    }

    /// Plays `moves` from `node` on, adding those that are new. Returns where they end.
    pub(crate) fn follow(&mut self, node: NodeId, moves: impl IntoIterator<Item = Move>) -> NodeId {
        moves.into_iter().fold(node, |node, played| {
            let known = self.children(node).find(|&child| self.move_at(child) == played);
            known.unwrap_or_else(|| self.add(node, played))
        })
    }

    /// Takes `node` away, unless it is the root or has children. Tells whether it did.
    pub(crate) fn remove_leaf(&mut self, node: NodeId) -> bool {
        let can_go = self.node(node).first_child.is_none() && node != NodeId::ROOT;
        can_go.then(|| self.detach(node)).is_some()
    }

    /// Takes a move away with all that follows it. Returns its index among its siblings.
    pub(crate) fn detach(&mut self, node: NodeId) -> usize {
        let parent = self.parent(node).expect("it is a move");
        let earlier = Vec::from_iter(self.children(parent).take_while(|&child| child != node));
        let after = self.nodes[node.index()].next_sibling.take();
        self.link_after(parent, earlier.last().copied(), after);
        self.removed += self.nodes_from(node).count();
        earlier.len()
    }

    /// Puts a detached move back, at `index` among its siblings.
    pub(crate) fn attach(&mut self, node: NodeId, index: usize) {
        let parent = self.parent(node).expect("it is a move");
        let (before, after) =
            (self.children(parent).take(index).last(), self.children(parent).nth(index));
        self.link_after(parent, before, Some(node));
        self.link_after(parent, Some(node), after);
        self.removed -= self.nodes_from(node).count();
    }

    /// Makes `next` follow `sibling` among the children of `parent`. `None` is their start or end.
    fn link_after(&mut self, parent: NodeId, sibling: Option<NodeId>, next: Option<NodeId>) {
        match sibling {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = next,
            None => self.nodes[parent.index()].first_child = next,
        }
        if next.is_none() {
            self.nodes[parent.index()].last_child = sibling;
        }
    }

    /// Those of the moves and the notes, in detached nodes too.
    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point + Copy) {
        for node in &mut self.nodes {
            node.played = node.played.map(moved);
            if let Some(notes) = &mut node.notes {
                notes.labels.move_points(moved);
                notes.marks.move_points(moved);
            }
        }
    }

    /// The node that is marked as the one to open at.
    pub(crate) fn start(&self) -> Option<NodeId> {
        self.nodes_from(NodeId::ROOT).find(|&node| self.notes(node).is_start)
    }

    /// `top` and all below it.
    fn nodes_from(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let entered = self.tour(top).filter_map(|step| match step {
            Step::Enter(node) => Some(node),
            Step::Leave(_) => None,
        });
        std::iter::once(top).chain(entered)
    }

    /// A copy of the line to `node`, and if `with_rest`, of all that follows those moves.
    pub(super) fn branch(&self, node: NodeId, with_rest: bool) -> Self {
        let mut copy = Self::default();
        copy.nodes[0].notes = self.nodes[0].notes.clone();
        let path = self.path_to(node);
        let moves: Vec<_> = path.iter().map(|&node| self.move_at(node)).collect();
        let ends = if with_rest { self.find_all(&moves).unwrap_or_default() } else { Vec::new() };
        let doubles = ends.iter().filter(|&&end| end != node).flat_map(|&end| {
            [Step::Leave(node), Step::Enter(end)].into_iter().chain(self.tour(end))
        });
        let line = path.into_iter().map(Step::Enter);
        let mut at = NodeId::ROOT;
        for step in line.chain(self.tour(node).take_while(|_| with_rest)).chain(doubles) {
            match step {
                Step::Enter(node) => {
                    at = copy.add(at, self.move_at(node));
                    copy.nodes[at.index()].notes = self.node(node).notes.clone();
                }
                Step::Leave(_) => at = copy.parent(at).unwrap_or(at),
            }
        }
        copy
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    /// All that the tree says, whatever order it was built in.
    fn content(&self) -> impl Iterator<Item = Option<(Move, &Notes)>> {
        let steps = [Step::Enter(NodeId::ROOT)].into_iter().chain(self.tour(NodeId::ROOT));
        steps.map(|step| match step {
            Step::Enter(node) => Some((self.move_at(node), self.notes(node))),
            Step::Leave(_) => None,
        })
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()], removed: 0 }
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.content().eq(other.content())
    }
}

impl Eq for Tree {}

/// One line.
impl<M: Into<Move>> FromIterator<M> for Tree {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let mut tree = Self::default();
        tree.follow(NodeId::ROOT, moves.into_iter().map(M::into));
        tree
    }
}
