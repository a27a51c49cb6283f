//! Reads the games of an SGF file, and the tree of each.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::properties::{read_note, read_stones};
use super::tokens::{Property, Token, Tokens};
use crate::game::Size;
use crate::record::draft::{Draft, Place, Visit};
use crate::record::encoding::{Clues, labelled};
use crate::record::escape::excerpt;
use crate::record::text::find_word;
use crate::record::{NodeId, Setup};

const MAX_DEPTH: usize = 10_000;

pub(in crate::record) fn encoding_clues(bytes: &[u8]) -> Clues {
    let label = find_word(bytes, "CA[").and_then(|at| bytes[at + 3..].split(|&b| b == b']').next());
    // In Shift JIS and GBK, such a backslash is half of a name's last character.
    let ends_value = |window: &[u8]| {
        matches!(
            window,
            [0x81..=0xff, b'\\', b']', b';' | b'(' | b')' | b'\r' | b'\n' | b'A'..=b'Z']
        )
    };
    Clues {
        declared: label.and_then(labelled),
        has_trailing_backslash: bytes.windows(4).any(ends_value),
    }
}

/// `size` serves where a game states none.
pub(in crate::record) fn read_games(text: &str, size: Option<Size>, visit: Visit) -> Result<()> {
    let mut tokens = Tokens::new(text);
    loop {
        let start = tokens.clone();
        if !skip_game(&mut tokens)? {
            return Ok(());
        }
        visit(&|| read_game(start.clone(), size))?;
        tokens.skip_prose();
    }
}

/// Checks the brackets of one game. False at the file's end.
fn skip_game(tokens: &mut Tokens) -> Result<bool> {
    let first_line = match tokens.next()? {
        None => return Ok(false),
        Some((line, Token::Open)) => line,
        Some((line, _)) => bail!("line {line}: this lies outside a game, which starts with (;"),
    };
    let (mut depth, mut is_in_node) = (1, false);
    while depth > 0 {
        let Some((line, token)) = tokens.next()? else {
            bail!("line {first_line}: the game that starts here has no closing )");
        };
        match token {
            Token::Open => (depth, is_in_node) = (depth + 1, false),
            Token::Close => (depth, is_in_node) = (depth - 1, false),
            Token::Node => is_in_node = true,
            Token::Property(_) => ensure!(is_in_node, "line {line}: expected ; before a property"),
            Token::Stray(_) => {}
        }
        ensure!(depth <= MAX_DEPTH, "line {line}: nested deeper than the limit of 10,000");
    }
    Ok(true)
}

/// Read ahead, since set-up stones may stand before it.
fn stated_size(mut tokens: Tokens) -> Result<Option<Size>> {
    while let Some((line, token)) = tokens.next()? {
        match token {
            Token::Close => break,
            Token::Property(property) if property.name() == "SZ" => {
                let size = property.value().replace(':', "x").parse().ok();
                return size.map(Some).with_context(|| {
                    format!("line {line}: bad board size: expected sides from 5 to 32, as in SZ[15] or SZ[20:15]")
                });
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Where a variation that is still open began.
struct Fork {
    node: NodeId,
    /// The stones set up by then. A variation's own would be wrong for its siblings.
    set_up: usize,
}

fn read_game(mut tokens: Tokens, size: Option<Size>) -> Result<Draft> {
    let stated = stated_size(tokens.clone())?;
    let mut draft = Draft::new(stated.or(size).unwrap_or_default());
    let set_up = |draft: &Draft| draft.record.setup.black.len() + draft.record.setup.white.len();
    let mut forks: Vec<Fork> = Vec::new();
    // While a variation is left out: how many were open in it.
    let mut skipped_depth = None;
    let mut is_setup_shared = true;
    // A node that only heads a variation. Its notes are for the first move there.
    let mut heading = None;
    let mut is_head = false;
    while let Some((line, token)) = tokens.next()? {
        if let Some(heading) = heading.take_if(|_| matches!(token, Token::Open | Token::Close)) {
            read_node(read_note, &heading, &mut draft)?;
        }
        match token {
            Token::Open => forks.push(Fork { node: draft.node(), set_up: set_up(&draft) }),
            Token::Close => {
                let Some(fork) = forks.pop().filter(|_| !forks.is_empty()) else { break };
                draft.back_to(fork.node);
                is_setup_shared &= fork.set_up == set_up(&draft);
                skipped_depth = skipped_depth.filter(|&depth| depth <= forks.len());
            }
            Token::Node if skipped_depth.is_none() => {
                let before = (draft.node(), set_up(&draft));
                let read = match is_setup_shared {
                    true => read_node(read_stones, &tokens, &mut draft),
                    false => Err(anyhow!("line {line}: it starts from other set-up stones")),
                };
                if let Err(fault) = read {
                    draft.forgive(fault, Place::Line(line))?;
                    skipped_depth = Some(forks.len());
                } else if is_head && before == (draft.node(), set_up(&draft)) {
                    heading = Some(tokens.clone());
                } else {
                    // After the move, though they may stand before it.
                    let mut nodes = heading.take().into_iter().chain([tokens.clone()]);
                    nodes.try_for_each(|node| read_node(read_note, &node, &mut draft))?;
                }
            }
            Token::Stray(text) => {
                draft.warn(format_args!("line {line}: {} is skipped", excerpt(text)));
            }
            Token::Node | Token::Property(_) => {}
        }
        is_head = matches!(token, Token::Open) && forks.len() > 1;
    }
    let has_stones = draft.record.tree.move_count() > 0 || draft.record.setup != Setup::default();
    ensure!(has_stones || stated.is_some(), "it holds no moves, no stones and no board size");
    Ok(draft)
}

/// Gives `read` each property of the node that `tokens` are in.
fn read_node(
    read: fn(Property, Place, &mut Draft) -> Result<()>,
    tokens: &Tokens,
    draft: &mut Draft,
) -> Result<()> {
    let mut tokens = tokens.clone();
    while let Some((line, token @ (Token::Property(_) | Token::Stray(_)))) = tokens.next()? {
        if let Token::Property(property) = token {
            read(property, Place::Line(line), draft)?;
        }
    }
    Ok(())
}
