//! What a record says about one node of its tree.

use crate::game::Point;

/// Text that is unknown is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// Thinking time in milliseconds; 0 where it is unknown.
    pub(crate) millis: u64,
    pub(crate) comment: String,
    /// How good the move was.
    pub(crate) grade: Option<Grade>,
    /// RenLib's mark on a move, and SGF's hotspot.
    pub(crate) is_marked: bool,
    /// The position that RenLib shows on opening the file.
    pub(crate) is_start: bool,
    /// Shown on the board after the move, like the marks.
    pub(crate) labels: OnPoints<String>,
    pub(crate) marks: OnPoints<Shape>,
    /// SGF properties that mean nothing to Quinta: the name, and the values as they were written.
    pub(crate) foreign: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    VeryGood,
    Good,
    Interesting,
    Doubtful,
    Bad,
    VeryBad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Circle,
    Square,
    Triangle,
    Cross,
}

/// At most one item a point, in order. A map would take several times the memory, and a library
/// may have a label on each of millions of nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OnPoints<T>(Vec<(Point, T)>);

impl Notes {
    pub(crate) const NONE: &Self = &Self {
        millis: 0,
        comment: String::new(),
        grade: None,
        is_marked: false,
        is_start: false,
        labels: OnPoints(Vec::new()),
        marks: OnPoints(Vec::new()),
        foreign: Vec::new(),
    };

    pub(crate) fn add_comment(&mut self, more: &str) {
        add_line(&mut self.comment, more);
    }
}

pub(super) fn add_line(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push('\n');
    }
    text.push_str(more);
}

impl Grade {
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::VeryGood => "!!",
            Self::Good => "!",
            Self::Interesting => "!?",
            Self::Doubtful => "?!",
            Self::Bad => "?",
            Self::VeryBad => "??",
        }
    }

    pub(crate) fn of_sign(sign: &str) -> Option<Self> {
        [Self::VeryGood, Self::Good, Self::Interesting, Self::Doubtful, Self::Bad, Self::VeryBad]
            .into_iter()
            .find(|grade| grade.sign() == sign)
    }
}

impl<T> Default for OnPoints<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> OnPoints<T> {
    pub(crate) fn set(&mut self, point: Point, item: T) {
        match self.find(point) {
            Ok(index) => self.0[index].1 = item,
            Err(index) => {
                self.0.reserve_exact(1);
                self.0.insert(index, (point, item));
            }
        }
    }

    pub(crate) fn remove(&mut self, point: Point) -> Option<T> {
        self.find(point).ok().map(|index| self.0.remove(index).1)
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        self.0.iter_mut().for_each(|(point, _)| *point = moved(*point));
        self.0.sort_by_key(|(point, _)| *point);
    }

    pub(crate) fn get(&self, point: Point) -> Option<&T> {
        self.find(point).ok().map(|index| &self.0[index].1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.0.iter().map(|(point, item)| (*point, item))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn find(&self, point: Point) -> Result<usize, usize> {
        self.0.binary_search_by_key(&point, |(at, _)| *at)
    }
}
