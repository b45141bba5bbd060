//! Reads abilities from RON. Their values are validated later, with the species that has them.

use super::field_reader::{FieldReader, ValueSyntax};
use super::fields::{MAX_ENTRIES, count, names, number, set_fields, two_numbers};
use super::node::RonNode;
use super::script;
use crate::bestiary::{Ability, AbilityEffect, Side};
use std::collections::BTreeMap;

/// The default `up_to` of a `Spawn` effect: the size of squad at which spawning stops.
const DEFAULT_SQUAD_LIMIT: u32 = 200;

const EFFECTS: &[ValueSyntax<AbilityEffect>] = &[
    ("Damage(health)", |parts| parts.take()?.number().map(AbilityEffect::Damage)),
    ("Heal(health)", |parts| parts.take()?.number().map(AbilityEffect::Heal)),
    ("Stun(seconds)", |parts| parts.take()?.number().map(AbilityEffect::Stun)),
    ("Slow(speed: 0.5, seconds: 3)", |parts| {
        let [speed, seconds] = ["speed", "seconds"].map(|name| parts.need(name).and_then(RonNode::number));
        Some(AbilityEffect::Slow { speed: speed?, seconds: seconds? })
    }),
    ("Knockback(distance)", |parts| parts.take()?.number().map(AbilityEffect::Knockback)),
    ("Dash(speed: 16)", |parts| Some(AbilityEffect::Dash { speed: parts.need("speed")?.number()? })),
    ("Spawn(\"species\", up_to: 12)", |parts| {
        let up_to = parts.get("up_to").map_or(Some(DEFAULT_SQUAD_LIMIT), |count| count.whole(0..=u32::MAX));
        Some(AbilityEffect::Spawn { species: parts.take_or("species")?.name()?.to_string(), up_to: up_to? })
    }),
    ("Die", |_| Some(AbilityEffect::Die)),
    ("Custom(\"name\", harm: 20)", custom),
];

fn custom(parts: &mut FieldReader<'_>) -> Option<AbilityEffect> {
    let name = parts.take_or("name").and_then(RonNode::name);
    let [help, harm] = ["help", "harm"].map(|field| parts.get(field));
    if name.is_some() && help.or(harm).is_none() {
        let advice = "say what it is worth in health, with `help: 20` for a friend or `harm: 20` for an enemy";
        return parts.node.error("creatures need a hint of what a custom effect does", Some(advice.to_owned()));
    }
    let [help, harm] = [help, harm].map(|worth| worth.map_or(Some(0.0), RonNode::number));
    let name = name?.to_string();
    parts.node.report.warn_of_custom(parts.node.origin(), &format!("effect `{name}`"));
    Some(AbilityEffect::Custom { name, help: help?, harm: harm? })
}

/// Reads a list of effects. An effect with a mistake is replaced by a placeholder, so that later errors name the right
/// index.
fn effects(node: RonNode<'_>) -> Option<Vec<AbilityEffect>> {
    Some(node.one_or_more(|effect| Some(effect.form("effect", EFFECTS).unwrap_or(AbilityEffect::Die))))
}

/// Reads a species' `abilities`. Each is merged over the inherited ability of the same name, and `None` removes that
/// ability.
pub(super) fn all(node: RonNode<'_>, mut abilities: BTreeMap<String, Ability>) -> Option<BTreeMap<String, Ability>> {
    for (name, node) in node.few_entries(MAX_ENTRIES) {
        let inherited = abilities.remove(&*name.it);
        if !node.is_none()
            && let Some(read) = ability(node, inherited, &["target", "cooldown", "effects"])
        {
            abilities.insert(name.it.to_string(), read);
        }
    }
    Some(abilities)
}

/// Reads one ability. The fields in `required` must be given, unless there is an inherited ability to start from.
fn ability(node: RonNode<'_>, inherited: Option<Ability>, required: &[&'static str]) -> Option<Ability> {
    let mut fields = node.fields("an ability")?;
    let mut ability = inherited.unwrap_or_else(|| {
        for name in required {
            fields.need(name);
        }
        Ability::new(Side::Enemy, 0.0, [AbilityEffect::Die])
    });
    set_fields! { fields, Ability = &mut ability;
        cooldown range min_range windup lag scatter weight => number;
        target => |node: RonNode<'_>, _| node.choice("target");
        effects => |node, _| self::effects(node);
        lobbed => |node: RonNode<'_>, _| node.flag();
        aim => |node: RonNode<'_>, _| node.choice("aim");
        @or_none
        area lasts reload projectile_speed => number;
        charges => count;
        only except => names;
        best_range => two_numbers;
        when => |node, _| script::condition(node);
    }
    Some(ability)
}

/// Reads a species' `on_death` ability, and warns of fields that mean nothing without a user and a target.
pub(super) fn on_death(node: RonNode<'_>, inherited: Option<Ability>) -> Option<Ability> {
    let read = ability(node, inherited, &["effects"])?;
    let Ability { target, effects, area, lasts, only, except, .. } = read.clone();
    if read != (Ability { area, lasts, only, except, ..Ability::new(target, 0.0, effects) }) {
        let help = "only `effects`, `target`, `area`, `lasts`, `only` and `except` do";
        node.report.warn(&node.head(), "some of these fields mean nothing on death", help);
    }
    Some(read)
}
