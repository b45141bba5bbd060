//! How bodies move on a level. Creatures keep to the navmesh. A player's body goes by the triangles, and can jump and fall.

use super::fighter::{Fighter, TICK_RATE};
use crate::base::Location;
use crate::terrain::{Agent, GRAVITY, Level, NavMesh, Navigator};
use glam::Vec2;

const SECONDS: f32 = 1.0 / TICK_RATE as f32;
/// The tolerance on the heights of steps and ceilings, in metres.
const PLAY: f32 = 0.05;

/// Moves a body of one size over a 3D level: along floors, up steps and off ledges.
#[derive(Clone, Copy)]
pub(super) struct LevelWalker<'a> {
    pub mesh: &'a NavMesh,
    pub agent: &'a Agent,
}

impl LevelWalker<'_> {
    /// Moves a body toward a point for one tick. Returns where it ends up, and its falling speed.
    pub fn step(self, fighter @ &Fighter { at, fall, .. }: &Fighter, to: Vec2, is_player: bool) -> (Location, f32) {
        if !is_player && fall == 0.0 {
            let navigator = Navigator { terrain: self.mesh, agent: self.agent };
            if to == at.xy {
                return (at, 0.0);
            } else if let Some(end) = navigator.walk(at, to.into()) {
                return (end, 0.0);
            } else if navigator.can_move(at, at) {
                return (at, 0.0);
            }
        }
        let Some((floor, _)) = self.floor(at.with_xy(to)).or_else(|| self.floor(at)) else { return (at, 0.0) };
        let above = at.to_3d().z - floor.to_3d().z;
        let is_on_a_floor: bool = fall == 0.0;
        // A falling speed of exactly 0 would say that the body has landed.
        let fall: f32 = Some(fall + GRAVITY * SECONDS).filter(|fall| *fall != 0.0).unwrap_or(f32::EPSILON);
        let next: Location = at.with_xy(floor.xy).raised(-fall * SECONDS);
        let [chest, head] = [0.5, 1.0].map(|share| next.raised(share * fighter.height(self.agent)));
        if fall < 0.0 && self.mesh.cast_for_a_body(chest, head).is_some() {
            return (at.with_xy(floor.xy), f32::EPSILON);
        }
        if above <= if is_on_a_floor { self.stride() } else { fall * SECONDS } { (floor, 0.0) } else { (next, fall) }
    }

    /// Whether a player's body can go to a point: there is a floor somewhere below, and nothing in the way.
    pub fn fits(self, fighter @ &Fighter { at: from, .. }: &Fighter, to: Vec2) -> bool {
        /// Rotations from straight ahead to the points of the body's front that are tested.
        const FRONT: [Vec2; 5] =
            [Vec2::X, Vec2::new(0.8, 0.6), Vec2::new(0.8, -0.6), Vec2::new(0.28, 0.96), Vec2::new(0.28, -0.96)];
        let Some((floor, upright)) = self.floor(from.with_xy(to)) else { return false };
        let radius = self.agent.radius();
        let slope = self.agent.slope().to_radians();
        let rises = floor.to_3d().z > from.to_3d().z;
        let feet = if rises { floor } else { from };
        let ahead = (to - from.xy).normalize_or_zero();
        let head = fighter.height(self.agent) - PLAY;
        let knee = (self.stride().max(radius * libm::tanf(slope)) + PLAY).min(head);
        let is_clear = |turn: &Vec2| {
            let edge = feet.with_xy(to + turn.rotate(ahead) * radius);
            let heights = [(self.stride().min(head), knee), (knee.midpoint(head), knee.midpoint(head)), (head, head)];
            heights
                .into_iter()
                .all(|(near, far)| self.mesh.cast_for_a_body(from.raised(near), edge.raised(far)).is_none())
        };
        let navigator = Navigator { terrain: self.mesh, agent: self.agent };
        let enters_barred_ground: bool = navigator.speed_factor(floor) == 0.0 && navigator.speed_factor(from) > 0.0;
        let is_too_steep: bool = rises && upright.abs() < libm::cosf(slope) - 1e-3;
        !enters_barred_ground && !is_too_steep && FRONT.iter().all(is_clear)
    }

    /// The greatest step up or down that a body takes without being stopped or falling.
    fn stride(self) -> f32 {
        self.agent.climb().max(self.agent.radius() / 2.0) + PLAY
    }

    fn floor(self, at: Location) -> Option<(Location, f32)> {
        /// The length of the first ray that is cast down. A short ray finds a near floor more exactly.
        const NEAR: f32 = 4.0;
        [NEAR, Level::MAX_EXTENT].into_iter().find_map(|depth| self.mesh.surface_under(at.raised(self.stride()), depth))
    }
}
