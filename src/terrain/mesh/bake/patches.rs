//! Cuts the outlines of each sheet into convex patches: a constrained Delaunay triangulation, whose triangles are then
//! merged by Hertel and Mehlhorn's method.

use super::outlines::{Corner, SeamNumbers, SheetEdge, Tolerance, simplify};
use super::sheets::Sheets;
use crate::base::plane::cell_of;
use crate::base::{Rect, cells_between};
use crate::terrain::mesh::geometry::Face;
use crate::terrain::mesh::patch::{Patch, PatchSide, Seam};
use crate::terrain::mesh::surface::Surface;
use glam::Vec2;
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

/// How far an outline may lie nearer to a wall than the body's radius, as a share of that radius.
const TOWARD_WALLS_IN_RADII: f32 = 1.0 / 3.0;
/// The most by which an outline may lie nearer to a wall than the body's radius, in metres.
const MAX_TOWARD_WALLS: f32 = 0.15;
/// How far an outline may cut into the floor, in metres. Twice this must leave a narrow gap open.
const TOWARD_THE_FLOOR: f32 = 0.09;
/// The attempts at a sheet's outlines, which are made until none of them cross. Each is a share of the tolerance, and
/// whether the corners are exact or keep to the lattice.
const ATTEMPTS: [(f32, bool); 4] = [(1.0, true), (0.4, true), (0.1, true), (0.001, false)];

type Triangles = ConstrainedDelaunayTriangulation<Corner>;
type Edge<'a> = DirectedEdgeHandle<'a, Corner, (), CdtEdge<()>, ()>;

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x.into(), self.at.y.into())
    }
}

/// The triangles inside and outside a sheet's outlines.
struct TriangulatedSheet {
    triangles: Triangles,
    /// For each directed edge that lies on a side of an outline, the corner at which that side begins.
    starts: Vec<Option<Corner>>,
    /// Whether each triangle is part of the sheet.
    is_inside: Vec<bool>,
}

/// The convex patches of all the sheets of a tile.
pub(super) fn of_sheets(faces: &[Face], sheets: &Sheets) -> Vec<Patch> {
    let spacing: f32 = sheets.lattice.spacing;
    let toward_walls: f32 = (TOWARD_WALLS_IN_RADII * sheets.clearances.radius).min(MAX_TOWARD_WALLS / spacing);
    let mut seams = SeamNumbers::default();
    let mut patches: Vec<Patch> = Vec::new();
    let mut face_in_cell: Vec<Option<u32>> = vec![None; sheets.lattice.cell_count()];
    for (sheet, members) in (0..).zip(&sheets.members) {
        let boundaries: Vec<Vec<SheetEdge>> = sheets.boundaries(sheet, &mut seams);
        let attempt = |(share, is_exact): (f32, bool)| {
            let tolerance =
                Tolerance { toward_walls: share * toward_walls, toward_the_floor: share * TOWARD_THE_FLOOR / spacing };
            TriangulatedSheet::new(boundaries.iter().map(|edges| simplify(&sheets.outline(edges, is_exact), tolerance)))
        };
        let Some(triangulated) = ATTEMPTS.into_iter().find_map(attempt) else { continue };
        let samples = members.iter().map(|number| &sheets.samples.all[*number]);
        let first: f32 = sheets.samples.all[members[0]].high;
        let is_flat: bool = samples.clone().all(|sample| sample.low == first && sample.high == first);
        for sample in samples.clone() {
            face_in_cell[sheets.lattice.index(sample.cell)] = Some(sample.face);
        }
        for corners in triangulated.convex_parts(&mut seams) {
            let surface =
                if is_flat { Surface::Flat(first) } else { surface_under(&corners, faces, sheets, &face_in_cell) };
            // A patch runs round the other way, so each side begins where the outline's ends.
            let side = |nth: usize| {
                let (corner, next) = (corners[nth], corners[(nth + 1) % corners.len()]);
                let outward: Vec2 = (corner.at - next.at).perp().normalize_or_zero();
                PatchSide { from: sheets.lattice.in_metres(next.at), outward, seam: corner.seam }
            };
            patches.push(Patch::new((0..corners.len()).rev().map(side), surface));
        }
        for sample in samples {
            face_in_cell[sheets.lattice.index(sample.cell)] = None;
        }
    }
    patches
}

/// The floor under a convex part of a sheet, from the triangles of the samples in it.
fn surface_under(corners: &[Corner], faces: &[Face], sheets: &Sheets, face_in_cell: &[Option<u32>]) -> Surface {
    /// The width of the surface's buckets, in metres.
    const BUCKET: f32 = 0.75;
    let lattice = sheets.lattice;
    let in_metres = |Rect { low, high }: Rect| Rect { low: lattice.in_metres(low), high: lattice.in_metres(high) };
    let around = |middle: Vec2| in_metres(Rect::square(middle, 1.0));
    let bounds = Rect::around(corners.iter().map(|corner| corner.at));
    let sides: Vec<(Vec2, Vec2)> =
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| (from.at, to.at - from.at)).collect();
    let mut areas: Vec<(Rect, u32)> = Vec::new();
    for cell in cells_between(cell_of(bounds.low), cell_of(bounds.high)) {
        let middle: Vec2 = cell.as_vec2() + 0.5;
        if let Some(face) = face_in_cell[lattice.index(cell)]
            && sides.iter().all(|(from, along)| along.perp_dot(middle - *from) >= 0.0)
        {
            areas.push((around(middle), face));
        }
    }
    areas.extend(corners.iter().map(|corner| (around(corner.at), sheets.samples.all[corner.sample].face)));
    Surface::new(in_metres(bounds), BUCKET, &areas, |number| faces[number as usize].corners)
}

