//! The numbers that a sweep varies, and the values that each takes.

use std::str::FromStr;

/// The most sets of values that one sweep tries.
pub const MAX_POINTS: usize = 10_000;
/// A range with no step is cut into this many parts.
const DEFAULT_PARTS: f64 = 10.0;

/// One `--set`: the path of a number, and its values.
#[derive(Clone)]
pub struct Axis {
    pub path: String,
    pub values: Vec<f64>,
    /// Whether the values were written without a decimal point, and so a search tries only whole numbers.
    pub is_whole: bool,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = || "expected PATH=40,100,250 or PATH=40..250 or PATH=40..250:30".to_owned();
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.abs() <= 1e12).ok_or_else(usage);
        let (path, written) = text.rsplit_once('=').ok_or_else(usage)?;
        let is_whole: bool = written.replace("..", " ").chars().all(|letter| !".eE".contains(letter));
        let values: Vec<f64> = match written.split_once("..") {
            None => written.split(',').map(number).collect::<Result<_, _>>()?,
            Some((first, rest)) => {
                let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
                range(number(first)?, number(last)?, step.map(number).transpose()?, is_whole)?
            }
        };
        Ok(Self { path: path.to_owned(), values, is_whole })
    }
}

/// The values from `first` to `last`, a `step` apart.
fn range(first: f64, last: f64, step: Option<f64>, is_whole: bool) -> Result<Vec<f64>, String> {
    let parts: f64 = step.map_or(DEFAULT_PARTS, |step| ((last - first) / step).abs());
    if last == first || !(parts > 0.0 && parts < MAX_POINTS as f64) {
        return Err(format!("a range must have two different ends, and fewer than {MAX_POINTS} steps"));
    }
    let value = |nth: u32| first + (last - first) * f64::from(nth) / parts;
    let mut values: Vec<f64> = (0..=(parts + 1e-9) as u32).map(|nth| round_value(value(nth), is_whole)).collect();
    values.dedup();
    Ok(values)
}

/// Rounds a worked-out value to a whole number, or else to the digits that a file's numbers hold.
pub fn round_value(value: f64, is_whole: bool) -> f64 {
    if is_whole { value.round() } else { crate::output::number(value as f32) }
}

/// Every combination of the axes' values. The last axis changes fastest.
pub fn combinations(axes: &[Axis]) -> Result<Vec<Vec<f64>>, String> {
    if axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.values.len())) > MAX_POINTS {
        return Err(format!("a sweep has at most {MAX_POINTS} points"));
    }
    if let Some((_, axis)) =
        axes.iter().enumerate().find(|(nth, it)| axes[..*nth].iter().any(|other| other.path == it.path))
    {
        return Err(format!("`{}` is set twice; list its values with commas", axis.path));
    }
    let extend = |points: Vec<Vec<f64>>, axis: &Axis| {
        points.iter().flat_map(|point| axis.values.iter().map(|value| [point, &[*value][..]].concat())).collect()
    };
    Ok(axes.iter().fold(vec![Vec::new()], extend))
}
