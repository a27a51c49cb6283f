//! What a search is for, which decides the shape of its tree.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Prunes, reduces and extends as it sees fit, and plays a forced move at once.
    Play,
    /// As selective, but it searches a forced move too, and calls nothing lost until every empty
    /// point has been tried.
    Analysis,
    /// Shannon's type B, for the lesser levels: so many of the best-looking moves within two
    /// of a stone, all to the full depth.
    FixedBreadthPlay(usize),
    /// The same tree, with the care of analysis.
    FixedBreadthAnalysis(usize),
}

impl Mode {
    /// `None` where the search is selective.
    pub(super) fn breadth(self) -> Option<usize> {
        match self {
            Self::Play | Self::Analysis => None,
            Self::FixedBreadthPlay(breadth) | Self::FixedBreadthAnalysis(breadth) => Some(breadth),
        }
    }

    pub(super) fn prunes(self) -> bool {
        self.breadth().is_none()
    }

    pub(super) fn analyses(self) -> bool {
        matches!(self, Self::Analysis | Self::FixedBreadthAnalysis(_))
    }
}
