//! The species on whose behalf a terrain is queried: its size, the links that it can take and its speed on each kind of
//! ground.

use crate::base::sort_by_number;
use crate::bestiary::{Jump, Species};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The species that a [`Passage`](crate::Passage) or a [`Line`](crate::Line) is about, as far as a terrain needs to
/// know it. A game's terrain can let one species fly and another through a vent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub(crate) size: BodySize,
    /// A hash of the species' name, so that a query is plain data and can be copied. 0 means no species.
    species: u64,
    /// The kinds of link that the species can take. Unused entries are 0.
    links: [KindKey; Species::MAX_LINKS],
    pub(crate) speeds: GroundSpeeds,
    /// Whether the body ever goes anywhere. One that does not needs no navmesh of its own.
    pub(crate) moves: bool,
    pub(super) mobility: Mobility,
    /// The species' speed, by which a link's duration becomes a cost.
    pub(super) speed: f32,
    /// How high above the floor a flyer cruises.
    pub(super) cruise: f32,
}

/// The ways in which a body can leave the floor by itself. Each of a jump's limits is 0 for a body that cannot jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mobility {
    pub jump: Jump,
    pub climbs_walls: bool,
    pub flies: bool,
}

impl Mobility {
    /// The mobility of a species. A flyer's jumps and climbs are dropped, since it has no use for them.
    fn of(species: &Species) -> Self {
        match species.flies {
            Some(_) => Self { flies: true, ..Self::default() },
            None => Self { jump: species.jump.unwrap_or_default(), climbs_walls: species.climbs_walls, flies: false },
        }
    }

    /// Whether the body can neither jump, climb walls nor fly.
    #[cfg(feature = "navmesh")]
    #[inline]
    pub fn keeps_to_the_floor(&self) -> bool {
        *self == Self::default()
    }
}

/// The hash that stands for a kind of link or of ground. It is never 0.
pub(super) type KindKey = u32;

/// A species' `speed_on`, as plain data that can be copied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GroundSpeeds {
    /// The kinds of ground, from the slowest to the fastest.
    kinds: [KindKey; Species::MAX_GROUND_KINDS],
    /// The factor on the speed for each of `kinds`.
    factors: [f32; Species::MAX_GROUND_KINDS],
    /// How many entries of `kinds` and `factors` are in use.
    count: u8,
    /// How many kinds of ground the species cannot enter. They have a factor of 0, and so come first.
    barred: u8,
}

impl GroundSpeeds {
    fn of(species: &Species) -> Self {
        let matters = |factor: f32| factor >= 0.0 && factor != 1.0 && species.flies.is_none();
        let kinds = species.speed_on.iter().filter(|(_, factor)| matters(**factor));
        let mut sorted: Vec<(f32, KindKey)> = kinds.map(|(kind, factor)| (*factor, kind_key(kind))).collect();
        sorted.truncate(Species::MAX_GROUND_KINDS);
        sort_by_number(&mut sorted, |(factor, _)| *factor);
        let mut speeds = Self { count: sorted.len() as u8, ..Self::default() };
        for (nth, (factor, kind)) in sorted.into_iter().enumerate() {
            speeds.kinds[nth] = kind;
            speeds.factors[nth] = factor;
            speeds.barred += u8::from(factor == 0.0);
        }
        speeds
    }

    /// Whether all ground is alike to the species.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The kinds of ground that the species cannot enter.
    #[inline]
    pub(super) fn barred(&self) -> &[KindKey] {
        &self.kinds[..usize::from(self.barred)]
    }

    /// The factor on the species' speed on a kind of ground, or outside all zones. A body that finds itself on ground
    /// that it cannot enter leaves it at its usual speed.
    pub(super) fn factor(&self, kind: Option<KindKey>) -> f32 {
        let mut walked = usize::from(self.barred)..usize::from(self.count);
        walked.find(|nth| Some(self.kinds[*nth]) == kind).map_or(1.0, |nth| self.factors[nth])
    }

    /// How much longer a step takes on a kind of ground than on the species' best ground, as a share of the best time.
    pub(super) fn delay(&self, kind: Option<KindKey>) -> f32 {
        self.best() / self.factor(kind) - 1.0
    }

    /// The factor on the species' speed on its best ground.
    pub fn best(&self) -> f32 {
        self.factors[usize::from(self.count.saturating_sub(1))].max(1.0)
    }
}

/// The measurements of a body that decide where it can walk. A navmesh is baked once for each size.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct BodySize {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
}

