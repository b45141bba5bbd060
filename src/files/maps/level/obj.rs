//! Wavefront OBJ. Only the faces are wanted, so no material is looked for.

use crate::files::report::Report;
use crate::files::source::SourceFile;
use crate::terrain::Level;
use glam::Vec3;
use tobj::{LoadError, LoadOptions};

/// Cutting a face up takes time by the square of its corners.
const MAX_CORNERS: usize = 10_000;

pub(super) fn read(source: &SourceFile, report: &Report) -> Option<Vec<[[f32; 3]; 3]>> {
    let geometry = geometry(&source.text);
    let mut unread = geometry.as_bytes();
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let models = match tobj::load_obj_buf(&mut unread, &options, |_| Err(LoadError::OpenFileFailed)) {
        Ok((models, _)) => models,
        Err(error) => return refuse(error, &geometry[..geometry.len() - unread.len()], source, report),
    };
    let mut triangles = Vec::new();
    for tobj::Mesh { positions, indices, face_arities, .. } in models.into_iter().map(|model| model.mesh) {
        let (corners, mut rest) = (positions.as_chunks::<3>().0, &indices[..]);
        // A model of nothing but triangles lists no sizes.
        let mut sizes = face_arities.into_iter().map(|size| size as usize);
        while let Some(face) =
            rest.split_off(..sizes.next().unwrap_or(3)).filter(|_| triangles.len() <= Level::MAX_TRIANGLES)
        {
            if face.len() > MAX_CORNERS {
                return report.error(&source.whole(), format!("a face has at most {MAX_CORNERS} corners"), None);
            }
            cut_up(&Vec::from_iter(face.iter().map(|number| corners[*number as usize])), &mut triangles);
        }
    }
    Some(triangles)
}

/// Only the positions and the faces, each on its line. tobj would refuse the file for a fault in anything else, and
/// knows neither comments after a statement nor lines that go on after a `\`.
fn geometry(text: &str) -> String {
    let (mut kept, mut statement) = (String::new(), Vec::<&str>::new());
    for line in text.lines().chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.extend(line.trim_end_matches('\\').split_whitespace());
        // A name may end in a backslash too.
        if !(line.ends_with('\\') && matches!(statement.first(), Some(&"v" | &"f"))) {
            let words = match statement.first() {
                Some(&"v") => statement.len().min(4),
                Some(&"f") => statement.len(),
                _ => 0,
            };
            kept.extend(statement.drain(..).take(words).flat_map(|word| [word.split('/').next().unwrap_or(word), " "]));
        }
        kept.push('\n');
    }
    kept
}

/// `read` is as much of the [`geometry`] as had been read.
fn refuse<T>(error: LoadError, read: &str, source: &SourceFile, report: &Report) -> Option<T> {
    let (line, message) = match error {
        LoadError::PositionParseError => (None, "a corner needs three numbers, like `v 1.5 0 2`".to_owned()),
        LoadError::FaceParseError => (None, "a face needs the numbers of its corners, like `f 1 2 3`".to_owned()),
        LoadError::FaceVertexOutOfBounds => (stray_face(read), "a face names a corner that is not there".to_owned()),
        _ => (None, format!("this is not valid OBJ: {error}")),
    };
    report.error(&source.at(line.unwrap_or_else(|| read.lines().count()), 1, 1), message, None)
}

/// The line of the first face with a corner that is not there, which tobj finds only at the end.
fn stray_face(geometry: &str) -> Option<usize> {
    let (all, mut above) = (geometry.matches("v ").count() as i64, 0);
    let is_stray = |line: &str| {
        above += i64::from(line.starts_with('v'));
        let mut numbers = line.strip_prefix('f').unwrap_or_default().split(' ').filter_map(|it| it.parse().ok());
        numbers.any(|number: i64| number == 0 || !(-above..=all).contains(&number))
    };
    geometry.lines().position(is_stray).map(|nth| nth + 1)
}

/// A face may be concave, as the floor of an L-shaped room is. Its triangles face the way that it does.
fn cut_up(face: &[[f32; 3]], triangles: &mut Vec<[[f32; 3]; 3]>) {
    let corners: Vec<Vec3> = face.iter().map(|corner| Vec3::from(*corner) - Vec3::from(face[0])).collect();
    let normal: Vec3 = corners.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    let Some(normal) = normal.try_normalize().filter(|_| face.len() > 3) else {
        return triangles.extend(face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]));
    };
    let ((along, across), mut numbers) = (normal.any_orthonormal_pair(), Vec::<usize>::new());
    let flat = corners.iter().map(|corner| [corner.dot(along), corner.dot(across)].map(f64::from));
    earcut::Earcut::new().earcut(flat, &[], &mut numbers);
    for &[a, b, c] in numbers.as_chunks().0 {
        let is_turned = (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(normal) < 0.0;
        triangles.push(if is_turned { [a, c, b] } else { [a, b, c] }.map(|number| face[number]));
    }
}
