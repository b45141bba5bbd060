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
    };

    enum script::PlaceOwner { "Squad": Squad, "Killer": Killer, "Sender": Sender };
    struct script::PositionQuery { "around": around, "radius": radius, "criteria": criteria };

    struct script::SpotCriterion {
        "quality": quality, "place": place, "distance": distance, "front": front, "is_preference": is_preference,
    };

    enum script::CriterionKind {
        "Within": Within, "Beyond": Beyond, "HigherThan": HigherThan, "Beside": Beside, "Behind": Behind, "Near": Near,
        "FarFrom": FarFrom, "Random": Random, "InView": InView, "LineOfFire": LineOfFire, "OutOfView": OutOfView,
        "CoverFrom": CoverFrom,
    };

    struct script::EnemyFilter { "in_sight": in_sight, "within": within, "tag": tag, "alone": alone };

    enum script::GoalTarget {
        "Enemy": Enemy, "Squad": Squad(squad), "Item": Item(item), "Place": Place(place),
        "EnemyAmong": EnemyAmong(filter),
    };

    struct script::SplitPart { "size": size, "tag": tag, "pick": pick, "steps": steps };
    enum script::SplitPartSize { "Rest": Rest, "Count": Count(count), "Share": Share(share) };

    enum script::MemberPreference {
        "Healthiest": Healthiest, "Weakest": Weakest, "Nearest": Nearest(place), "Farthest": Farthest(place),
        "InTurn": InTurn,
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
        "WaitBetween": WaitBetween(least, most),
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
