//! A library as a flat run of nodes.

use anyhow::{Context, Result};

use super::flag;

pub(super) struct Node<'a> {
    pub(super) offset: usize,
    pub(super) point: u8,
    pub(super) flags: u8,
    /// Empty where there is none, like the label.
    pub(super) comment: &'a [u8],
    pub(super) label: &'a [u8],
}

impl Node<'_> {
    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

#[derive(Clone)]
pub(super) struct Nodes<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) offset: usize,
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Result<Node<'a>>;

    /// Real files may end in one stray byte. An error is the last item.
    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.offset;
        let [point, flags] = self.pair()?;
        let node = self.texts(Node { offset, point, flags, comment: &[], label: &[] });
        if node.is_none() {
            self.offset = self.bytes.len();
        }
        Some(node.with_context(|| format!("byte {offset}: the file is cut off inside this move")))
    }
}

impl<'a> Nodes<'a> {
    fn texts(&mut self, mut node: Node<'a>) -> Option<Node<'a>> {
        let [_, more_flags] = if node.has(flag::EXTENSION) { self.pair()? } else { [0; 2] };
        if node.has(flag::OLD_COMMENT) {
            node.comment = self.text_through(|byte| byte >= 0x80)?;
        } else if node.has(flag::COMMENT) {
            node.comment = self.text()?;
        }
        if more_flags & flag::LABEL != 0 {
            node.label = self.text()?;
        }
        Some(node)
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes.get(self.offset..)?.first_chunk()?;
        self.offset += 2;
        Some(pair)
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        self.text_through(|byte| byte == 0)?.strip_suffix(&[0])
    }

    /// Every text is padded to an even length.
    fn text_through(&mut self, is_last: fn(u8) -> bool) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.offset..)?;
        let length = rest.iter().position(|&byte| is_last(byte))? + 1;
        self.offset += length.next_multiple_of(2);
        Some(&rest[..length])
    }
}
