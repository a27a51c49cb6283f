//! What a record says at one node, as lines of text.

use super::{NodeId, Record, Rows, Shape, one_line};

/// So many labels, marks or variations are named. A file may have any number.
const MOST_NAMED: usize = 300;

impl Record {
    /// The comments, marks and labels at `node`, and the moves that follow it. The game's own
    /// comment goes with both ends of its main line. No line can command a terminal.
    pub(crate) fn remarks(&self, node: NodeId, rows: Rows) -> Vec<String> {
        let (tree, notation) = (&self.tree, rows.on(self.size));
        let notes = tree.notes(node);
        let is_end = node == NodeId::ROOT || node == self.last_node();
        let comments = [if is_end { self.info.comment.as_str() } else { "" }, &notes.comment];
        let comments = comments.into_iter().flat_map(str::lines).map(one_line);
        let mut lines: Vec<_> =
            comments.filter(|it| !it.is_empty()).map(|it| format!("> {it}")).collect();
        let graded = |node| {
            let notes = tree.notes(node);
            let sign = notes.grade.map_or("", |grade| grade.sign());
            let mark = if notes.is_marked { "*" } else { "" };
            format!("{}{sign}{mark}", notation.move_name(tree.move_at(node)))
        };
        let mut list = |title: &str, items: &mut dyn Iterator<Item = String>| {
            let items: Vec<_> = items.take(MOST_NAMED).collect();
            lines.extend((!items.is_empty()).then(|| format!("{title}: {}", items.join(", "))));
        };
        let is_graded = node != NodeId::ROOT && (notes.grade.is_some() || notes.is_marked);
        list("Last move", &mut is_graded.then(|| graded(node)).into_iter());
        let labels = notes.labels.iter();
        list("Labels", &mut labels.map(|(at, label)| format!("{} {label}", notation.name(at))));
        let marks = notes.marks.iter();
        list(
            "Marks",
            &mut marks.map(|(at, shape)| format!("{} {}", notation.name(at), shape.name())),
        );
        list("Next", &mut tree.children(node).map(graded));
        lines
    }
}

impl Shape {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Circle => "circle",
            Self::Square => "square",
            Self::Triangle => "triangle",
            Self::Cross => "cross",
        }
    }
}
