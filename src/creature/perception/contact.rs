//! `Contact`: what goals can know of one thing that a creature has in mind.

use super::memory::{ContactKind, ContactRecord};
use crate::base::plane::at_least;
use crate::base::{Id, Location, Team};
use crate::bestiary::Species;
use crate::creature::world::{BodyState, CompiledSpecies, ItemKind, WorldState};
use glam::Vec2;

/// A creature, actor or item that a creature sees, remembers or has been told of.
///
/// Its location and distance are fresh on every tick. Whether it is in sight, and what it can do, are renewed five times
/// a second and on events such as a hit. All distances run from centre to centre.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub(crate) record: &'a ContactRecord,
    body: &'a BodyState,
    pub(super) world: &'a WorldState,
}

impl<'a> Contact<'a> {
    /// The contact's id.
    #[inline]
    pub fn id(&self) -> Id {
        self.record.memory.id
    }

    /// The contact's species, or `None` for an item.
    #[inline]
    pub fn species(&self) -> Option<&'a Species> {
        self.compiled_species().map(|species| &species.def)
    }

    /// The contact's team, or `None` for an item.
    pub fn team(&self) -> Option<Team> {
        self.compiled_species().map(|_| self.body().team)
    }

    /// The name and the kind of an item, or `None` for a body.
    pub fn item(&self) -> Option<(&'a str, ItemKind)> {
        self.world.items.get(&self.id()).map(|item| (&*item.name, item.kind))
    }

    /// Where the contact is, or was last known to be. For a flyer this is the ground under it.
    #[inline]
    pub fn location(&self) -> Location {
        self.record.memory.at
    }

    /// How high the contact flies above its [`location`](Self::location).
    #[inline]
    pub fn altitude(&self) -> f32 {
        self.body().lift
    }

    /// The distance from the creature to the contact's location. Height counts only as far as one body is wholly above
    /// the other.
    #[inline]
    pub fn distance(&self) -> f32 {
        self.record.measurement.distance
    }

    /// How far one of the two bodies is wholly above the other. For walkers on flat ground it is 0.
    #[inline]
    pub fn height_gap(&self) -> f32 {
        self.record.measurement.height_gap
    }

    /// The distance at which the creature and the contact touch.
    #[inline]
    pub fn touching_distance(&self) -> f32 {
        self.record.appraisal.touch
    }

    /// The contact's velocity in cells a second. It is zero while the contact is out of sight.
    #[inline]
    pub fn velocity(&self) -> [f32; 2] {
        if self.is_visible() { self.body().velocity.into() } else { [0.0; 2] }
    }

    /// The contact's health as a share of its full health. An item's is 1.
    pub fn health_share(&self) -> f32 {
        self.species().map_or(1.0, |species| self.body().health / species.health)
    }

    /// Whether the contact has the status of this name.
    pub fn has_status(&self, name: &str) -> bool {
        self.world.status_of(self.body(), name).is_some()
    }

    /// Whether the contact is in sight.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.record.memory.visible
    }

    /// Whether the creature has been to where it last saw the contact, and found nothing.
    #[inline]
    pub fn is_missing(&self) -> bool {
        self.record.memory.missing
    }

    /// The harm a second that an enemy's weapons and abilities can do to the creature, in health. A friend's is 0.
    #[inline]
    pub fn power(&self) -> f32 {
        self.record.appraisal.power
    }

    /// The [`power`](Self::power) of an enemy that can bring it to bear. It is 0 for a turret far off.
    #[inline]
    pub fn threat(&self) -> f32 {
        self.record.appraisal.threat
    }

    /// The distance from which the contact can harm the creature, or 0 if it cannot.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.record.appraisal.reach
    }

    /// The body that the contact is attacking.
    #[inline]
    pub fn target(&self) -> Option<Id> {
        self.body().public.target
    }

    /// Whether the contact has this creature as its target.
    #[inline]
    pub fn is_hunting_me(&self) -> bool {
        self.record.measurement.is_hunting
    }

    /// Whether the contact has lately hit the creature, or the friend whom the creature escorts.
    #[inline]
    pub fn has_hit_me(&self) -> bool {
        self.record.memory.is_revealed(self.world.clock.now)
    }

    /// Whether the creature has a weapon or an ability that does anything to the contact.
    #[inline]
    pub fn can_be_harmed(&self) -> bool {
        self.record.appraisal.weapon.is_some()
    }

    /// The distance at which the creature's weapon reaches the contact.
    #[inline]
    pub fn range(&self) -> f32 {
        self.record.appraisal.range
    }

    /// Whether the contact is in sight, and nothing is known to stop a shot at it.
    #[inline]
    pub fn is_in_line_of_fire(&self) -> bool {
        self.is_visible() && !self.record.is_line_blocked
    }

    /// Whether the creature could shoot the contact from where it stands.
    #[inline]
    pub fn is_in_range(&self) -> bool {
        self.record.measurement.in_range
    }

    /// Whether the contact is in range, or would be after the short step that a creature with
    /// [`FocusFire`](crate::Tactic::FocusFire) takes for an easier target.
    #[inline]
    pub fn is_within_a_step(&self) -> bool {
        self.record.measurement.within_a_step
    }

    /// Whether the creature may go after this enemy of its own accord: its stance and its leash allow that, and it has
    /// not lately failed to.
    #[inline]
    pub fn can_be_chased(&self) -> bool {
        self.record.appraisal.can_be_chased
    }

    /// The contact must be in the world.
    #[inline]
    pub(crate) fn new(record: &'a ContactRecord, world: &'a WorldState) -> Self {
        Self { record, body: &world.rows[record.memory.id.row()], world }
    }

    #[inline]
    pub(crate) fn kind(&self) -> ContactKind {
        self.record.memory.kind
    }

    #[inline]
    pub(crate) fn body(&self) -> &'a BodyState {
        self.body
    }

    #[inline]
    pub(crate) fn compiled_species(&self) -> Option<&'a CompiledSpecies> {
        let body: &BodyState = self.body();
        body.is_body().then(|| self.world.species(body))
    }

    /// The top speed of the contact's species.
    #[inline]
    pub(crate) fn top_speed(&self) -> f32 {
        self.record.appraisal.top_speed
    }

    #[inline]
    pub(crate) fn shoots_bolts(&self) -> bool {
        self.compiled_species().is_some_and(|species| species.shoots_bolts)
    }

    /// Whether the contact is attacking anyone, or has just hit the creature.
    #[inline]
    pub(crate) fn is_engaged(&self) -> bool {
        self.target().is_some() || self.has_hit_me()
    }

    /// The part of a distance to the contact that lies on the ground plane, with the contact as high as it is now.
    #[inline]
    pub(crate) fn on_plane(&self, distance: f32) -> f32 {
        let gap: f32 = self.height_gap();
        if gap == 0.0 { distance } else { at_least(distance * distance - gap * gap, 0.0).sqrt() }
    }

    /// How fast the contact moves away from the creature, which stands at `from`.
    #[inline]
    pub(crate) fn receding_speed(&self, from: Vec2) -> f32 {
        Vec2::from(self.velocity()).dot(self.location().xy - from) / at_least(self.distance(), f32::EPSILON)
    }
}
