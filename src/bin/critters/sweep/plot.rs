//! Draws a sweep as SVG: each rate with its interval, against the first number.

use super::results::{Point, SweepResults};
use crate::svg::{self, INK, LINE, MARGIN, WIDTH, escaped, round_step};
use std::fmt::{self, Display, Formatter};

/// Okabe and Ito's palette for colour-blind readers.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"];
/// Each colour is used with each of these patterns of dashes, so there are at most 21 curves.
const DASHES: [&str; 3] = ["none", "8 4", "2 4"];
/// The frame of the plot, in pixels.
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 2.0 * MARGIN;
const TOP: f32 = MARGIN;
const BOTTOM: f32 = 440.0;
const MAX_LABEL_LENGTH: usize = 130;

/// The SVG plot of a sweep, which `Display` writes.
pub struct Plot<'a>(pub &'a SweepResults<'a>);

/// One expectation's points, for one value of each number but the first.
struct Curve<'a> {
    label: String,
    expectation: usize,
    points: Vec<&'a Point>,
}

impl Plot<'_> {
    fn curves(&self) -> impl Iterator<Item = Curve<'_>> {
        let SweepResults { axes, expectations, points, .. } = self.0;
        let firsts = points.iter().filter(|point| point.values[0] == points[0].values[0]);
        firsts.flat_map(move |first| {
            let mut own: Vec<&Point> = points.iter().filter(|point| point.values[1..] == first.values[1..]).collect();
            own.sort_by(|a, b| a.values[0].total_cmp(&b.values[0]));
            let fixed: String =
                axes.iter().zip(&first.values).skip(1).map(|(it, value)| format!("{} = {value}: ", it.path)).collect();
            let curve =
                move |(expectation, text)| Curve { label: format!("{fixed}{text}"), expectation, points: own.clone() };
            expectations.iter().enumerate().map(curve)
        })
    }
}

impl Display for Plot<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let values = || self.0.points.iter().map(|point| point.values[0]);
        let least: f64 = values().fold(f64::MAX, f64::min);
        let span: f64 = Some(values().fold(least, f64::max) - least).filter(|span| *span > 0.0).unwrap_or(1.0);
        let x = |value: f64| LEFT + (RIGHT - LEFT) * ((value - least) / span) as f32;
        let y = |rate: f64| BOTTOM - (BOTTOM - TOP) * rate as f32;
        let most: usize = COLOURS.len() * DASHES.len();
        let count: usize = self.curves().count();
        let height: f32 = BOTTOM + (4 + count.min(most)) as f32 * LINE;
        writeln!(out, "{}{}", svg::opening_tag(height), svg::background(height))?;
        for percent in (0..=100).step_by(25) {
            let y: f32 = y(f64::from(percent) / 100.0);
            writeln!(out, r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#dddddd"/>"##)?;
            writeln!(out, r#"<text x="{}" y="{}" text-anchor="end">{percent}%</text>"#, LEFT - 8.0, y + 4.0)?;
        }
        let step: f64 = round_step(span);
        for nth in (least / step).ceil() as i64..=((least + span) / step + 1e-9).floor() as i64 {
            let x: f32 = x(nth as f64 * step);
            let value: f32 = (nth as f64 * step) as f32;
            writeln!(
                out,
                r#"<path d="M{x:.1} {BOTTOM}v4" stroke="{INK}"/><text x="{x:.1}" y="{}" text-anchor="middle">{value}</text>"#,
                BOTTOM + LINE
            )?;
        }
        let middle: f32 = LEFT.midpoint(RIGHT);
        let path: String = escaped(&self.0.axes[0].path, MAX_LABEL_LENGTH);
        writeln!(
            out,
            r#"<text x="{middle}" y="{}" text-anchor="middle" font-weight="bold">{path}</text>"#,
            BOTTOM + 2.0 * LINE
        )?;
        for (nth, curve) in self.curves().take(most).enumerate() {
            let colour: &str = COLOURS[nth % COLOURS.len()];
            let at = |point: &&Point, rate: f64| format!("{:.1},{:.1} ", x(point.values[0]), y(rate));
            let edge =
                |side: usize| curve.points.iter().map(move |it| at(it, it.scores[curve.expectation].interval()[side]));
            let band: String = edge(0).chain(edge(1).rev()).collect();
            let rates: String = curve.points.iter().map(|it| at(it, it.scores[curve.expectation].rate())).collect();
            let stroke = format!(
                r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{}""#,
                DASHES[nth / COLOURS.len()]
            );
            writeln!(
                out,
                r#"<polygon points="{band}" fill="{colour}" opacity="0.15"/><polyline points="{rates}" {stroke}/>"#
            )?;
            let dots: String = rates.split_whitespace().map(|dot| format!("M{dot}h.01")).collect();
            writeln!(out, r#"<path d="{dots}" stroke="{colour}" stroke-width="7" stroke-linecap="round"/>"#)?;
            let row: f32 = BOTTOM + (3 + nth) as f32 * LINE;
            let label: String = escaped(&curve.label, MAX_LABEL_LENGTH);
            writeln!(
                out,
                r#"<path d="M{LEFT} {}h24" {stroke}/><text x="{}" y="{row}">{label}</text>"#,
                row - 4.0,
                LEFT + 32.0
            )?;
        }
        if count > most {
            writeln!(
                out,
                r#"<text x="{LEFT}" y="{}">and {} more curves, which the table has</text>"#,
                height - LINE,
                count - most
            )?;
        }
        writeln!(out, "</svg>")
    }
}