impl BodySize {
    /// The height of a species that gives no `height`, as a multiple of its radius.
    const HEIGHT_BY_RADIUS: f32 = 3.0;
    /// The height of the eyes, as a share of the body's height.
    pub const EYES: f32 = 0.9;
    /// The heights below the eyes at which a body can also be seen and shot, as shares of the body's height.
    pub const CHEST_AND_LEGS: [f32; 2] = [0.5, 0.15];

    /// The height of the eyes above the feet.
    #[inline]
    pub fn eye_height(&self) -> f32 {
        Self::EYES * self.height
    }
}

pub(super) fn kind_key(kind: &str) -> KindKey {
    crate::base::name_key(kind).get()
}

impl Agent {
    /// Describes the species called `name` for questions to a terrain.
    pub fn new(name: &str, species: &Species) -> Self {
        let Species { radius, height, climb, slope, .. } = *species;
        Self {
            size: BodySize { radius, height: height.unwrap_or(BodySize::HEIGHT_BY_RADIUS * radius), climb, slope },
            species: xxh3_64(name.as_bytes()),
            links: std::array::from_fn(|nth| species.links.get(nth).map_or(0, |kind| kind_key(kind))),
            speeds: GroundSpeeds::of(species),
            moves: species.speed > 0.0,
            mobility: Mobility::of(species),
            speed: species.speed,
            cruise: species.flies.unwrap_or(0.0),
        }
    }

    /// An agent that has only a radius: no species, no height and no links.
    #[inline]
    pub(crate) fn anonymous(radius: f32) -> Self {
        let size = BodySize { radius, height: 0.0, climb: f32::MAX, slope: 90.0 };
        let speeds = GroundSpeeds::default();
        let mobility = Mobility::default();
        Self { size, species: 0, links: [0; _], speeds, moves: false, mobility, speed: 0.0, cruise: 0.0 }
    }

    /// Whether the agent belongs to the species with this name.
    pub fn is(&self, species: &str) -> bool {
        self.species == xxh3_64(species.as_bytes())
    }

    /// Whether the agent can take links of this kind.
    pub fn can_take(&self, kind: &str) -> bool {
        self.takes(kind_key(kind))
    }

    /// The factor on the agent's speed on ground of this kind. At 0 it cannot enter.
    pub fn speed_on(&self, kind: &str) -> f32 {
        let kind: KindKey = kind_key(kind);
        if self.speeds.barred().contains(&kind) { 0.0 } else { self.speeds.factor(Some(kind)) }
    }

    /// The radius of the agent's body.
    pub fn radius(&self) -> f32 {
        self.size.radius
    }

    /// The height of the agent's body.
    pub fn height(&self) -> f32 {
        self.size.height
    }

    /// The height above its feet from which the agent looks and shoots.
    pub fn eye_height(&self) -> f32 {
        self.size.eye_height()
    }

    /// The highest step that the agent can climb.
    pub fn climb(&self) -> f32 {
        self.size.climb
    }

    /// The steepest ground that the agent can walk on, in degrees.
    pub fn slope(&self) -> f32 {
        self.size.slope
    }

    /// The steps, drops and gaps that the agent can jump, if any.
    pub fn jump(&self) -> Option<Jump> {
        Some(self.mobility.jump).filter(|jump| *jump != Jump::default())
    }

    /// Whether the agent goes up and down walls.
    pub fn climbs_walls(&self) -> bool {
        self.mobility.climbs_walls
    }

    /// How high above the floor the agent cruises, if it flies. The ends of a flyer's passages lie on the ground under it.
    #[inline]
    pub fn flies(&self) -> Option<f32> {
        self.mobility.flies.then_some(self.cruise)
    }

    /// This agent's species and links, with the body size of `other`.
    pub(crate) fn sized_as(self, other: &Self) -> Self {
        Self { size: other.size, moves: other.moves, ..self }
    }

    /// Whether two agents can share a route. They must be of one species, because a game's terrain may treat any two
    /// species differently.
    pub(crate) fn walks_as(&self, other: &Self) -> bool {
        self.species == other.species
    }

    /// Whether the agent can take links of this kind.
    pub(super) fn takes(&self, key: KindKey) -> bool {
        self.links.contains(&key)
    }

    /// Whether two agents can take the same links and enter the same ground.
    pub(super) fn has_same_access_as(&self, other: &Self) -> bool {
        self.links == other.links && self.speeds.barred() == other.speeds.barred()
    }

    /// Whether the agent can take any kind of link.
    #[inline]
    pub(super) fn takes_links(&self) -> bool {
        self.links[0] != 0
    }
}
