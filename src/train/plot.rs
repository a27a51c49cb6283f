//! The losses pass by pass, as SVG.

use plotters::prelude::*;

use super::{EpochLosses, Losses};

const TRAINING: RGBColor = RGBColor(0x9a, 0x9a, 0x9a);
const VALIDATION: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);

pub(crate) fn loss_plot(passes: &[EpochLosses]) -> anyhow::Result<String> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (960, 380)).into_drawing_area();
        page.fill(&WHITE)?;
        let kinds = [("Score", Losses::score as fn(&Losses) -> f64), ("Moves", Losses::moves)];
        for (area, (title, loss)) in page.split_evenly((1, 2)).iter().zip(kinds) {
            let losses =
                passes.iter().flat_map(|pass| [loss(&pass.training), loss(&pass.validation)]);
            let (least, most) = losses.fold((f64::MAX, 0.0), |(a, b), x| (x.min(a), x.max(b)));
            let mut chart = ChartBuilder::on(area)
                .caption(format!("{title}: training (grey), validation (blue)"), ("sans-serif", 18))
                .margin(16)
                .x_label_area_size(40)
                .y_label_area_size(64)
                .build_cartesian_2d(1..passes.len().max(2), least - 0.001..most + 0.001)?;
            chart
                .configure_mesh()
                .max_light_lines(1)
                .x_desc("Pass")
                .y_desc("Loss in nats")
                .draw()?;
            let line = |of: fn(&EpochLosses) -> &Losses, ink: RGBColor| {
                let points = (1..).zip(passes.iter().map(|pass| loss(of(pass))));
                LineSeries::new(points, ink.stroke_width(2)).point_size(2)
            };
            chart.draw_series(line(|pass| &pass.training, TRAINING))?;
            chart.draw_series(line(|pass| &pass.validation, VALIDATION))?;
        }
        page.present()?;
    }
    Ok(svg)
}
