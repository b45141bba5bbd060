//! Bakes a level's triangles into the polygons on which a body of one size can walk, using rerecast.

use super::level::{Bounds, Level};
use super::steps;
use crate::base::{Error, require};
use crate::bestiary::Species;
use crate::terrain::BodySize;
use glam::{IVec2, Vec3, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, Contour, ContourSet, ConvexVolume, Heightfield,
    HeightfieldBuilder, PolygonNavmesh,
};
use std::fmt::Display;

/// The least width of a voxel, in metres. Within the limits, a whole number of voxels spans the body's radius.
const FINEST: f32 = 0.1;
/// The greatest width of a voxel, in metres, unless the level would then have more than `MAX_COLUMNS` columns.
const COARSEST: f32 = 0.2;
/// The most columns of voxels in a level. A larger level gets wider voxels.
const MAX_COLUMNS: f32 = 4e6;
pub(super) const VOXEL_HEIGHT: f32 = 0.1;
/// The most voxels that all of a level's triangles together may touch.
const MAX_VOXELS: f32 = 1e8;
/// The most surfaces that may lie above each other at one point.
const MAX_SURFACES: usize = 60;
/// An island of floor smaller than this, in square metres, is dropped.
const MIN_ISLAND: f32 = 2.5;
/// A region smaller than this, in square metres, is merged with its neighbour.
const MIN_REGION: f32 = 16.0;
/// How far a region's simplified outline may stray from its voxels, in voxels.
const MAX_ERROR: f32 = 1.3;
/// The longest edge of an outline, in metres.
const MAX_EDGE: f32 = 12.0;
pub(super) const MAX_CORNERS: usize = 6;

/// The polygons that rerecast baked, and the voxels that they came from.
pub(super) struct RecastOutput {
    pub polygons: PolygonNavmesh,
    pub voxels: CompactHeightfield,
}

fn too_intricate(why: impl Display) -> Error {
    Error::Invalid(format!("this level is too intricate to bake: {why}"))
}

/// The box that a body's feet must stay out of while a door is closed: the door's own box, adjusted for the body's
/// size. A body can step onto the top of a door, but no `climb` lets it through the lower half.
pub(super) fn doorway(door: Bounds, size: BodySize) -> Bounds {
    let climb: f32 = size.climb.min(door.size().y / 2.0);
    let beside = Vec3::new(size.radius, 0.0, size.radius);
    Bounds { low: door.low - beside - Vec3::Y * size.height, high: door.high + beside - Vec3::Y * climb }
}

/// Bakes a level for one size of body. `progress` is called now and then with the share that is done, from 0 to 1.
pub(super) fn bake(level: &Level, size: BodySize, progress: &mut dyn FnMut(f32)) -> Result<RecastOutput, Error> {
    require("radius", size.radius, Species::MIN_RADIUS..=Species::MAX_RADIUS)?;
    require("height", size.height, Species::HEIGHTS)?;
    require("climb", size.climb, Species::CLIMBS)?;
    require("slope", size.slope, Species::SLOPES)?;
    let fitting = (size.radius / (size.radius / COARSEST).ceil().max(2.0)).max(FINEST);
    let width = fitting.max((level.bounds.size().xz().element_product() / MAX_COLUMNS).sqrt());
    let voxels = |metres: f32, voxel: f32| (metres / voxel - 0.01).ceil() as u16;
    let area = |square_metres: f32| (square_metres / (width * width)) as u16;
    // On the steepest walkable ground, the voxels on either side of one differ in height by this much. That difference
    // must not be mistaken for a ledge.
    let incline = 2.0 * width * libm::tanf(size.slope.to_radians()) + VOXEL_HEIGHT;
    let tall = voxels(size.height, VOXEL_HEIGHT).max(3);
    let [climb, rise] = [size.climb, size.climb.max(incline)].map(|metres| (metres / VOXEL_HEIGHT + 0.01) as u16);

    let mut solid = rasterize(level, size.slope, width, rise, &mut |share| progress(0.4 * share))?;
    solid.filter_low_hanging_walkable_obstacles(climb);
    // On stairs with narrow treads, one neighbour of a voxel is a step up and the other a step down.
    solid.filter_ledge_spans(tall, rise.max(2 * climb));
    solid.filter_walkable_low_height_spans(tall);
    progress(0.5);
    // From here on rerecast keeps headroom in a byte. The filter above has gone by the body's whole height.
    let mut open = solid.into_compact(tall.min(u8::MAX.into()), rise).map_err(too_intricate)?;
    steps::part_at_high_steps(&mut open, climb);
    open.erode_walkable_area(voxels(size.radius, width));
    // Marking each door as a separate Recast area gives it polygons of its own.
    for (area, door) in (1..u8::MAX).cycle().zip(level.doors.values()) {
        let Bounds { low, high } = doorway(*door, size);
        let corners = [[low.x, low.z], [high.x, low.z], [high.x, high.z], [low.x, high.z]];
        let vertices = corners.into_iter().map(Into::into).collect();
        open.mark_convex_poly_area(&ConvexVolume { vertices, min_y: low.y, max_y: high.y, area: AreaType(area) });
    }
    progress(0.6);
    open.build_distance_field();
    open.build_regions(0, area(MIN_ISLAND), area(MIN_REGION)).map_err(too_intricate)?;
    progress(0.9);
    let mut outlines = open.build_contours(MAX_ERROR, voxels(MAX_EDGE, width), BuildContoursFlags::DEFAULT);
    triangulate_complex_regions(&mut outlines);
    Ok(RecastOutput { polygons: outlines.into_polygon_mesh(MAX_CORNERS as u16).map_err(too_intricate)?, voxels: open })
}

