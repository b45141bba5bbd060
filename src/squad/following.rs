//! Lets a step that is under way follow a named place that the game moves, without starting over.

use super::party::PartyRunner;
use crate::base::Location;
use crate::creature::assignment::Task;
use crate::creature::world::BodyState;
use crate::script::{ActiveStep, ScriptValue};

/// A group gets new slots once its destination has moved by this share of the way that is left.
const DRIFT_SHARE: f32 = 0.1;
/// Once all members are within this many cells of their slots, they finish the move. Otherwise a group could never
/// arrive at a place that keeps moving.
const FINAL_APPROACH: f32 = 2.5;
/// A place that has moved by more than this many cells is followed even by members who have arrived, or nearly so.
pub(super) const MAX_DRIFT: f32 = 4.0;

impl PartyRunner<'_, '_> {
    /// Where a place is for a step that is under way. A named place is looked up afresh, since the game may have moved it.
    /// Any other stays where it was `kept`, and is worked out only if nothing was.
    pub(super) fn place_or_kept(
        &self,
        place: &ScriptValue,
        kept: Option<Location>,
        step: &ActiveStep,
    ) -> Option<Location> {
        step.named_place(place, self.view()).or(kept).or_else(|| step.place(place, self.view()))
    }

    /// Points the members' tasks at a place again, if that has moved. Returns its new location if so.
    pub(super) fn follow_place(&mut self, place: &ScriptValue, step: &mut ActiveStep) -> Option<Location> {
        if step.drift() == 0.0 {
            return None;
        }
        step.catch_up();
        let at: Location = step.place(place, self.view())?;
        for body in self.cast(step.cast()) {
            let Some(task) = self.assignment(body.id).task else { continue };
            if !self.is_braking(body, &task) || at.distance(task.point) > MAX_DRIFT {
                self.context.minds.assignment_mut(body.id).steer(at, task.pace);
            }
        }
        Some(at)
    }

    /// Whether a member is already slowing down for the end of its task. It would never catch a point that moved on.
    fn is_braking(&self, body: &BodyState, task: &Task) -> bool {
        /// Cells beyond the stopping distance, for the way covered in a tick.
        const MARGIN: f32 = 0.2;
        let speed: f32 = self.top_speed(body);
        let stopping: f32 = speed * speed / (2.0 * self.context.world.species(body).acceleration);
        let approaches: bool = !task.lasting && task.band.is_some_and(|(near, _)| near == 0.0);
        approaches && way_left(body, task) < stopping + MARGIN
    }

    /// Whether the step's places have moved so far that the members need new slots.
    pub(super) fn needs_new_slots(&self, step: &ActiveStep) -> bool {
        let drift: f32 = step.drift();
        if drift == 0.0 {
            return false;
        }
        let left = |body: &BodyState| Some(way_left(body, self.assignment(body.id).task.as_ref()?));
        let longest: f32 = self.cast(step.cast()).filter_map(left).fold(0.0, f32::max);
        let tolerated: f32 = if longest > FINAL_APPROACH { DRIFT_SHARE * longest } else { MAX_DRIFT };
        drift > tolerated
    }
}

/// How far a member has yet to go to be near enough to its task's point, in a straight line.
fn way_left(body: &BodyState, task: &Task) -> f32 {
    body.at.distance(task.point) - task.band.map_or(0.0, |(_, far)| far)
}
