//! The cells that a shape covers. Cells that touch at a corner let nothing through, so a line needs no more.

use super::shape::{Shape, ShapeKind};
use glam::{DAffine2, DVec2, IVec2};
use std::collections::BTreeSet;

/// What lies this near to a border, in cells, lies on it. Tiled writes six digits.
const SLACK: f64 = 1e-3;
/// How far the end of a line may reach into a cell without covering it.
const OVERSHOOT: f64 = 0.1;

/// A block of cells, from `low` up to but without `high`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: IVec2,
    pub high: IVec2,
}

impl Window {
    /// The least that holds the shapes.
    pub fn around<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        let points = shapes.into_iter().flat_map(|shape| &shape.points);
        let (low, high) = points.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        Self { low: (low + SLACK).floor().as_ivec2(), high: (high - SLACK).ceil().as_ivec2() }
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// A border belongs to the cell right of it or below it, unless it is the window's own.
    fn cell_at(self, point: DVec2) -> IVec2 {
        let is_on_edge = (point - self.high.as_dvec2()).abs().cmple(DVec2::splat(SLACK));
        IVec2::select(is_on_edge, self.high.saturating_sub(IVec2::ONE), (point + SLACK).floor().as_ivec2())
    }
}

/// Is told of every step of work, with its cell if it has one, and may refuse to go on.
pub(super) type Visit<'a> = dyn FnMut(Option<IVec2>) -> Result<(), String> + 'a;

/// Visits the cells whose centres are inside a shape, and those along its thin parts. Some lie outside the window.
pub(super) fn cover(shape: &Shape, window: Window, visit: &mut Visit<'_>) -> Result<(), String> {
    let mut raster = Raster { window, visit };
    match shape.kind {
        ShapeKind::Point | ShapeKind::Label => Ok(()),
        ShapeKind::Polyline => raster.polyline(shape.points.clone()),
        ShapeKind::Polygon => raster.polygon(&shape.points),
        ShapeKind::Boxed(to_box) => {
            raster.fill(&shape.points)?;
            thin_middle(to_box).map_or(Ok(()), |ends| raster.polyline(ends.to_vec()))
        }
    }
}

/// The line along the middle of a box that is thinner than a cell.
fn thin_middle(to_box: DAffine2) -> Option<[DVec2; 2]> {
    let sides = to_box.matrix2;
    let along = if sides.x_axis.length() > sides.y_axis.length() { sides.x_axis } else { sides.y_axis };
    let centre = to_box.transform_point2(DVec2::splat(0.5));
    (sides.determinant().abs() < along.length() * (1.0 - SLACK)).then(|| [centre - along / 2.0, centre + along / 2.0])
}

/// Where a line through the centres of a row or a column is inside an outline.
struct Span {
    ends: [DVec2; 2],
    /// It lies between two edges that meet before the next such line.
    is_tip: bool,
}

impl Span {
    /// The cells along `axis` whose centres it holds.
    fn centres(&self, axis: usize) -> std::ops::Range<i32> {
        let [from, to] = self.ends.map(|end| (end[axis] - 0.5).ceil() as i32);
        from..to
    }
}

struct Raster<'a, 'v> {
    window: Window,
    visit: &'a mut Visit<'v>,
}

impl Raster<'_, '_> {
    fn mark(&mut self, point: DVec2) -> Result<(), String> {
        (self.visit)(Some(self.window.cell_at(point)))
    }

