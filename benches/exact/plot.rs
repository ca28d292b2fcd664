//! The plot of cases solved against time.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];
const LEAST_SECONDS: f64 = 1e-4;

/// Draws a staircase for each solver, given the seconds of the cases that it solved.
pub fn solved(path: &Path, solvers: &[(&str, Vec<f64>)], cases: usize, limit: f64) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::new(path, (720, 400)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(50)
        .build_cartesian_2d((LEAST_SECONDS..limit).log_scale(), 0..cases + 1)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|seconds| format!("{}", *seconds as f32))
        .x_desc("seconds allowed for each maze")
        .y_desc(format!("longest routes proven, of {cases}"))
        .draw()?;
    for ((name, times), colour) in solvers.iter().zip(COLOURS) {
        let mut times: Vec<f64> = times.iter().map(|seconds| seconds.clamp(LEAST_SECONDS, limit)).collect();
        times.sort_by(f64::total_cmp);
        let stairs = times.iter().zip(0..).flat_map(|(&seconds, solved)| [(seconds, solved), (seconds, solved + 1)]);
        let style = colour.stroke_width(3);
        chart
            .draw_series(LineSeries::new(stairs.chain([(limit, times.len())]), style))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 16)).draw()?;
    Ok(page.present()?)
}
