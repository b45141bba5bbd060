//! Rasterizes shapes: finds the cells that a shape covers. Nothing passes between cells that touch at a corner, so a
//! line may step diagonally.

use super::shape::{ObjectShape, ShapeKind};
use glam::{DAffine2, DVec2, IVec2};
use std::collections::BTreeSet;

/// A point within this many cells of a cell's border counts as lying on it, because Tiled writes only six digits.
const SLACK: f64 = 1e-3;
/// How far the end of a line may reach into a cell without covering it, in cells.
const OVERSHOOT: f64 = 0.1;

/// A rectangle of cells, from `low` up to but not including `high`.
#[derive(Clone, Copy)]
pub(super) struct CellRect {
    pub low: IVec2,
    pub high: IVec2,
}

impl CellRect {
    /// The smallest rectangle of cells that holds all the shapes.
    pub fn around<'a>(shapes: impl IntoIterator<Item = &'a ObjectShape>) -> Self {
        let points = shapes.into_iter().flat_map(|shape| &shape.points);
        let (low, high) = points.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        Self { low: (low + SLACK).floor().as_ivec2(), high: (high - SLACK).ceil().as_ivec2() }
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The cell that contains a point. A point on a border belongs to the cell right of it or below it, except on the
    /// rectangle's own right and bottom edges.
    fn cell_at(self, point: DVec2) -> IVec2 {
        let is_on_edge = (point - self.high.as_dvec2()).abs().cmple(DVec2::splat(SLACK));
        IVec2::select(is_on_edge, self.high.saturating_sub(IVec2::ONE), (point + SLACK).floor().as_ivec2())
    }
}

/// A callback for every step of rasterizing. It gets the cell that the step covers, if any, and can return an error to
/// stop.
pub(super) type CellVisitor<'a> = dyn FnMut(Option<IVec2>) -> Result<(), String> + 'a;

/// Visits the cells whose centres are inside a shape, and the cells along its thin parts. Some of them may lie outside
/// `window`.
pub(super) fn cover(shape: &ObjectShape, window: CellRect, visit: &mut CellVisitor<'_>) -> Result<(), String> {
    let mut raster = Rasterizer { window, visit };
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

/// The ends of the centre line of a box that is thinner than a cell, or `None` for a thicker box.
fn thin_middle(to_box: DAffine2) -> Option<[DVec2; 2]> {
    let sides = to_box.matrix2;
    let along = if sides.x_axis.length() > sides.y_axis.length() { sides.x_axis } else { sides.y_axis };
    let centre = to_box.transform_point2(DVec2::splat(0.5));
    (sides.determinant().abs() < along.length() * (1.0 - SLACK)).then(|| [centre - along / 2.0, centre + along / 2.0])
}

/// A stretch of a scanline that is inside an outline. Scanlines run through the centres of a row or a column of cells.
struct ScanlineSpan {
    ends: [DVec2; 2],
    /// Whether the span lies between two edges that meet before the next scanline.
    is_tip: bool,
}

impl ScanlineSpan {
    /// The range of cells along `axis` whose centres lie in the span.
    fn centres(&self, axis: usize) -> std::ops::Range<i32> {
        let [from, to] = self.ends.map(|end| (end[axis] - 0.5).ceil() as i32);
        from..to
    }
}

/// Rasterizes one shape, and passes the cells that it covers to a callback.
struct Rasterizer<'a, 'v> {
    window: CellRect,
    visit: &'a mut CellVisitor<'v>,
}

impl Rasterizer<'_, '_> {
    fn mark(&mut self, point: DVec2) -> Result<(), String> {
        (self.visit)(Some(self.window.cell_at(point)))
    }

    /// Calls `take` with each span of an outline, on the scanlines that run along `axis`.
    fn scan(
        &mut self,
        outline: &[DVec2],
        axis: usize,
        mut take: impl FnMut(&mut Self, ScanlineSpan) -> Result<(), String>,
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
                take(self, ScanlineSpan { ends: [from, to], is_tip })?;
            }
        }
        Ok(())
    }

    /// Visits the cells whose centres are inside an outline, and returns whether any centre was.
    fn fill(&mut self, outline: &[DVec2]) -> Result<bool, String> {
        let mut is_any = false;
        self.scan(outline, 0, |raster, span| {
            let centres = span.centres(0);
            let CellRect { low, high } = raster.window;
            is_any |= !centres.is_empty();
            let y = span.ends[0].y.floor() as i32;
            (centres.start.max(low.x)..centres.end.min(high.x)).try_for_each(|x| (raster.visit)(Some(IVec2::new(x, y))))
        })?;
        Ok(is_any)
    }

    /// Fills a polygon with dropout control, as font rasterizers do: a thin part that passes between two cell centres
    /// covers the nearer cell.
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
        // Where a thin arm bends inside a cell, it may cross neither of that cell's scanlines, so the bend is marked
        // here.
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
        // A right-angled corner on a grid line can lie in a cell that neither of its sides runs through, so it is
        // marked here.
        let is_straight = |a: DVec2, b: DVec2| (a - b).abs().min_element() < SLACK;
        for bend in points.windows(3).filter(|bend| is_straight(bend[0], bend[1]) && is_straight(bend[1], bend[2])) {
            self.mark(bend[1])?;
        }
        points.windows(2).try_for_each(|ends| self.segment(ends[0], ends[1]))
    }

    /// Visits the cells along a line segment, by marking the middle of each piece into which the grid's lines cut it.
    fn segment(&mut self, from: DVec2, to: DVec2) -> Result<(), String> {
        let way = to - from;
        let mut done = 0.0;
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
