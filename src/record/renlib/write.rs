//! Writes a library as RenLib does.

use encoding_rs::Encoding;

use super::{
    CENTRE, HEADER_LENGTH, NEWEST_VERSION, SIGNATURE, TITLE_END, byte_of, code_page, flag,
};
use crate::game::Point;
use crate::record::notes::add_line;
use crate::record::tree::Step;
use crate::record::{Move, NodeId, Notes, Record, Tree};

/// It has no node for the empty board, and no passes.
const ROOTLESS_VERSION: [u8; 2] = [3, 0];

struct Writer {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

/// The game's comment joins that of the empty board.
pub(in crate::record) fn write_library(record: &Record) -> Vec<u8> {
    let tree = &record.tree;
    let mut root =
        Notes { comment: record.info.comment.clone(), ..tree.notes(NodeId::ROOT).clone() };
    root.add_comment(&tree.notes(NodeId::ROOT).comment);
    let is_pass = |step| matches!(step, Step::Enter(node) if tree.move_at(node).is_none());
    let has_root = root != *Notes::NONE
        || !tree.children(NodeId::ROOT).map(|node| tree.move_at(node)).eq([Some(CENTRE)])
        || tree.tour(NodeId::ROOT).any(is_pass);

    let mut bytes =
        [SIGNATURE, if has_root { &NEWEST_VERSION } else { &ROOTLESS_VERSION }].concat();
    bytes.resize(HEADER_LENGTH, 0xff);
    let encoding = code_page::choose(&foreign_texts(record), record.code_page);
    let mut writer = Writer { bytes, encoding };
    if has_root {
        writer.node(None, leaf_flag(tree, NodeId::ROOT), &root, None);
    }
    for step in tree.tour(NodeId::ROOT).chain([Step::Leave(NodeId::ROOT)]) {
        match step {
            Step::Enter(node) => writer.move_node(tree, node),
            Step::Leave(node) => writer.label_nodes(tree, node),
        }
    }
    writer.bytes
}

/// All the texts that are not ASCII, a line each.
fn foreign_texts(record: &Record) -> String {
    let notes = record.tree.all_notes();
    let texts = notes.flat_map(|it| it.labels.iter().map(|(_, label)| label).chain([&it.comment]));
    let mut all = String::new();
    for text in [&record.info.comment].into_iter().chain(texts).filter(|text| !text.is_ascii()) {
        add_line(&mut all, text);
    }
    all + "\n"
}

/// The labels of a position that no move from it can carry.
fn loose_labels(tree: &Tree, node: NodeId) -> impl Iterator<Item = (Point, &String)> {
    let is_played = move |point| tree.children(node).any(|it| tree.move_at(it) == Some(point));
    tree.notes(node).labels.iter().filter(move |&(point, _)| !is_played(point))
}

fn leaf_flag(tree: &Tree, node: NodeId) -> u8 {
    let is_leaf = tree.children(node).next().is_none() && tree.notes(node).labels.is_empty();
    flag_if(is_leaf, flag::LEAF)
}

fn flag_if(holds: bool, flag: u8) -> u8 {
    if holds { flag } else { 0 }
}

impl Writer {
    fn move_node(&mut self, tree: &Tree, node: NodeId) {
        let (played, parent) = (tree.move_at(node), tree.parent(node).unwrap_or(node));
        let has_sibling =
            tree.next_sibling(node).is_some() || loose_labels(tree, parent).next().is_some();
        let label = played.and_then(|point| tree.notes(parent).labels.get(point));
        let flags = flag_if(has_sibling, flag::SIBLING) | leaf_flag(tree, node);
        self.node(played, flags, tree.notes(node), label);
    }

    /// These follow the moves from `node`, as its last children.
    fn label_nodes(&mut self, tree: &Tree, node: NodeId) {
        let mut labels = loose_labels(tree, node).peekable();
        while let Some((point, label)) = labels.next() {
            let flags =
                flag::NO_MOVE | flag::LEAF | flag_if(labels.peek().is_some(), flag::SIBLING);
            self.node(Some(point), flags, Notes::NONE, Some(label));
        }
    }

    fn node(&mut self, played: Move, flags: u8, notes: &Notes, label: Option<&String>) {
        let has_comment = !notes.comment.is_empty();
        let flags = flags
            | flag_if(notes.is_marked, flag::MARKED)
            | flag_if(notes.is_start, flag::START)
            | flag_if(has_comment, flag::COMMENT)
            | flag_if(label.is_some(), flag::EXTENSION);
        self.bytes.extend([byte_of(played), flags]);
        self.bytes.extend(label.iter().flat_map(|_| [0, flag::LABEL]));
        if has_comment {
            self.text(&notes.comment.replacen('\n', TITLE_END, 1).replace('\n', "\r\n"));
        }
        if let Some(label) = label {
            self.text(label);
        }
    }

    fn text(&mut self, text: &str) {
        self.bytes.extend(code_page::encode(&text.replace('\0', " "), self.encoding));
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}
