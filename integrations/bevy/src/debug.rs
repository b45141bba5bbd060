//! Draws the library's debug shapes with gizmos.

use crate::body::{BodyState, Team};
use crate::ground::Ground;
use crate::minds::Minds;
use crate::plugin::CrittersSystems;
use crate::space::{ParentSpace, Plane};
use bevy::prelude::*;
use critters::{Footprints, Form, Overlays, Shape};

/// Half the width of an icon, in world units.
const ICON: f32 = 0.3;
/// The height of a letter, in world units.
const LETTER: f32 = 0.3;
/// The radius of a dot, in world units.
const DOT: f32 = 0.05;
/// How far above the floor lines are drawn, in world units.
const OFF_THE_FLOOR: f32 = 0.08;

/// Draws a goal icon over each creature, footprints, and the overlays of one creature. [`CrittersDebug`] says which.
#[derive(Default)]
#[non_exhaustive]
pub struct CrittersDebugPlugin {
    team: Option<Team>,
}

/// What [`CrittersDebugPlugin`] draws.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct CrittersDebug {
    /// The team whose creatures are drawn. With `None`, all creatures are.
    pub team: Option<Team>,
    /// The creature whose overlays are drawn.
    pub subject: Option<Entity>,
    /// Which overlays are drawn for that creature.
    pub overlays: Overlays,
    /// Whether to draw the zig-zag of each walk.
    pub footprints: bool,
}

/// The gizmo group of the debug shapes, by which a game hides them or sets the width of their lines.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct CrittersGizmos;

/// The recent footprints of the creatures, kept from frame to frame.
#[derive(Resource, Default)]
struct Tracks(Footprints);

impl CrittersDebugPlugin {
    /// Makes a plugin that shows only one team's creatures. The default shows all.
    pub fn for_team(team: Team) -> Self {
        Self { team: Some(team) }
    }
}

impl Plugin for CrittersDebugPlugin {
    fn build(&self, app: &mut App) {
        let observe = |minds: Res<Minds>, mut tracks: ResMut<Tracks>| tracks.0.observe(&minds.ai, |_| true);
        app.insert_resource(CrittersDebug { team: self.team, subject: None, overlays: default(), footprints: true })
            .init_resource::<Tracks>()
            .init_gizmo_group::<CrittersGizmos>()
            .add_systems(FixedUpdate, observe.after(CrittersSystems::Think))
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

fn draw(
    mut gizmos: Gizmos<CrittersGizmos>,
    (minds, ground, plane): (Res<Minds>, If<Res<Ground>>, Res<Plane>),
    (debug, tracks): (Res<CrittersDebug>, Res<Tracks>),
    bodies: Query<(&Transform, &ParentSpace, &BodyState)>,
    cameras: Query<(&Camera, &GlobalTransform), With<Camera3d>>,
) {
    let camera = cameras.iter().filter(|(camera, _)| camera.is_active).min_by_key(|(camera, _)| camera.order);
    let upright = camera.map_or(Quat::IDENTITY, |(_, at)| at.rotation());
    let view = debug.team.map_or(minds.ai.revealed_view(), |team| minds.ai.team_view(team.into()));
    let feet = |entity: Option<Entity>| {
        bodies.get(entity?).ok().map(|(transform, space, state)| state.feet(transform, space, *plane))
    };

    for (id, icon) in view.icons() {
        if let Some(at) = feet(minds.entity(id)) {
            draw_shape(&mut gizmos, &icon, at, upright, *plane);
        }
    }
    let subject = debug.subject.and_then(|entity| minds.id(entity).ok());
    let is_shown = |team: critters::Team| debug.footprints && debug.team.is_none_or(|own| team == own.into());
    let prints = tracks.0.shapes(&minds.ai).filter(|(team, _)| is_shown(*team)).map(|(_, print)| print);
    let floor = feet(debug.subject).map_or(0.0, |at| plane.height(at));
    for shape in prints.chain(view.overlay(subject, ground.terrain(), &debug.overlays)) {
        draw_shape(&mut gizmos, &shape, plane.point(shape.at, floor), upright, *plane);
    }
}

fn draw_shape(gizmos: &mut Gizmos<CrittersGizmos>, shape: &Shape, on_floor: Vec3, upright: Quat, plane: Plane) {
    let [red, green, blue, alpha] = shape.colour;
    let colour = Color::srgba_u8(red, green, blue, alpha);
    let at = on_floor + plane.up() * OFF_THE_FLOOR;
    let level = Isometry3d::new(at, Quat::from_rotation_arc(Vec3::Z, plane.up()));
    match &shape.form {
        Form::Dot => _ = gizmos.circle(level, DOT, colour).resolution(6),
        Form::Cross => gizmos.cross(level, DOT, colour),
        Form::Circle(radius) => _ = gizmos.circle(level, *radius, colour).resolution(48),
        Form::Line(to) => {
            gizmos.line(at, plane.point(*to, plane.height(on_floor)) + plane.up() * OFF_THE_FLOOR, colour)
        }
        Form::Icon(icon, above) => {
            let place = |[x, y]: [f32; 2]| at + Vec3::Y * (above + 1.5 * ICON) + upright * Vec3::new(x, -y, 0.0) * ICON;
            icon.strokes().iter().for_each(|stroke| gizmos.linestrip(stroke.outline().into_iter().map(place), colour));
        }
        Form::Label(text, above) => {
            gizmos.text(Isometry3d::new(at + Vec3::Y * (above + LETTER), upright), text, LETTER, Vec2::ZERO, colour)
        }
        _ => {}
    }
}
