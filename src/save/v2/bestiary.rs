//! Species and behaviours.

use super::script::{Behaviour, Name, Test};
use crate::base::{Fault, Shared};
use crate::bestiary;
use crate::creature::decision::Kinds;
use crate::save::convert::{Flaw, Restore, Store, field, records};
use crate::save::table::Table;
use crate::script::check;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Bestiary {
    pub species: Table<Name, Species>,
    pub behaviours: Table<Name, Behaviour>,
    /// Those that the game adds.
    pub goal_kinds: Vec<Name>,
    pub facts: Table<Name, DeclaredFact>,
    pub actions: Table<Name, f32>,
}

records! {
    struct DeclaredFact for bestiary::DeclaredFact { start: f32, is_own: bool }

    struct Species for bestiary::Species {
        health: f32,
        speed: f32,
        radius: f32,
        height: Option<f32>,
        climb: f32,
        slope: f32,
        links: Vec<String>,
        acceleration: Option<f32>,
        turn_rate: f32,
        retarget_speed: f32,
        snap_range: f32,
        sight: f32,
        give_up: Option<f32>,
        field_of_view: f32,
        hearing: Option<f32>,
        memory: f32,
        alert_delay: f32,
        alert_range: f32,
        suspicion_rise: f32,
        suspicion_fade: f32,
        reaction_time: f32,
        wander: f32,
        boldness: f32,
        variation: Variation,
        margin: f32,
        hold: f32,
        tactics: Vec<Tactic>,
        weapon: Option<Weapon>,
        sidearm: Option<Weapon>,
        abilities: Table<String, Ability>,
        on_death: Option<Ability>,
        tags: Vec<String>,
        prefers: Table<String, f32>,
        against: Table<String, f32>,
        goals: Table<String, Tuning>,
        look: String,
    }

    struct Variation for bestiary::Variation { speed: f32, wander: f32, boldness: f32 }

    enum Tactic for bestiary::Tactic { FocusFire, Kite, Dodge, Retreat, Spread, Surround }

    struct Weapon for bestiary::Weapon {
        damage: f32,
        cooldown: f32,
        range: f32,
        best_range: Option<(f32, f32)>,
        projectile_speed: Option<f32>,
        windup: f32,
        aim: Aim,
        lag: f32,
        scatter: f32,
        charges: Option<u32>,
        reload: Option<f32>,
    }

    struct Ability for bestiary::Ability {
        target: Side,
        effects: Vec<AbilityEffect>,
        cooldown: f32,
        range: f32,
        min_range: f32,
        best_range: Option<(f32, f32)>,
        area: Option<f32>,
        lasts: Option<f32>,
        windup: f32,
        charges: Option<u32>,
        reload: Option<f32>,
        projectile_speed: Option<f32>,
        lobbed: bool,
        aim: Aim,
        lag: f32,
        scatter: f32,
        when: Option<Test>,
        only: Vec<String>,
        except: Vec<String>,
        weight: f32,
    }

    enum Side for bestiary::Side { Enemy, Friend, Own }

    enum AbilityEffect for bestiary::AbilityEffect {
        Damage(health: f32),
        Heal(health: f32),
        Stun(seconds: f32),
        Slow { speed: f32, seconds: f32 },
        Knockback(distance: f32),
        Dash { speed: f32 },
        Spawn { species: String, up_to: u32 },
        Die,
        Custom { name: String, help: f32, harm: f32 },
    }

    enum Aim for bestiary::Aim { Direct, Lead, LeadAverage }

    struct Tuning for bestiary::Tuning { weight: f32, curve: Vec<(f32, f32)>, settings: Table<String, f32> }
}

impl Store<Bestiary> for bestiary::Bestiary {
    fn store(&self) -> Bestiary {
        let bestiary::Definitions { species, behaviours, goal_kinds, facts, actions, built_in_kinds: _, sources: _ } =
            &*self.0;
        Bestiary {
            species: species.store(),
            behaviours: behaviours.store(),
            goal_kinds: goal_kinds.iter().cloned().collect(),
            facts: facts.store(),
            actions: actions.store(),
        }
    }
}

/// It passes the checks that a file does.
impl Restore<bestiary::Bestiary> for Bestiary {
    fn restore(&self) -> Result<bestiary::Bestiary, Flaw> {
        let definitions = bestiary::Definitions { behaviours: field!(self.behaviours), ..Kinds::blank_definitions() };
        let mut bestiary = bestiary::Bestiary(Shared::new(definitions));
        self.goal_kinds.iter().try_for_each(|name| bestiary.declare_goal_kind(name))?;
        for (name, fact) in &self.facts.0 {
            bestiary.declare_fact(name, fact.restore()?)?;
        }
        self.actions.0.iter().try_for_each(|(name, seconds)| bestiary.declare_action(name, *seconds))?;
        for (name, species) in &self.species.0 {
            bestiary.add_species(name, species.restore()?)?;
        }
        Fault::first(check::behaviours(&*bestiary.0))?;
        Ok(bestiary)
    }
}
