//! Reads abilities from RON. Their values are validated later, with the species that has them.

use super::effect;
use super::field_reader::ValueSyntax;
use super::fields::{MAX_ENTRIES, bounds, count, flag, names, number, set_fields};
use super::node::RonNode;
use super::script;
use crate::bestiary::{Ability, AbilityEffect, AreaShape, Side};
use std::collections::BTreeMap;

const SHAPES: &[ValueSyntax<AreaShape>] = &[
    ("Cone(degrees)", |parts| parts.take()?.number().map(AreaShape::Cone)),
    ("Line(width)", |parts| parts.take()?.number().map(AreaShape::Line)),
    ("Circle", |_| Some(AreaShape::Circle)),
];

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
        effects => effect::list;
        lobbed => flag;
        aim => |node: RonNode<'_>, _| node.choice("aim");
        @or_none
        area lasts reload projectile_speed => number;
        charges => count;
        only except => names;
        best_range => bounds;
        shape => |node: RonNode<'_>, _| node.form("shape", SHAPES);
        when => |node, _| script::condition(node);
    }
    warn_of_harm_to_friends(node, &ability);
    Some(ability)
}

/// Warns of an area that was surely meant for enemies: it does nothing but harm, and reaches only friends.
fn warn_of_harm_to_friends(node: RonNode<'_>, ability: &Ability) {
    use AbilityEffect::{Damage, Knockback, Slow, Stun};
    let harms = |effect: &AbilityEffect| matches!(effect, Damage(_) | Stun(_) | Slow { .. } | Knockback(_));
    let on_those_reached = || ability.effects.iter().filter(|effect| !effect.is_for_user());
    let only_harms: bool = on_those_reached().next().is_some() && on_those_reached().all(harms);
    if ability.target != Side::Enemy && (ability.area.is_some() || ability.shape.is_some()) && only_harms {
        let help = "to harm the enemies around the user, write `target: Enemy, shape: Circle` and a `range`";
        node.report.warn(&node.head(), "this area hurts only friends", help);
    }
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
