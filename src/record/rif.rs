//! The XML database of the Renju International Federation. Its rows count from the bottom.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::draft::{Draft, Place, Visit};
use super::encoding::labelled;
use super::notes::add_line;
use super::scan::{Item, scan};
use super::text::{LineCounter, find_word, strip_word};
use super::{Rows, one_line};
use crate::game::{Colour, Outcome, Rule, Size};

/// The real one nests four deep.
const MAX_DEPTH: usize = 100;

/// An element's attributes by their names in small letters, and a game's `move` and `info`.
type Fields = HashMap<String, String>;

/// The rules, players and tournaments that games refer to, by element and `id`.
type Index = HashMap<(String, String), Fields>;

pub(super) fn is_database(text: &str) -> bool {
    text.trim_start().starts_with('<') && find_word(text.as_bytes(), "<database").is_some()
}

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Event::Decl(declaration) = Reader::from_reader(bytes).read_event().ok()? else {
        return None;
    };
    labelled(declaration.encoding()?.ok()?.as_bytes())
}

pub(super) fn read_games(text: &str, visit: Visit) -> Result<()> {
    let mut index = Index::new();
    visit_elements(text, &["rule", "player", "tournament"], |name, fields, _| {
        index.insert((name, field(&fields, "id").to_owned()), fields);
        Ok(())
    })?;
    visit_elements(text, &["game"], |_, game, at| visit(&|| read_game(&game, &index, at)))
}

/// Gives `take` each element of one of these `names`.
fn visit_elements(
    text: &str,
    names: &[&str],
    mut take: impl FnMut(String, Fields, Place) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut lines) = (Reader::from_str(text), LineCounter::new(text));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut open: Vec<String> = Vec::new();
    let mut wanted: Option<(usize, Fields, Place)> = None;
    loop {
        let at = Place::Line(lines.line_at(reader.buffer_position() as usize));
        let content = match reader.read_event().context(at)? {
            Event::Start(element) => {
                let name = element.name().into_inner().to_ascii_lowercase();
                if wanted.is_none() && names.contains(&name.as_str()) {
                    wanted = Some((open.len(), attributes(&element).context(at)?, at));
                }
                open.push(name);
                ensure!(open.len() <= MAX_DEPTH, "{at}: nested deeper than the limit of 100");
                continue;
            }
            Event::End(_) => {
                let name = open.pop().unwrap_or_default();
                if let Some((_, fields, at)) = wanted.take_if(|(depth, ..)| *depth == open.len()) {
                    take(name, fields, at)?;
                }
                continue;
            }
            Event::Eof if open.is_empty() => return Ok(()),
            Event::Eof => bail!("{at}: the file is cut off"),
            Event::Text(text) => text.into_inner().into_owned(),
            Event::CData(text) => text.into_inner().into_owned(),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.into_inner());
                quick_xml::escape::unescape(&reference).map_or(reference.clone(), String::from)
            }
            _ => continue,
        };
        if let Some(((_, fields, _), name)) = wanted.as_mut().zip(open.last()) {
            *fields.entry(name.clone()).or_default() += &content;
        }
    }
}

fn attributes(element: &BytesStart) -> Result<Fields> {
    let mut fields = Fields::new();
    // The check for doubles takes quadratic time.
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0);
        let value = one_line(value.as_deref().unwrap_or(&attribute.value));
        fields.insert(attribute.key.into_inner().to_ascii_lowercase(), value);
    }
    Ok(fields)
}

fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", |value| value.trim())
}

fn read_game(game: &Fields, index: &Index, at: Place) -> Result<Draft> {
    let look_up = |element: &str, id: &str, name: &str| {
        index.get(&(element.to_owned(), id.to_owned())).map_or("", |fields| field(fields, name))
    };
    let tournament = |name| look_up("tournament", field(game, "tournament"), name);
    let player = |colour| {
        one_line(
            &["name", "surname"].map(|it| look_up("player", field(game, colour), it)).join(" "),
        )
    };
    let mut draft = Draft::new(Size::default());
    let rule_id = Some(field(game, "rule")).filter(|id| !id.is_empty());
    let rule = look_up("rule", rule_id.unwrap_or(tournament("rule")), "name");
    let is_gomoku = strip_word(rule, "gomoku").is_some();
    draft.name_rule(rule, Some(if is_gomoku { Rule::Standard } else { Rule::Renju }));
    draft.record.result = match field(game, "bresult").parse() {
        Ok(1.0) => Some(Outcome::Win(Colour::Black)),
        Ok(0.0) => Some(Outcome::Win(Colour::White)),
        Ok(0.5) => Some(Outcome::Draw),
        _ => None,
    };
    let info = &mut draft.record.info;
    (info.black, info.white) = (player("black"), player("white"));
    (info.event, info.date) = (tournament("name").into(), tournament("start").into());
    (info.round, info.comment) = (field(game, "round").into(), field(game, "info").into());
    for (name, meaning) in [("swap", "Swaps"), ("alt", "Other fifth moves")] {
        if field(game, name).contains(char::is_alphanumeric) {
            add_line(&mut info.comment, &format!("{meaning}: {}", field(game, name)));
        }
    }
    for item in field(game, "move").lines().flat_map(scan) {
        if let Item::Move(played) = item.context(at)? {
            draft.play_written(played, Rows::Bottom.on(Size::default()), at)?;
        }
    }
    Ok(draft)
}
