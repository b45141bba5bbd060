//! Reads the `.map` files of the Moving AI benchmarks: a header, the word `map`, and rows of letters.

use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;
use crate::terrain::{Cell, Grid};

fn cell(letter: char) -> Option<Cell> {
    match letter {
        '.' | 'G' | 'S' => Some(Cell::Ground),
        'W' => Some(Cell::Water),
        '@' | 'O' | 'T' => Some(Cell::Wall),
        _ => None,
    }
}

pub(super) fn read(source: &SourceFile, report: &DiagnosticCollector) -> Option<Grid> {
    let mut lines = (1..).zip(source.text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    let whole_line = |number: usize, line: &str| source.at(number, 1, line.len());
    let header = || Some("a map starts with the lines `type octile`, `height H`, `width W` and `map`".to_owned());

    let mut width = None;
    let mut height = None;
    let (width, height) = loop {
        let Some((number, line)) = lines.next() else {
            return report.error(&source.at_offset(source.text.len()), "the file ends before its rows begin", header());
        };
        let (side, given) = match (&line.split_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            (["type", _], _) => continue,
            (["width", given], _) => (&mut width, *given),
            (["height", given], _) => (&mut height, *given),
            (["map"], Some(size)) => break size,
            _ => return report.error(&whole_line(number, line), "this is not the header of a Moving AI map", header()),
        };
        let message = format!("a map's sides must be 1 to {} cells", Grid::LONGEST_SIDE);
        let given = given.parse().ok().filter(|side| (1..=Grid::LONGEST_SIDE).contains(side));
        *side = Some(given.or_else(|| report.error(&whole_line(number, line), message, None))?);
    };

    let mut rows = Vec::new();
    for (number, row) in lines {
        if rows.len() == height as usize {
            return report.error(
                &whole_line(number, row),
                format!("the map has more rows than its height, {height}"),
                None,
            );
        }
        if let Some((column, letter)) = (1..).zip(row.chars()).find(|(_, letter)| cell(*letter).is_none()) {
            let help = "`.GS` are ground, `W` is water and `@OT` are wall".to_owned();
            return report.error(&source.at(number, column, 1), format!("`{letter}` is not a cell"), Some(help));
        }
        if row.len() != width as usize {
            let message = format!("this row has {} cells, but the map's width is {width}", row.len());
            return report.error(&whole_line(number, row), message, None);
        }
        rows.push(row.as_bytes());
    }
    if rows.len() < height as usize {
        let message = format!("the map ends after {} rows, but its height is {height}", rows.len());
        return report.error(&source.at_offset(source.text.trim_end().len()), message, None);
    }
    Grid::new(width, height, |x, y| cell(rows[y as usize][x as usize].into()).unwrap_or(Cell::Wall)).ok()
}
