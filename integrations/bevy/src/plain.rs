//! Stores Bevy's types as plain numbers, so that games need not build its `serialize` feature.

use bevy::prelude::*;

/// An optional direction, for `#[serde(with = ..)]`.
pub(crate) mod direction {
    use bevy::prelude::*;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(direction: &Option<Dir3>, out: S) -> Result<S::Ok, S::Error> {
        direction.map(|direction| direction.to_array()).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Dir3>, D::Error> {
        // Normalising again could change the last bit.
        let vector: Option<Vec3> = Option::<[f32; 3]>::deserialize(input)?.map(Vec3::from);
        Ok(vector.filter(|vector| vector.is_normalized()).map(Dir3::new_unchecked))
    }
}

/// A translation, a rotation and a scale.
pub(crate) type PlainTransform = ([f32; 3], [f32; 4], [f32; 3]);

pub(crate) fn from_transform(transform: Transform) -> PlainTransform {
    (transform.translation.into(), transform.rotation.into(), transform.scale.into())
}

pub(crate) fn to_transform((translation, rotation, scale): PlainTransform) -> Transform {
    Transform { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
}
