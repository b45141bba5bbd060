//! Wavefront OBJ. Only the faces are wanted, so no material is looked for.

use crate::files::report::Report;
use crate::files::source::SourceFile;
use crate::terrain::Level;
use glam::Vec3;
use tobj::{LoadError, LoadOptions};

/// Cutting a face up takes time by the square of its corners.
const MAX_CORNERS: usize = 10_000;

pub(super) fn read(source: &SourceFile, report: &Report) -> Option<Vec<[[f32; 3]; 3]>> {
    let mut unread = source.text.as_bytes();
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let models = match tobj::load_obj_buf(&mut unread, &options, |_| Err(LoadError::OpenFileFailed)) {
        Ok((models, _)) => models,
        Err(error) => return refuse(error, source, source.text.len() - unread.len(), report),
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
                return report.error(&source.at(0, 0, 0), format!("a face has at most {MAX_CORNERS} corners"), None);
            }
            cut_up(&Vec::from_iter(face.iter().map(|number| corners[*number as usize])), &mut triangles);
        }
    }
    Some(triangles)
}

/// `read` is how many bytes had been read.
fn refuse<T>(error: LoadError, source: &SourceFile, read: usize, report: &Report) -> Option<T> {
    let text = source.text[..read].strip_suffix('\n').unwrap_or(&source.text[..read]);
    let line = source.at_offset(text.rfind('\n').map_or(0, |end| end + 1));
    let (at, message) = match error {
        LoadError::PositionParseError => (line, "a corner needs three numbers, like `v 1.5 0 2`".to_owned()),
        LoadError::FaceParseError => (line, "a face needs the numbers of its corners, like `f 1 2 3`".to_owned()),
        // These are found only when an object ends.
        LoadError::FaceVertexOutOfBounds => (source.at(0, 0, 0), "a face names a corner that is not there".to_owned()),
        LoadError::FaceTexCoordOutOfBounds | LoadError::FaceNormalOutOfBounds | LoadError::FaceColorOutOfBounds => {
            (source.at(0, 0, 0), format!("this is not valid OBJ: {error}"))
        }
        _ => (line, format!("this is not valid OBJ: {error}")),
    };
    report.error(&at, message, None)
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
