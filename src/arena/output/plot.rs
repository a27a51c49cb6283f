//! The ratings and their intervals, as SVG.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::tables::ranked;
use crate::arena::summary::Summary;
use crate::record::one_line;

/// In pixels, without the names.
const WIDTH: u32 = 640;
const ROW_HEIGHT: u32 = 36;
/// Of a Latin letter in a name. Others may be twice as wide.
const LETTER_WIDTH: u32 = 12;
const INK: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);

/// One row a player. An unbounded interval runs off the edge, with no end mark.
pub(super) fn ratings(summary: &Summary) -> anyhow::Result<String> {
    let players = ranked(summary);
    let figures = players.iter().flat_map(|p| [p.rating_low, Some(p.rating), p.rating_high]);
    let (least, most) = figures.flatten().fold((0.0, 0.0), |(a, b), x| (x.min(a), x.max(b)));
    let margin = 20.0 + (most - least) / 10.0;
    let (left, right, rows) = (least - margin, most + margin, players.len() as f64);
    // Plotters escapes their markup.
    let names: Vec<_> = players.iter().map(|player| one_line(&player.name)).collect();
    let width =
        |name: &String| name.chars().map(|letter| letter.len_utf8().div_ceil(2) as u32).sum();
    let letters: u32 = names.iter().map(width).max().unwrap_or(0);

    let mut svg = String::new();
    {
        let size = (WIDTH + LETTER_WIDTH * letters, 60 + ROW_HEIGHT * players.len() as u32);
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .margin_left(20 + LETTER_WIDTH * letters)
            .margin_right(24)
            .x_label_area_size(44)
            .build_cartesian_2d(left..right, 0.0..rows)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .x_desc("Rating in Elo, with its 95% interval")
            .x_label_formatter(&|elo| format!("{elo:.0}"))
            .label_style(("sans-serif", 16))
            .draw()?;
        let name_style =
            TextStyle::from(("sans-serif", 18)).pos(Pos::new(HPos::Right, VPos::Center));
        for (row, player) in players.iter().enumerate() {
            let y = rows - 0.5 - row as f64;
            let (low, high) = (player.rating_low, player.rating_high);
            let bar = vec![(low.unwrap_or(left), y), (high.unwrap_or(right), y)];
            let marks = low.into_iter().chain(high).map(|x| vec![(x, y - 0.2), (x, y + 0.2)]);
            let lines = marks.chain([bar]).map(|line| PathElement::new(line, INK.stroke_width(2)));
            chart.draw_series(lines)?;
            chart.draw_series([Circle::new((player.rating, y), 5, INK.filled())])?;
            let (x, y) = chart.backend_coord(&(left, y));
            area.draw_text(&names[row], &name_style, (x - 10, y))?;
        }
        area.present()?;
    }
    Ok(svg)
}
