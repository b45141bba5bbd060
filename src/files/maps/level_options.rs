//! `LevelOptions`: how to read a level's file.

use serde::Deserialize;
use std::ops::RangeInclusive;

/// The axis that points up in a level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in glTF, and in most OBJ files.
    Y,
    /// As inside Blender and 3ds Max. The file's `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

/// How to read a level's file. A scenario gives these as its `level`.
///
/// By default y is up, a unit is a metre, and every mesh is read. A file that looks otherwise gets a warning, unless the
/// option in question has been set.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct LevelOptions {
    pub(crate) up: Option<UpAxis>,
    pub(crate) scale: Option<f32>,
    pub(crate) skip: Option<Vec<String>>,
}

impl LevelOptions {
    pub(crate) const SCALES: RangeInclusive<f32> = 1e-4..=1e4;

    /// Says which axis points up in the file.
    pub fn up(self, axis: UpAxis) -> Self {
        Self { up: Some(axis), ..self }
    }

    /// Says how many metres one of the file's units is, from 0.0001 to 10,000.
    pub fn scale(self, metres: f32) -> Self {
        Self { scale: Some(metres), ..self }
    }

    /// Leaves out the nodes or objects whose names match one of at most 100 patterns, with all that they hold. In a
    /// pattern, `*` stands for any text and `?` for one character.
    pub fn skip(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { skip: Some(patterns.into_iter().map(Into::into).collect()), ..self }
    }
}