fn rasterize(
    level: &Level,
    slope: f32,
    width: f32,
    rise: u16,
    progress: &mut dyn FnMut(f32),
) -> Result<Heightfield, Error> {
    const BATCH: usize = 4096;
    /// A tolerance on the slope test, so that ground of exactly the steepest slope is not lost to rounding.
    const LENIENCE: f32 = 1e-4;
    let touched = |&[a, b, c]: &[Vec3; 3]| {
        let along = (b - a).xz() / width;
        let across = (c - a).xz() / width;
        f64::from(along.perp_dot(across).abs() / 2.0 + along.length() + across.length())
    };
    if level.triangles.iter().map(touched).sum::<f64>() > f64::from(MAX_VOXELS) {
        return Err(too_intricate("too many large triangles overlap"));
    }
    // Start half a voxel low. Floors at round heights then lie in the middle of a voxel, where rounding cannot split
    // them.
    let low = level.bounds.low - Vec3::Y * VOXEL_HEIGHT / 2.0;
    let high = level.bounds.high + width.max(VOXEL_HEIGHT);
    let aabb = Aabb3d { min: low.to_array().into(), max: high.to_array().into() };
    let mut solid =
        HeightfieldBuilder { aabb, cell_size: width, cell_height: VOXEL_HEIGHT }.build().map_err(too_intricate)?;
    let steepest = libm::cosf(slope.to_radians()) - LENIENCE;
    for (nth, corners @ [a, b, c]) in level.triangles.iter().enumerate() {
        let normal: Vec3 = (b - a).cross(c - a).normalize_or_zero();
        let area = if normal.y >= steepest { steps::area_of_floor(normal, width) } else { AreaType::NOT_WALKABLE };
        solid.rasterize_triangle(corners.map(|corner| corner.to_array().into()), area, rise).map_err(too_intricate)?;
        if nth.is_multiple_of(BATCH) {
            progress(nth as f32 / level.triangles.len() as f32);
            if solid.spans.iter().step_by(BATCH).any(|first| has_too_many(&solid, *first)) {
                break;
            }
        }
    }
    if solid.spans.iter().any(|first| has_too_many(&solid, *first)) {
        return Err(too_intricate(format_args!("it has over {MAX_SURFACES} surfaces above each other")));
    }
    Ok(solid)
}

fn has_too_many(solid: &Heightfield, first: Option<rerecast::SpanKey>) -> bool {
    std::iter::successors(first, |key| solid.span(*key).next).nth(MAX_SURFACES).is_some()
}

fn corners(outline: &Contour) -> impl Iterator<Item = IVec2> + Clone {
    outline.vertices.iter().map(|(at, _)| IVec2::new(at.x.into(), at.z.into()))
}

/// Twice the signed area of an outline. A hole has a negative area.
fn area(outline: &Contour) -> i64 {
    corners(outline).zip(corners(outline).cycle().skip(1)).map(|(a, b)| i64::from(b.perp_dot(a))).sum()
}

/// Replaces each region that has holes or crosses itself by triangles, because rerecast cannot triangulate such a
/// region.
fn triangulate_complex_regions(outlines: &mut ContourSet) {
    let mut all = std::mem::take(&mut outlines.contours);
    let blank = outlines.clone();
    all.sort_by_cached_key(|outline| (outline.region.bits(), -area(outline)));
    for region in all.chunk_by(|a, b| a.region == b.region) {
        let (outers, holes) = region.split_at(region.partition_point(|outline| area(outline) >= 0));
        for (nth, outer) in outers.iter().enumerate() {
            let holes = if nth == 0 { holes } else { &[] };
            let alone = ContourSet { contours: vec![outer.clone()], ..blank.clone() };
            if holes.is_empty() && alone.into_polygon_mesh(3).is_ok() {
                outlines.contours.push(outer.clone());
            } else {
                outlines.contours.extend(triangulate(outer, holes));
            }
        }
    }
}

fn triangulate(outer: &Contour, holes: &[Contour]) -> Vec<Contour> {
    let mut ring = Contour { raw_vertices: Vec::new(), ..outer.clone() };
    let mut starts = vec![];
    let mut triangles = vec![];
    for hole in holes {
        starts.push(ring.vertices.len());
        ring.vertices.extend(&hole.vertices);
    }
    earcut::Earcut::new().earcut(corners(&ring).map(|at| at.as_dvec2().to_array()), &starts, &mut triangles);
    let outline = |numbers: &[usize]| {
        let vertices = numbers.iter().map(|number| ring.vertices[*number]).collect();
        let mut triangle = Contour { vertices, raw_vertices: Vec::new(), region: ring.region, area: ring.area };
        if area(&triangle) < 0 {
            triangle.vertices.reverse();
        }
        triangle
    };
    triangles.chunks(3).map(outline).collect()
}
