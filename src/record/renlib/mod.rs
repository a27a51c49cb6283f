//! RenLib's `.lib`: a tree in pre-order, with two bytes to a node and its texts after it.

mod nodes;
mod read;
mod write;

pub(super) use read::{is_library, read_library};
pub(super) use write::write_library;

use super::{Move, code_page};
use crate::game::Point;

/// The only board.
pub(super) const SIDE: u8 = 15;

/// The version's two bytes follow, and then `0xff` to the header's length.
const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const NEWEST_VERSION: [u8; 2] = [3, 4];

const CENTRE: Point = Point::new(7, 7);

/// Between a comment's title, which is its first line, and the rest.
const TITLE_END: &str = "\x08";

/// A node's second byte.
mod flag {
    /// One follows this node's subtree.
    pub(super) const SIBLING: u8 = 0x80;
    pub(super) const LEAF: u8 = 0x40;
    pub(super) const OLD_COMMENT: u8 = 0x20;
    pub(super) const MARKED: u8 = 0x10;
    pub(super) const COMMENT: u8 = 0x08;
    pub(super) const START: u8 = 0x04;
    /// The node only carries a label.
    pub(super) const NO_MOVE: u8 = 0x02;
    /// Two more bytes of flags follow.
    pub(super) const EXTENSION: u8 = 0x01;
    /// In the last of those.
    pub(super) const LABEL: u8 = 0x01;
}

fn move_of(byte: u8) -> Move {
    byte.checked_sub(1).map(|index| Point::new(index % 16, index / 16))
}

fn byte_of(played: Move) -> u8 {
    played.map_or(0, |point| 16 * point.y + point.x + 1)
}
