//! Paths, legs and timers, which a match needs only to go on bit for bit.
//!
//! Only the revision of the engine that wrote these reads them, so they may change freely and need no defaults.

use super::common::MAX_TICKS;
use crate::ai::Ai;
use crate::creature::locomotion::Precedence;
use crate::creature::perception::{self, ContactRecord, Perception};
use crate::creature::world::{self, BodyState};
use crate::creature::{Mind, MindView, assignment, decision, leash, locomotion, tactics};
use crate::save::codec::*;
use crate::terrain;

/// The state of an `Ai` that only its own revision of the engine reads.
pub struct ResumeState<'a>(pub &'a Ai);

impl Encode for ResumeState<'_> {
    fn encode(&self, out: &mut Encoder) {
        let Self(ai) = self;
        let asleep: Vec<bool> = ai.orders.parties(&ai.world).map(|(party, _)| party.asleep).collect();
        let minds = |out: &mut Encoder| {
            out.begin_list(ai.world.body_count() as usize);
            ai.minds.for_each(|mind| {
                let contacts = |out: &mut Encoder| write_contacts(mind.perception, out);
                let public = &ai.world.rows[mind.intent.id.row()].public;
                write_mind(&mind, &[("public", public), ("contacts", &ClosureEncoder(&contacts))], out);
            });
        };
        out.fields(&[("next_route", &ai.path_queue.next), ("asleep", &asleep), ("minds", &ClosureEncoder(&minds))]);
    }
}

/// Reads one of the `minds` of a [`ResumeState`] into a creature that has been loaded.
pub fn resume_mind(
    body: &mut BodyState,
    mind: &mut Mind,
    value: &CborValue,
    reader: &mut DecodeContext,
) -> Result<(), LoadError> {
    body.public = reader.field(value, "public")?;
    read_mind(mind, value, reader)?;
    let records = mind.perception.enemies.iter_mut().chain(&mut mind.perception.others);
    for (record, value) in records.zip(value.field("contacts")?.items()?) {
        read_contact(record, value, reader)?;
    }
    Ok(())
}

fn write_contacts(perception: &Perception, out: &mut Encoder) {
    out.begin_list(perception.enemies.len() + perception.others.len());
    for record in perception.enemies.iter().chain(&perception.others) {
        write_contact(record, &[], out);
    }
}

fields!(write_mind(MindView), read_mind(Mind) {
    "has_changed": assignment.has_changed, "rest": assignment.rest, "homing": assignment.homing,
    "rests_until": assignment.rests_until, "breach": assignment.breach, "shut_out": assignment.shut_out,
    "stalemate": assignment.stalemate,
    "overview": perception.overview,
    "leash": perception.leash, "clearance": perception.clearance, "next_look": perception.next_look,
    "next_appraisal": perception.next_appraisal, "alerted": perception.alerted, "reactions": decision.reactions,
    "task_appeals": decision.task_appeals, "sleeps_until": sleep.until, "sleep_next_look": sleep.next_look,
    "sleeps_at": sleep.at, "stakeout": perception.stakeout, "walk": walk, "motion": motion,
});

fields!(write_contact(ContactRecord), read_contact(ContactRecord) {
    "confirmed_at": confirmed_at, "is_line_blocked": is_line_blocked, "appraisal": appraisal,
});

records! {
    struct world::PublicState {
        "target": target, "heading": heading,
        "rank": rank [0..=Precedence::RANKS],
        "advanced": advanced, "alarm": alarm,
    };

    struct world::Alarm { "enemy": enemy, "at": at, "seen": seen [0..=MAX_TICKS] };
    struct assignment::ShutOut { "revision": revision, "until": until };
    tuple assignment::Breach { building, health, revision };
    tuple locomotion::Outlook { is_wary, breaks };
    struct tactics::Pack { "health": health, "centre": centre };
    struct leash::LeashState { "anchor": anchor, "radius": radius };
    struct decision::KeptReactions { "kind": kind, "appeals": appeals };
    tuple perception::Clearance { centre, room, open, revision };
    tuple perception::Stakeout { enemy, last, landings, until };
    tuple perception::Opening { ability, worth };

    struct tactics::Overview {
        "worst_threat": worst_threat, "least_effort": least_effort, "pack": pack,
        "flank": flank [-1.0..=1.0],
    };

    tuple perception::Appraisal {
        top_speed, blast, touch, weapon, range, firing_range, step, shot_time, shot_carry, power, reach, threat, opening,
        can_be_chased, is_out_of_reach, is_marksman
    };

    struct locomotion::Walk {
        "leg": leg, "until": until, "leans_left": leans_left, "circumstances": circumstances,
        "cannot_dodge": cannot_dodge, "ring": ring, "path": path, "destination": destination, "stalled": stalled,
        "weave": weave, "chase": chase, "bob": bob, "aloft": aloft,
    };

    enum locomotion::Leg { "Stand": Stand, "Direct": Direct, "To": To(end), "Back": Back(end) };

    struct locomotion::Circumstances {
        "outside_band": outside_band, "hunted": hunted, "winding_up": winding_up, "weaving": weaving,
    };

    struct locomotion::Weave {
        "goes_left": goes_left, "turned": turned, "seconds_left": seconds_left,
        "hit_share": hit_share [0.0..=1.0],
    };

    struct tactics::Chase { "ticks": ticks [0..=MAX_TICKS], "nearest": nearest, "farthest": farthest };
    struct locomotion::Ring { "centre": centre, "first": first, "kept": kept };

    struct locomotion::Path {
        "route": route, "to": to, "revision": revision, "put_off": put_off, "jam": jam, "headway": stuck,
        "outlook": outlook, "danger": danger, "falls_short": falls_short,
    };

    enum locomotion::RouteState { "Straight": Straight, "Requested": Requested(old), "Following": Following(corridor) };

    struct locomotion::PathCorridor {
        "corners": corners, "end": end, "is_stage": is_stage, "breach": breach,
        "next": next [0..=u32::MAX / 2],
        "slid": slid,
    };

    struct terrain::RouteCorner { "at": at, "link": link };

    struct locomotion::StuckDetector {
        "gained": gained, "advanced": advanced,
        "waited": waited [0.0..=1.0],
        "lost_ground": lost_ground = 0.0,
        "new_ground": new_ground = 0.0,
        "blocked_for": blocked_for = 0.0,
        "attempts": attempts, "wrong_routes": wrong_routes, "stuck_at": stuck_at,
    };

    struct locomotion::Motion { "velocity": velocity, "course": course, "queue": queue, "lag": lag };
    struct locomotion::Queue { "is_pressed": is_pressed, "advanced": advanced };
    struct locomotion::Lag { "seconds": seconds [0.0..=1.0], "velocity": velocity, "gained": gained, "owed": owed };
}
