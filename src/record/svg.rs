//! A position as a picture.

use super::{Notation, Notes, Record, Rows, Shape, escape_markup, one_line, verdict};
use crate::game::{Colour, Game, Point, Size};

// Lengths are in pixels.
const CELL: u32 = 36;
/// From the picture's edge to the outermost line.
const MARGIN: u32 = 46;
const STONE_RADIUS: u32 = 16;
const CAPTION_LINE: u32 = 22;
/// A generous width of one letter of the caption.
const CAPTION_LETTER: u32 = 9;

const INK: &str = "#4a3517";
const ACCENT: &str = "#d62f1f";

const GRADIENTS: &str = r##"<defs>
<linearGradient id="quinta-wood" x2="1" y2="1"><stop stop-color="#efcf92"/><stop offset="1" stop-color="#dcb068"/></linearGradient>
<radialGradient id="quinta-black" cx=".36" cy=".3" r=".75"><stop stop-color="#5c5c60"/><stop offset="1" stop-color="#0b0b0d"/></radialGradient>
<radialGradient id="quinta-white" cx=".36" cy=".3" r=".8"><stop offset=".3" stop-color="#fff"/><stop offset="1" stop-color="#cfcdc6"/></radialGradient>
</defs>"##;

/// A self-contained SVG of `game`, the end of `record`: numbered stones, the last move ringed, the
/// winning row and the record's own marks, and a caption.
pub(crate) fn svg_diagram(record: &Record, game: &Game, rows: Rows) -> String {
    let size = record.size;
    let (width, board_height) = (at(size.width() - 1) + MARGIN, at(size.height() - 1) + MARGIN);
    let caption = caption(record, game, (width / CAPTION_LETTER) as usize);
    let height = board_height + CAPTION_LINE * caption.len() as u32 + 14;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        ),
        format!("<title>{}</title>", escape_markup(&caption.join(". "))),
        GRADIENTS.to_owned(),
        format!(r##"<rect width="{width}" height="{height}" fill="#2d2a26"/>"##),
        format!(r#"<rect width="{width}" height="{board_height}" fill="url(#quinta-wood)"/>"#),
        grid(size),
    ];
    parts.extend(coordinates(rows.on(size)));
    parts.extend(star_points(size).map(|point| circle(point, 3, &format!(r#"fill="{INK}""#))));
    parts.extend(winning_band(game.winning_line()));
    parts.extend(record.setup.stones().map(|(colour, point)| stone(colour, point)));
    let notes = record.tree.notes(record.last_node());
    for (index, played) in record.moves().enumerate() {
        let Some(point) = played else { continue };
        parts.push(stone(record.mover(index), point));
        if notes.labels.get(point).is_none() {
            parts.push(move_number(record.mover(index), point, index + 1));
        }
    }
    parts.extend(markup(notes, game));
    let ring = format!(r#"class="last" fill="none" stroke="{ACCENT}" stroke-width="3""#);
    parts.extend(record.moves().last().flatten().map(|last| circle(last, STONE_RADIUS - 1, &ring)));
    for (row, line) in (1..).zip(&caption) {
        let y = board_height + row * CAPTION_LINE;
        parts.push(text(width / 2, y, 14, "#f3ead8", &escape_markup(line)));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// Where the line of a column or row lies.
fn at(index: u8) -> u32 {
    MARGIN + CELL * u32::from(index)
}

fn caption(record: &Record, game: &Game, room: usize) -> Vec<String> {
    let name = |name: &str| {
        let name = one_line(name);
        let room = room.saturating_sub(20).max(8) / 2;
        match name.char_indices().nth(room) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None if name.is_empty() => "?".to_owned(),
            None => name,
        }
    };
    let mut lines = Vec::new();
    if !(record.info.black.is_empty() && record.info.white.is_empty()) {
        lines.push(format!(
            "{} (Black) – {} (White)",
            name(&record.info.black),
            name(&record.info.white)
        ));
    }
    lines.push(format!("{} · {}", verdict(record, game), game.rule()));
    lines
}

fn grid(size: Size) -> String {
    let (right, bottom) = (at(size.width() - 1), at(size.height() - 1));
    let columns = (1..size.width() - 1).map(|x| format!("M{} {MARGIN}V{bottom}", at(x)));
    let rows = (1..size.height() - 1).map(|y| format!("M{MARGIN} {}H{right}", at(y)));
    let inner: String = columns.chain(rows).collect();
    format!(
        r#"<path d="{inner}" fill="none" stroke="{INK}" stroke-opacity=".75"/>
<path d="M{MARGIN} {MARGIN}H{right}V{bottom}H{MARGIN}Z" fill="none" stroke="{INK}" stroke-width="2"/>"#
    )
}

/// On all four sides, to read as `h8`; or as `x,y` where the letters run out.
fn coordinates(notation: Notation) -> Vec<String> {
    const GAP: u32 = 30;
    let size = notation.size;
    let label = |x, y, label: &str| text(x, y + 4, 13, INK, label);
    let columns = (0..size.width()).flat_map(|x| {
        [MARGIN - GAP, at(size.height() - 1) + GAP]
            .map(|y| label(at(x), y, &notation.column_label(x)))
    });
    let rows = (0..size.height()).flat_map(|y| {
        let number = notation.row_label(y);
        [MARGIN - GAP, at(size.width() - 1) + GAP].map(|x| label(x, at(y), &number))
    });
    columns.chain(rows).collect()
}

/// Four near the corners of a board that has room for them, and the centre if there is one.
fn star_points(size: Size) -> impl Iterator<Item = Point> {
    let (width, height) = (size.width(), size.height());
    let shorter = width.min(height);
    let inset = if shorter >= 13 { 3 } else { 2 };
    let corners = [inset, width - 1 - inset]
        .into_iter()
        .flat_map(move |x| [inset, height - 1 - inset].map(|y| Point::new(x, y)));
    let centre = (width % 2 == 1 && height % 2 == 1).then(|| size.centre());
    corners.filter(move |_| shorter >= 9).chain(centre)
}

/// Drawn beneath the stones, so that their numbers stay legible.
fn winning_band(row: &[Point]) -> Option<String> {
    let (from, to) = (row.first()?, row.last()?);
    let (x1, y1, x2, y2) = (at(from.x), at(from.y), at(to.x), at(to.y));
    Some(format!(
        r#"<path class="win" d="M{x1} {y1}L{x2} {y2}" stroke="{ACCENT}" stroke-opacity=".55" stroke-width="{}" stroke-linecap="round"/>"#,
        2 * STONE_RADIUS + 10
    ))
}

fn stone(colour: Colour, point: Point) -> String {
    let paint = match colour {
        Colour::Black => r#"class="black" fill="url(#quinta-black)""#,
        Colour::White => {
            r##"class="white" fill="url(#quinta-white)" stroke="#8a8478" stroke-width=".6""##
        }
    };
    let shadow = circle(point, STONE_RADIUS, r#"transform="translate(1 2)" fill-opacity=".25""#);
    shadow + &circle(point, STONE_RADIUS, paint)
}

/// The marks and labels of a position. A label is cut to what fits on a stone.
fn markup(notes: &Notes, game: &Game) -> impl Iterator<Item = String> {
    let marks = notes.marks.iter().map(|(point, shape)| {
        let outline = match shape {
            Shape::Circle => "m-11 0a11 11 0 0 0 22 0a11 11 0 0 0-22 0",
            Shape::Square => "m-10-10h20v20h-20z",
            Shape::Triangle => "m0-13l11 19h-22z",
            Shape::Cross => "m-9-9l18 18m0-18l-18 18",
        };
        let (x, y) = (at(point.x), at(point.y));
        format!(r#"<path class="mark" d="M{x} {y}{outline}" fill="none" stroke="{ACCENT}" stroke-width="2"/>"#)
    });
    let labels = notes.labels.iter().map(|(point, label)| {
        let (ground, ink) = match game.stone(point) {
            None => (circle(point, 12, r##"fill="#e6c07d""##), INK),
            Some(Colour::Black) => (String::new(), "#fff"),
            Some(Colour::White) => (String::new(), "#111"),
        };
        let label: String = label.chars().take(4).collect();
        ground + &text(at(point.x), at(point.y) + 5, 14, ink, &escape_markup(&label))
    });
    labels.chain(marks)
}

fn move_number(colour: Colour, point: Point, number: usize) -> String {
    let font = match number {
        ..100 => 15,
        100..1000 => 12,
        _ => 10,
    };
    let fill = if colour == Colour::Black { "#fff" } else { "#111" };
    text(at(point.x), at(point.y) + font / 3, font, fill, &number.to_string())
}

fn circle(point: Point, radius: u32, attributes: &str) -> String {
    format!(r#"<circle cx="{}" cy="{}" r="{radius}" {attributes}/>"#, at(point.x), at(point.y))
}

/// `content` must already be escaped.
fn text(x: u32, y: u32, font: u32, fill: &str, content: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" font-size="{font}" fill="{fill}">{content}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, points};

    #[test]
    fn stones_the_last_move_and_the_winning_row_are_drawn() {
        let game = game(Rule::Freestyle, "0,0 0,1 1,0 1,1 2,0 2,1 4,0 3,1 3,0");
        let svg = svg_diagram(&Record::from(&game), &game, Rows::Top);
        assert_eq!(svg.matches(r#"class="black""#).count(), 5);
        assert_eq!(svg.matches(r#"class="white""#).count(), 4);
        assert!(svg.contains(r#"cx="154" cy="46" r="15" class="last""#));
        assert!(svg.contains(r#"class="win" d="M46 46L190 46""#));
        assert!(svg.contains("Black wins"));
    }

    #[test]
    fn names_stay_text() {
        let game = game(Rule::Freestyle, "");
        let mut record = Record::from(&game);
        record.info.black = "<script>&".to_owned();
        record.tree.notes_mut(record.last_node()).labels.set(Point::new(0, 0), "<b>".to_owned());
        let svg = svg_diagram(&record, &game, Rows::Top);
        assert!(svg.contains(">&lt;b&gt;</text>"));
        assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
    }

    #[test]
    fn star_points_suit_the_size() {
        let stars = |size: &str| star_points(size.parse().unwrap()).collect::<Vec<_>>();
        assert_eq!(stars("15"), points("3,3 3,11 11,3 11,11 7,7"));
        assert_eq!(stars("20"), points("3,3 3,16 16,3 16,16"));
        assert_eq!(stars("5"), points("2,2"));
    }
}
