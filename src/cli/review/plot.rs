//! The course of a game, as SVG.

use plotters::prelude::*;

use super::{ReviewedMove, label};
use crate::record::{Record, one_line};
use crate::study::Mark;

const SIZE: (u32, u32) = (860, 400);
const LONGEST_NAME: usize = 28;
const FONT: (&str, u32) = ("sans-serif", 16);
const INK: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);
/// Each mark's colour and radius: they differ in both, for readers who see few colours.
const MARKS: [(Mark, RGBColor, u32); 3] = [
    (Mark::LosingMove, RGBColor(0xc6, 0x28, 0x28), 8),
    (Mark::MissedWin, RGBColor(0xe6, 0x9f, 0x00), 6),
    (Mark::Mistake, RGBColor(0x55, 0x55, 0x55), 4),
];

/// Black's win rate after each move of a game of `length`, with a dot on each marked move.
pub(super) fn win_rates(
    verdicts: &[ReviewedMove],
    length: usize,
    record: &Record,
) -> anyhow::Result<String> {
    let place = |verdict: &ReviewedMove| (verdict.number, 100.0 * verdict.win_rate);
    let title = format!(
        "{} against {}",
        player(&record.info.black, "Black"),
        player(&record.info.white, "White")
    );
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(title, (FONT.0, 20))
            .margin(14)
            .margin_right(150)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(0..length, 0.0..100.0)?;
        chart
            .configure_mesh()
            // Asked for no light lines at all, an axis of integers overflows.
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .x_desc("Move")
            .y_desc("Black's win rate")
            .y_label_formatter(&|rate| format!("{rate:.0}%"))
            .label_style(FONT)
            .draw()?;
        let course = AreaSeries::new(verdicts.iter().map(place), 50.0, INK.mix(0.15));
        chart.draw_series(course.border_style(INK.stroke_width(2)))?;
        let (right, top) = chart.backend_coord(&(length, 100.0));
        for (row, (mark, colour, radius)) in (0..).zip(MARKS) {
            let has_mark = |verdict: &&ReviewedMove| verdict.fault.is_some_and(|f| f.mark == mark);
            let places = verdicts.iter().filter(has_mark).map(place);
            chart.draw_series(places.map(|place| Circle::new(place, radius, colour.filled())))?;
            let (x, y) = (right + 32, top + 8 + 26 * row);
            area.draw(&Circle::new((x, y), radius, colour.filled()))?;
            area.draw_text(&label(mark), &FONT.into(), (x + 16, y - 6))?;
        }
        area.present()?;
    }
    Ok(svg)
}

/// Plotters escapes the markup.
fn player(name: &str, side: &str) -> String {
    let is_valid_in_xml = |c: &char| !matches!(c, '\u{fffe}' | '\u{ffff}');
    let name: String = one_line(name).chars().filter(is_valid_in_xml).take(LONGEST_NAME).collect();
    if name.is_empty() { side.to_owned() } else { format!("{name} ({side})") }
}
