//! SGF as a flat run of tokens.
//!
//! The crates that parse it give no line numbers, drop lower-case names, and overflow the stack when
//! a long game is freed.

use std::borrow::Cow;

use anyhow::{Result, bail};

use crate::record::escape::excerpt;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
    /// Signs that are no part of SGF, such as a ruled line.
    Stray(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    name: &'a str,
    /// `[a][b]`, still escaped.
    values: &'a str,
}

impl<'a> Property<'a> {
    /// In capitals. Old files pad names with small letters, as in `AddBlack`.
    pub(super) fn name(self) -> Cow<'a, str> {
        if !self.name.contains(|c: char| c.is_ascii_lowercase()) {
            self.name.into()
        } else if self.name.len() > 2 && self.name.contains(|c: char| c.is_ascii_uppercase()) {
            self.name.chars().filter(char::is_ascii_uppercase).collect()
        } else {
            self.name.to_ascii_uppercase().into()
        }
    }

    /// With their brackets and escapes.
    pub(super) fn written_values(self) -> &'a str {
        self.values.trim_start()
    }

    /// The first value.
    pub(super) fn value(self) -> Cow<'a, str> {
        self.values().next().unwrap_or_default()
    }

    pub(super) fn values(self) -> impl Iterator<Item = Cow<'a, str>> {
        let mut rest = self.values;
        std::iter::from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(unescape(value))
        })
    }
}

/// Where the first game starts. Text such as a mail's header may stand before it.
pub(in crate::record) fn first_game_offset(text: &str) -> Option<usize> {
    let mut run_start = None;
    for (offset, c) in text.char_indices() {
        match c {
            '(' => run_start = run_start.or(Some(offset)),
            ';' if run_start.is_some() => return run_start,
            _ if c.is_whitespace() => {}
            _ => run_start = None,
        }
    }
    None
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line that `rest` starts on.
    line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut tokens = Self { rest: text, line: 1 };
        tokens.advance(first_game_offset(text).unwrap_or(0));
        tokens
    }

    /// The next token and its line.
    pub(super) fn next(&mut self) -> Result<Option<(usize, Token<'a>)>> {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        let line = self.line;
        let token = match self.rest.as_bytes().first() {
            None => return Ok(None),
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(_) => {
                let is_stray = |c: char| !c.is_alphanumeric() && !"()[];\n".contains(c);
                let length = self.rest.len() - self.rest.trim_start_matches(is_stray).len();
                if length == 0 {
                    return Ok(Some((line, Token::Property(self.property()?))));
                }
                let stray = Token::Stray(self.rest[..length].trim_end());
                self.advance(length);
                return Ok(Some((line, stray)));
            }
        };
        self.advance(1);
        Ok(Some((line, token)))
    }

    /// Skips prose between games, but nothing that could be a piece of one.
    pub(super) fn skip_prose(&mut self) {
        self.advance(self.rest.find(['(', ')', '[']).unwrap_or(self.rest.len()));
    }

    fn property(&mut self) -> Result<Property<'a>> {
        let after_name = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = &self.rest[..self.rest.len() - after_name.len()];
        if name.is_empty() || !after_name.trim_start().starts_with('[') {
            let found = excerpt(self.rest.lines().next().unwrap_or_default());
            bail!("line {}: expected a property such as B[hh], found {found}", self.line);
        }
        let mut rest = after_name;
        while rest.trim_start().starts_with('[') {
            let Some((_, after)) = split_value(rest) else {
                bail!("line {}: the value of {} has no closing ]", self.line, excerpt(name));
            };
            rest = after;
        }
        let values = &after_name[..after_name.len() - rest.len()];
        self.advance(name.len() + values.len());
        Ok(Property { name, values })
    }

    fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }
}

/// The inside of the `[value]` that `text` starts with, and what follows it.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    let mut is_escaped = false;
    let end = inside.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        // An escaped line break only wraps the file.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text.into()
}
