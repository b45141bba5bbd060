//! Scripts.

use crate::save::codec::*;
use crate::script;

records! {
    newtype script::Condition {};

    enum script::Stance {
        "Aggressive": Aggressive, "Defensive": Defensive, "HoldGround": HoldGround, "HoldFire": HoldFire,
        "Passive": Passive,
    };

    enum script::Formation {
        "Pack": Pack, "Line": Line, "Column": Column, "Wedge": Wedge, "Ring": Ring, "Block": Block, "Flock": Flock,
    };

    enum script::ParamType {
        "Number": Number, "Flag": Flag, "Place": Place, "Places": Places, "Squad": Squad, "Item": Item,
        "Signal": Signal, "Fact": Fact, "Action": Action, "Tag": Tag, "Text": Text, "Status": Status,
    };

    enum script::DynamicPlace { "Here": Here, "Start": Start, "Enemy": Enemy, "Noise": Noise, "Glimpse": Glimpse };

    enum script::ScriptValueKind {
        "Number": Number(number), "Flag": Flag(flag), "Point": Point(point), "Landmark": Landmark(landmark),
        "Name": Name(name), "Id": Id(id), "Param": Param(name), "List": List(values),
        "ThereAndBack": ThereAndBack(value), "Whereabouts": Whereabouts(who, name), "Query": Query(query),
        "EnemyAmong": EnemyAmong(filter), "Measure": Measure(measure),
    };

    enum script::Measure {
        "Health": Health, "Ammo": Ammo(ability), "Members": Members, "Enemies": Enemies(census), "Friends": Friends(census),
        "Distance": Distance { "from": from, "to": to },
        "Still": Still(filter), "Between": Between(least, most), "Times": Times(number, factor),
        "PerSecond": PerSecond(amount), "Of": Of(squad, number),
    };

    struct script::Census { "around": around, "radius": radius, "tag": tag };

    enum script::PlaceOwner { "Squad": Squad, "Killer": Killer, "Sender": Sender };
    struct script::PositionQuery { "around": around, "radius": radius, "among": among = None, "criteria": criteria };

    struct script::SpotCriterion {
        "quality": quality, "place": place, "distance": distance, "front": front, "is_preference": is_preference,
    };

    enum script::CriterionKind {
        "Within": Within, "Beyond": Beyond, "HigherThan": HigherThan, "Beside": Beside, "Behind": Behind, "Near": Near,
        "FarFrom": FarFrom, "Random": Random, "InView": InView, "LineOfFire": LineOfFire, "OutOfView": OutOfView,
        "CoverFrom": CoverFrom, "Unvisited": Unvisited,
    };

    struct script::EnemyFilter { "in_sight": in_sight, "within": within, "tag": tag, "alone": alone, "pick": pick = None };

    enum script::GoalTarget {
        "Enemy": Enemy, "Squad": Squad(squad), "Item": Item(item), "Place": Place(place),
        "EnemyAmong": EnemyAmong(filter),
    };

    struct script::SplitPart { "size": size, "tag": tag, "pick": pick, "steps": steps };
    enum script::SplitPartSize { "Rest": Rest, "Count": Count(count), "Share": Share(share) };

    enum script::Pick {
        "Healthiest": Healthiest, "Weakest": Weakest, "Nearest": Nearest(place), "Farthest": Farthest(place),
        "InTurn": InTurn, "Random": Random,
    };

    enum script::GoalDistance {
        "Any": Any, "Within": Within(far), "Beyond": Beyond(near), "About": About(distance, tolerance),
    };

    struct script::GoalStep {
        "kind": kind, "target": target, "distance": distance, "priority": priority, "lasting": lasting,
        "ability": ability = None,
    };

    struct script::FormationStep {
        "to": to, "fighting": fighting, "formation": formation, "end": end, "together": together, "within": within,
    };

    enum script::StepKind {
        "Travel": Travel(travel),
        "Goal" | "Errand": Goal(goal),
        "Wander": Wander { "around": around, "radius": radius, "every": every },
        "Scatter": Scatter(distance),
        "Hide": Hide { "near": near, "from": from },
        "Stop": Stop, "Drop": Drop, "Stance": Stance(stance),
        "Leash": Leash { "around": around, "radius": radius },
        "Speed": Speed(share), "Signal": Signal(name), "WaitUntil": WaitUntil(test), "Until": Until(test, steps),
        "While": While(test, steps), "Repeat": Repeat(count, steps), "If": If(test, then, otherwise),
        "Choose": Choose(choices), "ForEach": ForEach(name, places, steps), "Run": Run(name, arguments),
        "With": With(rules, steps), "Only": Only(count, steps), "Each": Each(steps), "Split": Split(parts),
        "Set": Set(fact, to), "Add": Add(fact, more), "Say": Say(text),
        "Apply": Apply(status, seconds), "Remove": Remove(status),
        "Action": Action { "name": name, "place": place, "priority": priority },
        "Spawn": Spawn { "squad": squad, "count": count, "at": at },
        "WaitBetween": WaitBetween(least, most), "Finally": Finally(steps, last), "Let": Let(name, place, steps),
    };

    enum script::ConditionExpr {
        "All": All(tests), "Any": Any(tests), "Not": Not(test), "Is": Is(flag), "HealthBelow": HealthBelow(share),
        "AtMost": AtMost(count), "Lost": Lost(share), "EnemyWithin": EnemyWithin(distance),
        "EnemyIn": EnemyIn { "around": around, "radius": radius },
        "ItemWithin": ItemWithin { "item": item, "radius": radius },
        "At": At { "around": around, "radius": radius },
        "Hit": Hit, "Heard": Heard, "Carrying": Carrying, "Failed": Failed, "After": After(seconds),
        "Clock": Clock(seconds), "Calm": Calm(seconds), "Signalled": Signalled(name), "Above": Above(fact, bar),
        "Below": Below(fact, bar), "Of": Of(squad, test), "Knows": Knows(filter), "Watched": Watched(angle),
        "Chance": Chance(share), "Suspects": Suspects(level), "CannotAnswer": CannotAnswer, "Has": Has(status),
    };

    struct script::Order { "steps": steps };
    struct script::Param { "name": name, "of": of, "default": default };
    struct script::Behaviour { "params": params, "steps": steps };
}

stored! {
    // Up to version 2, a rule was a pair of its condition and its steps.
    [] script::Rule:
        |rule, out| out.fields(&[("test", &rule.test), ("is_while", &rule.is_while), ("steps", &rule.steps)]),
        |value, reader| if reader.version <= 2 {
            let (test, steps): (script::ConditionExpr, _) = Decode::decode(value, reader)?;
            Ok(Self { test: test.into(), is_while: false, steps })
        } else {
            let (test, is_while) = (reader.field(value, "test")?, reader.field(value, "is_while")?);
            Ok(Self { test, is_while, steps: reader.field(value, "steps")? })
        };
}
