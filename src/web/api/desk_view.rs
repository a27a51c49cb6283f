//! All that the page needs to draw a study. Its size does not grow with the tree.

use anyhow::Result;
use serde::Serialize;

use super::book::BookView;
use super::desk::Desk;
use super::files::title;
use super::link::Link;
use super::review::Review;
use super::view::{BoardView, Xy, pair};
use crate::game::Game;
use crate::record::{Grade, NodeId, Notes, Record, Tree, verdict};

/// Of the variations beside each move, so many are named, and of those that come next, all.
const MOST_BESIDE: usize = 4;

#[derive(Serialize)]
pub(super) struct DeskView<'a> {
    #[serde(flatten)]
    board: BoardView,
    /// The line at hand. Where that runs past the end of its game, the moves on the board.
    link: Link,
    /// The position on the board, as one that a game can go on from.
    position: Link,
    /// For each move of the line.
    forks: Vec<Fork>,
    /// The moves that the tree has from the position on the board.
    next: Vec<Branch>,
    is_main_line: bool,
    title: String,
    game_comment: &'a str,
    comment: &'a str,
    marks: Vec<(Xy, &'static str)>,
    labels: Vec<(Xy, &'a str)>,
    can_undo: bool,
    can_redo: bool,
    revision: u64,
    times_turned: u32,
    tree_moves: usize,
    review: Option<&'a Review>,
    book: Option<BookView>,
}

/// A move of the line at hand, among the variations that start in its place.
#[derive(Serialize)]
struct Fork {
    taken: Branch,
    others: Vec<Branch>,
    unnamed: usize,
}

#[derive(Serialize)]
struct Branch {
    /// Among its siblings.
    index: usize,
    /// `None` is a pass.
    point: Option<Xy>,
    grade: &'static str,
    has_comment: bool,
}

impl<'a> DeskView<'a> {
    pub(super) fn of(Desk { editor, review, book, times_turned }: &'a Desk) -> Result<Self> {
        let (record, line, ply) = (editor.record(), editor.line(), editor.ply());
        let tip = line.last().copied().unwrap_or(NodeId::ROOT);
        let (game, notes) = (editor.game()?, record.tree.notes(editor.node()));
        let [whole, mut shown] = [tip, editor.node()]
            .map(|node| Record { rule: Some(game.rule()), ..record.line_to(node) });
        // A variation may repeat the moves of a game that was resigned, and go on.
        if tip != record.last_node() {
            (shown.result, shown.finish) = Default::default();
        }
        let status = verdict(&shown, &game);
        let link = Link::of_line(if whole.game().is_ok() { &whole } else { &shown }, ply);
        if shown.lawful_contest().is_err() {
            shown = Record::from(&Game::starting_from(game.situation().clone()));
        }
        let [can_undo, can_redo] = editor.can_undo_and_redo();
        Ok(Self {
            board: BoardView::of(&game, game.outcome(), status, &whole, ply),
            link,
            position: Link::of_line(&shown, ply),
            forks: line.iter().map(|&node| Fork::at(&record.tree, node)).collect(),
            next: branches(&record.tree, editor.node()).map(|(_, branch)| branch).collect(),
            is_main_line: tip == record.last_node(),
            title: title(record),
            game_comment: &record.info.comment,
            comment: &notes.comment,
            marks: notes.marks.iter().map(|(at, shape)| (pair(at), shape.name())).collect(),
            labels: notes.labels.iter().map(|(at, label)| (pair(at), label.as_str())).collect(),
            can_undo,
            can_redo,
            revision: editor.revision(),
            times_turned: *times_turned,
            tree_moves: record.tree.move_count(),
            review: review.as_ref().filter(|it| it.rule == game.rule().to_string()),
            book: book.as_ref().map(|book| BookView::of(book, game.situation())),
        })
    }
}

impl Fork {
    fn at(tree: &Tree, node: NodeId) -> Self {
        let parent = tree.parent(node).expect("it is a move");
        let (mut taken, mut others): (Vec<_>, Vec<_>) =
            branches(tree, parent).partition(|(sibling, _)| *sibling == node);
        let unnamed = others.drain(MOST_BESIDE.min(others.len())..).count();
        let others = others.into_iter().map(|(_, branch)| branch).collect();
        Self { taken: taken.remove(0).1, others, unnamed }
    }
}

fn branches(tree: &Tree, parent: NodeId) -> impl Iterator<Item = (NodeId, Branch)> {
    tree.children(parent).enumerate().map(|(index, node)| {
        let Notes { grade, comment, .. } = tree.notes(node);
        let (point, grade) = (tree.move_at(node).map(pair), grade.map_or("", Grade::sign));
        (node, Branch { index, point, grade, has_comment: !comment.is_empty() })
    })
}
