//! Smooths transforms between ticks.

use bevy::prelude::*;

/// Makes an entity's `Transform` glide from tick to tick, one tick behind. The fixed schedules see the true transform. One that
/// is set outside them counts as a teleport.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Interpolated {
    /// The true transforms before and after the last tick.
    #[reflect(ignore)]
    ticks: Option<[Transform; 2]>,
    /// The interpolated transform that was last put on the entity.
    #[reflect(ignore)]
    shown: Option<Transform>,
}

impl Interpolated {
    /// The entity's transform as of the last tick, given the one that it has now.
    pub fn true_transform(&self, present: &Transform) -> Transform {
        self.ticks.filter(|_| self.shown == Some(*present)).map_or(*present, |[_, latest]| latest)
    }
}

/// Puts the true transforms back before the fixed schedules run. One that the game has set since is taken as a teleport.
pub(crate) fn restore_true_transforms(mut entities: Query<(&mut Transform, &mut Interpolated)>) {
    for (mut transform, mut state) in &mut entities {
        let truth: Transform = state.true_transform(&transform);
        if state.shown.take() != Some(*transform) {
            state.ticks = None;
        }
        transform.set_if_neq(truth);
    }
}

/// Notes where each entity is before a tick moves it.
pub(crate) fn begin_tick(mut entities: Query<(&Transform, &mut Interpolated)>) {
    for (transform, mut state) in &mut entities {
        state.ticks = Some([*transform; 2]);
    }
}

/// Notes where the last tick left each entity, and shows it on its way there.
pub(crate) fn show_between_ticks(mut entities: Query<(&mut Transform, &mut Interpolated)>, time: Res<Time<Fixed>>) {
    for (mut transform, mut state) in &mut entities {
        let Some([before, latest]) = &mut state.ticks else { continue };
        *latest = *transform;
        let shown = Transform {
            translation: before.translation.lerp(latest.translation, time.overstep_fraction()),
            rotation: before.rotation.slerp(latest.rotation, time.overstep_fraction()),
            scale: latest.scale,
        };
        state.shown = Some(shown);
        transform.set_if_neq(shown);
    }
}