    /// Hands over each span that runs along `axis`.
    fn scan(
        &mut self,
        outline: &[DVec2],
        axis: usize,
        mut take: impl FnMut(&mut Self, Span) -> Result<(), String>,
    ) -> Result<(), String> {
        let across = 1 - axis;
        let levels = outline.iter().map(|at| (at[across] - 0.5).ceil() as i32);
        let (first, end) = levels.fold((i32::MAX, i32::MIN), |(first, end), at| (first.min(at), end.max(at)));
        let mut crossings: Vec<(DVec2, [DVec2; 2])> = Vec::new();
        for line in first.max(self.window.low[across])..end.min(self.window.high[across]) {
            let level = f64::from(line) + 0.5;
            crossings.clear();
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                (self.visit)(None)?;
                if (a[across] <= level) != (b[across] <= level) {
                    crossings.push((a + (b - a) * (level - a[across]) / (b[across] - a[across]), [a, b]));
                }
            }
            crossings.sort_by(|(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
            for &[(from, one), (to, other)] in crossings.as_chunks().0 {
                let is_tip = one.iter().any(|corner| other.contains(corner) && (corner[across] - level).abs() < 1.0);
                take(self, Span { ends: [from, to], is_tip })?;
            }
        }
        Ok(())
    }

    /// Says whether any centre was inside.
    fn fill(&mut self, outline: &[DVec2]) -> Result<bool, String> {
        let mut is_any = false;
        self.scan(outline, 0, |raster, span| {
            let (centres, Window { low, high }) = (span.centres(0), raster.window);
            is_any |= !centres.is_empty();
            let y = span.ends[0].y.floor() as i32;
            (centres.start.max(low.x)..centres.end.min(high.x)).try_for_each(|x| (raster.visit)(Some(IVec2::new(x, y))))
        })?;
        Ok(is_any)
    }

    /// Fills it with dropout control, as fonts are drawn: what passes between two centres covers the nearer one.
    fn polygon(&mut self, outline: &[DVec2]) -> Result<(), String> {
        let has_body = self.fill(outline)?;
        let mut dropouts: [BTreeSet<[i32; 2]>; 2] = Default::default();
        for (axis, cells) in dropouts.iter_mut().enumerate() {
            self.scan(outline, axis, |raster, span| {
                if span.centres(axis).is_empty() && !(span.is_tip && has_body) {
                    let middle = span.ends[0].midpoint(span.ends[1]);
                    cells.insert(raster.window.cell_at(middle).into());
                    raster.mark(middle)?;
                }
                Ok(())
            })?;
        }
        let [upright, level] = &dropouts;
        if !has_body && upright.is_empty() && level.is_empty() {
            return self.mark(outline.iter().sum::<DVec2>() / outline.len() as f64);
        }
        // Where a thin arm bends, it may cross neither line through the cell's centre.
        for corner in outline {
            let IVec2 { x, y } = self.window.cell_at(*corner);
            let sides = [-1, 1];
            if sides.iter().any(|side| level.contains(&[x + side, y]))
                && sides.iter().any(|side| upright.contains(&[x, y + side]))
            {
                self.mark(*corner)?;
            }
        }
        Ok(())
    }

    fn polyline(&mut self, mut points: Vec<DVec2>) -> Result<(), String> {
        points.dedup();
        let last = points.len() - 1;
        if last == 0 {
            return self.mark(points[0]);
        } else if points[0] == points[last] {
            points.push(points[1]);
        } else {
            for (end, next) in [(0, 1), (last, last - 1)] {
                let reach = OVERSHOOT.min(points[end].distance(points[next]) / 4.0);
                points[end] = points[end].move_towards(points[next], reach);
            }
        }
        // A square corner on the grid lies in a cell that neither of its sides may run through.
        let is_straight = |a: DVec2, b: DVec2| (a - b).abs().min_element() < SLACK;
        for bend in points.windows(3).filter(|bend| is_straight(bend[0], bend[1]) && is_straight(bend[1], bend[2])) {
            self.mark(bend[1])?;
        }
        points.windows(2).try_for_each(|ends| self.segment(ends[0], ends[1]))
    }

    /// Marks the middle of each piece into which the grid cuts it.
    fn segment(&mut self, from: DVec2, to: DVec2) -> Result<(), String> {
        let (way, mut done) = (to - from, 0.0);
        let sign = way.signum();
        while done < 1.0 {
            let borders = (((from + way * done) * sign + SLACK).floor() + 1.0) * sign;
            let next = ((borders - from) / way).abs().min_element().min(1.0);
            self.mark(from + way * f64::midpoint(done, next))?;
            done = next;
        }
        Ok(())
    }
}
