//! Reads a library of any version up to 3.4.

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::nodes::{Node, Nodes};
use super::{
    CENTRE, HEADER_LENGTH, NEWEST_VERSION, SIDE, SIGNATURE, TITLE_END, byte_of, code_page, flag,
    move_of,
};
use crate::game::Size;
use crate::record::draft::{Draft, Place};
use crate::record::encoding::guess_warning;
use crate::record::{Format, NodeId, one_line};

/// The oldest libraries have no header, and start with their first move.
pub(in crate::record) fn is_library(bytes: &[u8], suggested: Option<Format>) -> bool {
    let is_old = suggested == Some(Format::Lib) && bytes.first() == Some(&byte_of(Some(CENTRE)));
    bytes.starts_with(SIGNATURE) || is_old
}

pub(in crate::record) fn read_library(bytes: &[u8]) -> Result<Draft> {
    let mut nodes = Nodes { bytes, offset: header_length(bytes)? };
    let mut draft = Draft::new(Size::new(SIDE, SIDE)?);
    let encoding = guess_encoding(nodes.clone());
    if encoding != UTF_8 {
        draft.record.code_page = Some(encoding);
        draft.warn(guess_warning(encoding));
    }
    // Where each sibling still to come is added; `None` within a variation that is left out.
    let mut waiting: Vec<Option<NodeId>> = Vec::new();
    let mut parent = Some(NodeId::ROOT);
    let first_offset = nodes.offset;
    while let Some(node) = nodes.next().transpose()? {
        let at = Place::Byte(node.offset);
        if node.has(flag::SIBLING) {
            waiting.push(parent);
        }
        if parent.is_some() {
            let is_root = node.offset == first_offset && node.point == 0;
            parent = match add(&node, is_root, encoding, &mut draft) {
                Ok(()) => Some(draft.node()),
                Err(fault) => draft.forgive(fault, at).map(|()| None)?,
            };
        }
        if node.has(flag::LEAF) {
            let Some(next_parent) = waiting.pop() else { break };
            parent = next_parent;
            // A label before the first move of a position does not end the main line.
            if let Some(parent) = parent.filter(|&parent| parent != draft.node()) {
                draft.back_to(parent);
            }
            ensure!(nodes.clone().next().is_some(), cut_off(bytes));
        }
    }
    ensure!(waiting.is_empty(), cut_off(bytes));
    if nodes.next().is_some() {
        draft.warn("what follows the end of its tree is left out");
    }
    Ok(draft)
}

fn cut_off(bytes: &[u8]) -> anyhow::Error {
    anyhow!("byte {}: the file is cut off, with variations still to come", bytes.len())
}

fn header_length(bytes: &[u8]) -> Result<usize> {
    if !bytes.starts_with(SIGNATURE) {
        return Ok(0);
    }
    let header = bytes.get(..HEADER_LENGTH).context("the file is cut off inside its header")?;
    let version @ [major, minor] = [header[SIGNATURE.len()], header[SIGNATURE.len() + 1]];
    ensure!(version <= NEWEST_VERSION, "RenLib's version {major}.{minor} is newer than 3.4");
    Ok(HEADER_LENGTH)
}

fn guess_encoding(nodes: Nodes) -> &'static Encoding {
    let mut texts = Vec::new();
    for node in nodes.flatten() {
        let comment = if node.has(flag::OLD_COMMENT) { &[] } else { node.comment };
        for text in [comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text.iter().chain(b"\n"));
        }
    }
    code_page::guess(&texts)
}

/// A label belongs to the position before its node's move.
fn add(node: &Node, is_root: bool, encoding: &'static Encoding, draft: &mut Draft) -> Result<()> {
    let (played, before) = (move_of(node.point), draft.node());
    if !is_root && !node.has(flag::NO_MOVE) {
        draft.play(played, format_args!("{:#04x}", node.point), Place::Byte(node.offset))?;
    }
    let size = draft.record.size;
    if let Some(point) = played.filter(|&point| size.contains(point) && !node.label.is_empty()) {
        let label = one_line(&code_page::decode(node.label, encoding));
        if !label.is_empty() {
            draft.record.tree.notes_mut(before).labels.set(point, label);
        }
    }
    if !node.comment.is_empty() || node.has(flag::MARKED | flag::START) {
        let text = match node.has(flag::OLD_COMMENT) {
            true => old_text(node.comment),
            false => code_page::decode(node.comment, encoding),
        };
        let notes = draft.notes();
        notes.add_comment(
            &text.replace("\r\n", "\n").replace(['\r'], "\n").replace(TITLE_END, "\n"),
        );
        notes.is_marked |= node.has(flag::MARKED);
        notes.is_start |= node.has(flag::START);
    }
    Ok(())
}

/// Swedish seven-bit text, whose last byte has its top bit set.
fn old_text(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte & 0x7f {
        b'{' => 'ä',
        b'|' => 'ö',
        b'}' => 'å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        b']' => 'Å',
        ascii => ascii.into(),
    };
    bytes.iter().map(letter).filter(|&c| c != '\0').collect()
}
