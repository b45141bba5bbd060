//! Reads Wavefront OBJ files. Only the faces are needed, so material files are never opened.

use super::model::{Model, Part, Triangle};
use super::names::SkipList;
use crate::base::Name;
use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;
use crate::terrain::Level;
use glam::Vec3;
use std::mem::replace;
use tobj::{LoadError, LoadOptions};

/// The most corners that a face may have. The time to triangulate a face grows with the square of their number.
const MAX_CORNERS: usize = 10_000;

/// The faces from one `o` or `g` statement to the next.
#[derive(Clone, Copy, Default)]
struct FaceGroup<'a> {
    object: &'a str,
    group: &'a str,
    faces: usize,
}

pub(super) fn read(source: &SourceFile, skips: &mut SkipList, report: &DiagnosticCollector) -> Option<Model> {
    let (geometry, groups) = geometry(&source.text);
    let mut unread = geometry.as_bytes();
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let models = match tobj::load_obj_buf(&mut unread, &options, |_| Err(LoadError::OpenFileFailed)) {
        Ok((models, _)) => models,
        Err(error) => return refuse(error, &geometry[..geometry.len() - unread.len()], source, report),
    };
    // tobj is shown no names, so it makes one mesh of all faces.
    let tobj::Mesh { positions, indices, face_arities, .. } =
        models.into_iter().next().map(|it| it.mesh).unwrap_or_default();
    let corners: &[[f32; 3]] = positions.as_chunks().0;
    let mut rest: &[u32] = &indices;
    // tobj lists no face sizes for a mesh that has only triangles.
    let mut sizes = face_arities.into_iter().map(|size| size as usize);
    let mut faces = std::iter::from_fn(|| rest.split_off(..sizes.next().unwrap_or(3)));
    let mut model = Model::default();
    let mut count: usize = 0;
    for (node, FaceGroup { object, group, faces: size }) in groups.into_iter().filter(|it| it.faces > 0).enumerate() {
        // A `g` statement may name one group that has spaces in its name, or several.
        let all_names = [object, group].into_iter().chain(group.split_whitespace());
        // Every name is tested, with no early exit, so that each pattern that matches is marked as used.
        let is_left_out: bool = all_names.filter(|name| skips.leaves_out(name)).count() > 0;
        let mut triangles: Vec<Triangle> = Vec::new();
        for face in faces.by_ref().take(size).filter(|_| !is_left_out) {
            if face.len() > MAX_CORNERS {
                return report.error(&source.whole(), format!("a face has at most {MAX_CORNERS} corners"), None);
            }
            if count + triangles.len() <= Level::MAX_TRIANGLES {
                triangulate(&Vec::from_iter(face.iter().map(|it| Vec3::from(corners[*it as usize]))), &mut triangles);
            }
        }
        count += triangles.len();
        let names: Vec<Name> = [object, group].into_iter().filter(|name| !name.is_empty()).map(Name::from).collect();
        model.parts.push(Part { names, node, triangles, ..Part::default() });
    }
    Some(model)
}

/// Strips an OBJ file down to its vertex positions and faces, and keeps its line numbers. tobj would refuse the file
/// for a mistake in anything else, and handles neither comments after a statement nor lines that are continued with
/// `\`. Also returns the file's groups of faces.
fn geometry(text: &str) -> (String, Vec<FaceGroup<'_>>) {
    let mut groups: Vec<FaceGroup> = Vec::new();
    let mut current = FaceGroup::default();
    let mut kept = String::new();
    let mut statement = Vec::<&str>::new();
    for line in text.lines().chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.extend(line.trim_end_matches('\\').split_whitespace());
        // Only `v` and `f` statements are continued, because the name in another statement may end in a backslash.
        if !(line.ends_with('\\') && matches!(statement.first(), Some(&"v" | &"f"))) {
            let name: &str = line.trim_start().get(1..).unwrap_or_default().trim_start();
            match statement.first() {
                Some(&"o") => groups.push(replace(&mut current, FaceGroup { object: name, group: "", faces: 0 })),
                Some(&"g") => {
                    let next = FaceGroup { object: current.object, group: name, faces: 0 };
                    groups.push(replace(&mut current, next));
                }
                // tobj passes over an `f` that is only a point or a line.
                Some(&"f") if statement.len() > 3 => current.faces += 1,
                _ => {}
            }
            let words = match statement.first() {
                Some(&"v") => statement.len().min(4),
                Some(&"f") => statement.len(),
                _ => 0,
            };
            kept.extend(statement.drain(..).take(words).flat_map(|word| [word.split('/').next().unwrap_or(word), " "]));
        }
        kept.push('\n');
    }
    groups.push(current);
    (kept, groups)
}

/// Reports an error from tobj at its line. `read` is the part of the [`geometry`] that tobj had read when it failed.
fn refuse<T>(error: LoadError, read: &str, source: &SourceFile, report: &DiagnosticCollector) -> Option<T> {
    let (line, message) = match error {
        LoadError::PositionParseError => (None, "a corner needs three numbers, like `v 1.5 0 2`".to_owned()),
        LoadError::FaceParseError => (None, "a face needs the numbers of its corners, like `f 1 2 3`".to_owned()),
        LoadError::FaceVertexOutOfBounds => (stray_face(read), "a face names a corner that is not there".to_owned()),
        _ => (None, format!("this is not valid OBJ: {error}")),
    };
    report.error(&source.at(line.unwrap_or_else(|| read.lines().count()), 1, 1), message, None)
}

/// The line number of the first face that names a missing vertex. tobj detects such a face only at the end of the file.
fn stray_face(geometry: &str) -> Option<usize> {
    let all = geometry.matches("v ").count() as i64;
    let mut above = 0;
    let is_stray = |line: &str| {
        above += i64::from(line.starts_with('v'));
        let mut numbers = line.strip_prefix('f').unwrap_or_default().split(' ').filter_map(|it| it.parse().ok());
        numbers.any(|number: i64| number == 0 || !(-above..=all).contains(&number))
    };
    geometry.lines().position(is_stray).map(|nth| nth + 1)
}

/// Triangulates a face, which may be concave, as the floor of an L-shaped room is. The triangles face the same way as
/// the face.
fn triangulate(face: &[Vec3], triangles: &mut Vec<Triangle>) {
    let corners: Vec<Vec3> = face.iter().map(|corner| *corner - face[0]).collect();
    let normal: Vec3 = corners.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    let Some(normal) = normal.try_normalize().filter(|_| face.len() > 3) else {
        return triangles.extend(face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]));
    };
    let (along, across) = normal.any_orthonormal_pair();
    let mut numbers = Vec::<usize>::new();
    let flat = corners.iter().map(|corner| [corner.dot(along), corner.dot(across)].map(f64::from));
    earcut::Earcut::new().earcut(flat, &[], &mut numbers);
    for &[a, b, c] in numbers.as_chunks().0 {
        let is_turned = (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(normal) < 0.0;
        triangles.push(if is_turned { [a, c, b] } else { [a, b, c] }.map(|number| face[number]));
    }
}
