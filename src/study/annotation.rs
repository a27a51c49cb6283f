//! Writes what a review found into the game's record.

use super::{Assessment, Mark};
use crate::game::{Colour, Point};
use crate::record::{Grade, NodeId, Record, Rows, Tree};

/// Notes on the move at `node` of the main line how the game stands `after` it. A fault gets a
/// grade and the better line as a variation, and a losing move also its refutation.
pub(crate) fn annotate(
    record: &mut Record,
    node: NodeId,
    [before, after]: [&Assessment; 2],
    rows: Rows,
) {
    let (notation, end) = (rows.on(record.size), record.last_node());
    let tree = &mut record.tree;
    let (Some(played), Some(parent)) = (tree.move_at(node), tree.parent(node)) else { return };
    forget_remarks(tree, node);
    remark(tree, node, &standing(after));
    let Some(fault) = before.fault_of(played, after) else { return };
    let (grade, name) = match fault.mark {
        Mark::MissedWin => (Grade::VeryBad, "Missed win"),
        Mark::LosingMove => (Grade::VeryBad, "Losing move"),
        Mark::Mistake => (Grade::Bad, "Mistake"),
    };
    tree.notes_mut(node).grade.get_or_insert(grade);
    remark(tree, node, &format!("{name}; better is {}.", notation.name(fault.better)));
    let better = tree.follow(parent, [Some(fault.better)]);
    forget_remarks(tree, better);
    remark(tree, better, &format!("Better. {}", standing(before)));
    add_line(tree, better, &before.line[1..], end);
    if fault.mark == Mark::LosingMove && !after.line.is_empty() {
        remark(tree, node, &format!("Refuted by {}.", notation.line(after.line.iter().copied())));
        add_line(tree, node, &after.line, end);
    }
}

fn standing(assessment: &Assessment) -> String {
    match assessment.proved_winner() {
        Some(winner) => format!("{winner} wins."),
        None => {
            let rate = (100.0 * assessment.win_rate(Colour::Black)).clamp(0.1, 99.9);
            format!("Black's win rate is {rate:.1}%.")
        }
    }
}

fn remark(tree: &mut Tree, node: NodeId, text: &str) {
    tree.notes_mut(node).add_comment(text);
}

/// Those of an earlier review.
fn forget_remarks(tree: &mut Tree, node: NodeId) {
    let is_ours = |line: &str| {
        let line = line.strip_prefix("Better. ").unwrap_or(line);
        let starts = [
            "Black's win rate is ",
            "Refuted by ",
            "Missed win; better is ",
            "Losing move; better is ",
            "Mistake; better is ",
        ];
        let is_sentence = line.strip_suffix('.').is_some_and(|it| !it.contains(". "));
        ["Black wins.", "White wins."].contains(&line)
            || is_sentence && starts.iter().any(|start| line.starts_with(start))
    };
    let comment = &mut tree.notes_mut(node).comment;
    *comment = Vec::from_iter(comment.lines().filter(|line| !is_ours(line))).join("\n");
}

/// A line that runs past the game's `end` repeats its last move, so that the game stays as played.
fn add_line(tree: &mut Tree, mut node: NodeId, line: &[Point], end: NodeId) {
    for &point in line {
        if let Some(parent) = tree.parent(node).filter(|_| node == end) {
            let last = tree.move_at(end);
            let twin = tree.children(parent).find(|&it| it != end && tree.move_at(it) == last);
            node = twin.unwrap_or_else(|| tree.add(parent, last));
        }
        node = tree.follow(node, [Some(point)]);
    }
}
