//! What the rules of combat have under way, and what a team knows.

use super::common::MAX_TICKS;
use crate::ai::{Sighting, TeamKnowledge};
use crate::base::Location;
use crate::base::plane::MAX_MAGNITUDE;
use crate::bestiary::{Ability, MAX_FACTOR, Species};
use crate::creature::world::AbilityKey;
use crate::creature::{Hazard, Region};
use crate::rules::{self, Rules, activation, by_hand, forced_moves, windups};
use crate::save::codec::*;
use std::f32::consts::FRAC_PI_2;

fields!(write_rules_fields(Rules), read_rules_fields(Rules) {
    "species": species = empty(),
    "windups": windups, "bolts": bolts,
    "shoves": forced_moves = empty(),
    "areas": areas = empty(),
    "impacts": impacts = empty(),
    "inflicted": inflicted = empty(),
});

records! {
    struct windups::Windup {
        "due": due, "by": by,
        "ability": ability = AbilityKey::of(Ability::WEAPON),
        "target": target,
        "at": at = Location::default(),
        "crosshair": crosshair = None,
        "region": region = None,
    } unsaved { aim: None };

    struct by_hand::Crosshair { "heading": heading, "pitch": pitch [-FRAC_PI_2..=FRAC_PI_2] };
    struct Region { "shape": shape, "origin": origin, "direction": direction, "reach": reach [0.0..=Hazard::MAX_RADIUS] };

    struct activation::Activation {
        "by": by, "team": team,
        "source": source = None,
        "strength": strength [0.0..=MAX_FACTOR * Species::MAX_HEALTH],
    };

    struct activation::ActivationSource { "squad": squad, "species": species, "ability": ability };

    struct activation::Impact {
        "cast": activation, "target": target, "at": at, "from": from, "next": next,
        "region": region = None,
    };

    struct forced_moves::ForcedMove {
        "to": to, "speed": speed [0.0..=100.0], "until": until, "then": then,
        "leap": leap = None,
        "trampled": trampled = empty(),
    };

    struct rules::EffectArea {
        "cast": activation, "at": at,
        "radius": radius [0.0..=100.0],
        "is_harmful": is_harmful, "began": began, "until": until,
    };

    struct rules::Bolt {
        "cast": activation, "target": target, "at": at, "velocity": velocity,
        "climb": climb [-MAX_MAGNITUDE..=MAX_MAGNITUDE] = 0.0,
        "is_lobbed": is_lobbed = false,
        "loft": loft [0.0..=10.0] = crate::terrain::Lob::USUAL_LOFT,
        "flown": flown [0.0..=MAX_MAGNITUDE] = 0.0,
        "left": left [0.0..=MAX_MAGNITUDE],
        "struck": struck,
    };

    struct TeamKnowledge { "team": team, "sightings": sightings };
    struct Sighting { "id": id, "team": team, "location": location, "tick": tick [0..=MAX_TICKS], "is_in_view": is_in_view };
}

impl Encode for Rules {
    fn encode(&self, out: &mut Encoder) {
        write_rules_fields(self, &[], out);
    }
}

/// Reads the rules. Up to version 2, their fields were among those of an arena's world.
pub fn read_rules(value: &CborValue, reader: &mut DecodeContext) -> Result<Rules, LoadError> {
    let mut rules = Rules::new();
    read_rules_fields(&mut rules, value, reader)?;
    for_each("inflicted", &rules.inflicted, |(_, _, effects)| {
        Ok(crate::bestiary::AbilityEffect::check_values(effects)?)
    })?;
    for_each("shoves", rules.forced_moves.values(), |it| {
        in_range(it.leap.as_ref().map(|leap| leap.1), "leap", 0.0..=1.0).map(drop)
    })?;
    Ok(rules)
}