impl TriangulatedSheet {
    /// Returns `None` if the outlines cross, or do not enclose the sheet.
    fn new(outlines: impl Iterator<Item = Vec<Corner>>) -> Option<Self> {
        let mut triangles = Triangles::new();
        let mut sides: Vec<(FixedVertexHandle, FixedVertexHandle, Corner)> = Vec::new();
        for outline in outlines {
            let vertices = outline.iter().map(|corner| triangles.insert(*corner).ok());
            let vertices: Vec<FixedVertexHandle> = vertices.collect::<Option<_>>()?;
            let ends = vertices.iter().zip(vertices.iter().cycle().skip(1));
            sides.extend(ends.zip(&outline).map(|((from, to), corner)| (*from, *to, *corner)));
        }
        let mut starts: Vec<Option<Corner>> = vec![None; triangles.num_directed_edges()];
        for (from, to, corner) in sides.into_iter().filter(|(from, to, _)| from != to) {
            let edges = triangles.try_add_constraint(from, to);
            if edges.is_empty() {
                return None;
            }
            for edge in edges {
                starts[edge.index()] = Some(corner);
            }
        }
        let mut is_inside: Vec<bool> = vec![false; triangles.num_all_faces()];
        let mut open: Vec<Edge> = triangles.directed_edges().filter(|edge| starts[edge.index()].is_some()).collect();
        while let Some(entry) = open.pop() {
            let triangle = entry.face().as_inner()?;
            if std::mem::replace(&mut is_inside[triangle.index()], true) {
                continue;
            }
            for edge in triangle.adjacent_edges().into_iter().filter(|edge| starts[edge.index()].is_none()) {
                if edge.is_constraint_edge() {
                    return None;
                }
                open.push(edge.rev());
            }
        }
        Some(Self { triangles, starts, is_inside })
    }

    /// The corner at which an edge inside the sheet begins. Where a sheet winds round and touches itself on another floor,
    /// two corners share a vertex, so the sample is taken from the side of the outline that is next to the edge.
    fn corner_at(&self, edge: Edge) -> Corner {
        let vertex: Corner = *edge.from().data();
        let mut around = std::iter::successors(Some(edge), |it| Some(it.cw()).filter(|next| *next != edge));
        let start: Option<Corner> = around.find_map(|it| self.starts[it.index()]);
        Corner { at: vertex.at, ..start.unwrap_or(vertex) }
    }

    /// Merges the triangles across every edge that leaves the result convex, the longest first.
    fn convex_parts(&self, numbers: &mut SeamNumbers) -> Vec<Vec<Corner>> {
        let way = |edge: Edge| edge.to().data().at - edge.from().data().at;
        let number = |edge: Edge| edge.as_undirected().index();
        let inside = || self.triangles.directed_edges().filter(|edge| self.is_inside[edge.face().index()]);
        let mut diagonals: Vec<Edge> =
            inside().filter(|edge| !edge.is_constraint_edge() && edge.index() < edge.rev().index()).collect();
        diagonals.sort_by(|a, b| way(*b).length_squared().total_cmp(&way(*a).length_squared()));
        let mut is_removed: Vec<bool> = vec![false; self.triangles.num_undirected_edges()];
        for diagonal in diagonals {
            let stays_convex = |edge: Edge| {
                let is_kept = |edge: &Edge| !is_removed[number(*edge)];
                let before = std::iter::successors(Some(edge.cw()), |it| Some(it.cw())).find(is_kept);
                let after = std::iter::successors(Some(edge.ccw()), |it| Some(it.ccw())).find(is_kept);
                before
                    .zip(after)
                    .is_some_and(|(before, after)| before != after && way(before).perp_dot(way(after)) >= 0.0)
            };
            is_removed[number(diagonal)] = stays_convex(diagonal) && stays_convex(diagonal.rev());
        }

        let first_seam: u32 = numbers.take(is_removed.len());
        let mut is_traced: Vec<bool> = vec![false; self.starts.len()];
        let mut parts: Vec<Vec<Corner>> = Vec::new();
        for mut edge in inside().filter(|edge| !is_removed[number(*edge)]) {
            let mut corners: Vec<Corner> = Vec::new();
            while !std::mem::replace(&mut is_traced[edge.index()], true) {
                let inner = Seam::Inner(first_seam + number(edge) as u32);
                let seam: Seam = self.starts[edge.index()].map_or(inner, |start| start.seam);
                corners.push(Corner { seam, ..self.corner_at(edge) });
                edge = edge.next();
                while is_removed[number(edge)] {
                    edge = edge.rev().next();
                }
            }
            if corners.len() >= 3 {
                parts.push(corners);
            }
        }
        parts
    }
}
