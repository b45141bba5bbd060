//! The records that version 2 arranges differently.

use crate::save::convert::{Flaw, Store, ensure};
use crate::save::table::Table;
use crate::save::{v1, v2};
use crate::script::mark_of;

/// Stands for the engine of version 1, which named no revision.
const FIRST_REVISION: u64 = 0;

pub fn upgrade_replay((start, commands, checks): &v1::Replay) -> Result<v2::Replay, Flaw> {
    let (start, commands, checks) = (upgrade_match(start)?, commands.store(), checks.clone());
    Ok(v2::Replay { start, commands, checks, recorded_by: FIRST_REVISION })
}

pub fn upgrade_match((state, world): &v1::Match) -> Result<v2::Match, Flaw> {
    let new = v2::World {
        seed: world.seed,
        rng: world.rng.store(),
        map_revision: world.grid.revision,
        doors: world.doors.clone(),
        fighters: world.fighters.iter().flatten().map(|fighter| v1::Fighter::store(fighter)).collect(),
        controls: world.controls.store(),
        windups: world.windups.store(),
        bolts: world.bolts.store(),
        shoves: Default::default(),
        areas: Vec::new(),
        pickups: world.pickups.iter().map(|pickup| (pickup.id, pickup.due).store()).collect(),
        deliveries: world.deliveries.clone(),
        scripts: world.scripts.clone(),
        cues: world.cues.clone(),
        waiting: Default::default(),
        doomed: Vec::new(),
    };
    Ok(v2::Match { scenario: world.scenario.store(), minds: upgrade_minds(state)?, world: new })
}

pub fn upgrade_minds(state: &v1::State) -> Result<v2::Minds, Flaw> {
    let own = state.bestiary.goal_kinds.iter().filter(|name| !v1::BUILT_IN_KINDS.contains(&&***name));
    let kinds = v1::BUILT_IN_KINDS.into_iter().map(v2::Name::from).chain(own.take(u8::MAX.into()).cloned()).collect();
    let old = Numbering { state, kinds, species: state.bestiary.species.0.iter().map(|(name, _)| name).collect() };
    let scene = &state.scene;
    let item = |(id, item): &(v1::Id, v1::Item)| {
        let (name, kind, claims) = (item.name.clone(), item.kind.store(), item.claims.store());
        Ok(v2::Item { id: id.store(), name, kind, at: old.row(*id)?.at.store(), claims })
    };
    let game = v2::Game {
        seed: state.seed,
        tick_rate: scene.clock.rate as u32,
        route_budget: state.router.budget,
        ticks: scene.clock.now,
        registered: state.registered.clone(),
        relations: scene.relations.0.iter().map(|((a, b), relation)| (*a, *b, relation.store())).collect(),
        items: scene.items.0.iter().map(item).collect::<Result<_, Flaw>>()?,
        vacant: state.vacant.store(),
        aims: Default::default(),
        traversals: Default::default(),
        pledges: Default::default(),
        visibilities: Default::default(),
        hazards: scene.hazards.store(),
        noises: scene.noises.store(),
        events: state.events.store(),
        orders: old.orders()?,
    };
    let bodies = state.minds.iter().map(|(mind, intent)| old.body(mind, intent)).collect::<Result<_, _>>()?;
    Ok(v2::Minds { bestiary: state.bestiary.store(), game, bodies })
}

/// What the numbers in a state stand for.
struct Numbering<'a> {
    state: &'a v1::State,
    kinds: Vec<v2::Name>,
    species: Vec<&'a v1::Name>,
}

fn slot(id: v1::Id) -> usize {
    id.store() as u32 as usize
}

impl Numbering<'_> {
    fn row(&self, id: v1::Id) -> Result<&v1::Presence, Flaw> {
        let row = self.state.scene.rows.get(slot(id)).filter(|row| row.id == id);
        row.ok_or_else(|| Flaw::new(format!("nothing has the id {}", id.store())).within("rows"))
    }

    /// A number that a reload had left meaningless read as idle, too.
    fn kind(&self, number: u8) -> Option<v2::Name> {
        self.kinds.get(usize::from(number)).filter(|_| number != v1::IDLE).cloned()
    }

    fn body(&self, mind: &v1::Mind, intent: &v1::Intent) -> Result<v2::Body, Flaw> {
        let row = self.row(mind.id)?;
        ensure(matches!(row.role, v1::Role::Creature | v1::Role::Actor), "role", "a mind has no body")?;
        let species = self.species.get(usize::from(row.breed));
        Ok(v2::Body {
            id: row.id.store(),
            species: v2::Name::clone(species.ok_or_else(|| Flaw::new("there is no such species").within("breed"))?),
            team: row.team,
            is_actor: matches!(row.role, v1::Role::Actor),
            at: row.at.store(),
            velocity: row.velocity,
            health: row.health,
            haste: row.haste,
            boosted: row.boosted,
            carrying: row.carrying,
            incoming: (row.incoming, row.incoming_until),
            ready_at: row.ready_at,
            still_until: row.still_until,
            loud_until: row.loud_until,
            hurt_until: row.hurt_until,
            hurt_by: row.hurt_by.store(),
            stunned: false,
            disarmed: false,
            timers: Default::default(),
            mind: self.mind(mind, intent, row)?,
        })
    }

    fn mind(&self, mind: &v1::Mind, intent: &v1::Intent, row: &v1::Presence) -> Result<v2::Mind, Flaw> {
        let v1::Mind { brief, senses, top, .. } = mind;
        let target_or_own = intent.target.and_then(|target| self.row(target).ok()).unwrap_or(row);
        Ok(v2::Mind {
            rng: mind.rng.store(),
            quirks: mind.quirks.store(),
            phase: mind.phase,
            facing: mind.facing,
            steady_facing: mind.facing,
            stance: brief.stance.store(),
            overrides: brief.manner.store(),
            task: brief.task.as_ref().map(|task| self.task(task)).transpose()?,
            fresh: mind.fresh,
            failure: brief.failure.store(),
            post: brief.post.store(),
            watch: brief.watch,
            drop: brief.drop,
            enemies: senses.enemies.store(),
            others: senses.others.store(),
            watched: senses.enemies.iter().find(|enemy| enemy.visible).map(|enemy| enemy.id.store()),
            heard: senses.heard.store(),
            suspicion: None,
            top: (self.kind(top.key.kind), top.key.target.store(), top.key.source.store()),
            since: top.since,
            last_switch: top.reason.as_ref().map(|reason| (self.kind(top.before), reason.store())),
            disturbed: mind.disturbed,
            intent: v2::Intent {
                steered: intent.steered,
                velocity: intent.velocity,
                facing: intent.facing,
                steady_facing: intent.facing,
                fire: intent.fire.store(),
                ability: None,
                kind: self.kind(intent.kind),
                target: intent.target.store(),
                acts_at: intent.acts.then_some(target_or_own.at.store()),
                drops: intent.drops,
                takes_link: false,
            },
        })
    }

    fn task(&self, task: &v1::Task) -> Result<v2::Task, Flaw> {
        let v1::Task { point, band, priority, lasting, pace, convoy, .. } = *task;
        let kind = self.kind(task.kind).ok_or_else(|| Flaw::new("there is no such goal kind").within("task"))?;
        let (subject, source, point) = (task.subject.store(), task.source.store(), point.store());
        Ok(v2::Task {
            kind,
            subject,
            point,
            band,
            priority,
            lasting,
            pace,
            reserves: false,
            is_action: false,
            source,
            convoy,
            ability: None,
        })
    }

    fn orders(&self) -> Result<v2::Orders, Flaw> {
        let v1::Orders { names, news, records, parties, queues, orders_given, .. } = &self.state.orders;
        let mut squads = Vec::from_iter(&names.numbers.0);
        squads.sort_by_key(|(_, number)| *number);
        let is_numbered = squads.iter().map(|(_, number)| *number as usize).eq(1..=names.members.len());
        ensure(is_numbered, "numbers", "squads are not numbered in turn")?;
        let open = |record: &v1::Record| v2::OpenOrder {
            script: record.script.store(),
            outcome: record.outcome.store(),
            signals_before: record.signals_before,
        };
        let parties = parties.0.iter().map(|(number, party)| self.party(*number, party));
        Ok(v2::Orders {
            places: names.places.store(),
            squads: squads
                .iter()
                .zip(&names.members)
                .map(|((name, _), ids)| v2::Squad {
                    name: v2::Name::clone(name),
                    members: ids.store(),
                    dead: 0,
                    killer: None,
                })
                .collect(),
            signals: names.signals.clone(),
            signals_raised: names.raised,
            orders_given: *orders_given,
            open: Table(records.0.iter().map(|(order, record)| (*order, open(record))).collect()),
            parties: parties.filter(|party| !party.members.is_empty()).collect(),
            queues: queues.store(),
            news: news.store(),
            senders: Default::default(),
            facts: v2::Blackboard { shared: Default::default(), own: Default::default() },
            actions: Default::default(),
            directors: Vec::new(),
        })
    }

    /// A party still listed those who had left it since the last tick.
    fn party(&self, number: u64, party: &v1::Party) -> v2::Party {
        let is_in =
            |id: &&v1::Id| self.row(**id).is_ok() && self.state.orders.party_of.get(slot(**id)) == Some(&Some(number));
        let execution = v2::Execution {
            muster: party.muster,
            start: party.start.store(),
            began: party.began,
            frames: party.frames.iter().map(|frame| self.frame(frame)).collect(),
            dealer: party.dealer,
            scope: scope(&party.scope),
            failed: party.failed,
            failure: party.failure.store(),
            signals_before: party.signals_before,
            signals_taken: party.signals_taken.clone(),
            rng: party.rng.store(),
            luck: party.rng.state,
            is_part: false,
            last_turn: None,
            answers: Vec::new(),
        };
        let members = party.members.iter().filter(is_in).map(Store::store).collect();
        v2::Party { order: party.order, members, revised: party.revised, execution }
    }

    /// What a frame's `count` meant depends on its step, which only its mark tells.
    fn frame(&self, frame: &v1::Frame) -> v2::Frame {
        /// Set in the count of a move that fell short, whose other bits are the terrain's revision.
        const FELL_SHORT: u32 = 1 << 31;
        let (count, is) = (frame.count, |step: &str| frame.step == mark_of(step, ""));
        let state = if (is("Move") || is("AttackMove")) && count != 0 {
            v2::StepState::FellShort { revision: (count & !FELL_SHORT).into() }
        } else if self.kinds.iter().any(|kind| frame.step == mark_of("Goal", kind)) {
            v2::StepState::Pursuing { target: frame.target.store(), left: count, search: None }
        } else if is("If") {
            v2::StepState::Branch((count != 1).into())
        } else if is("Choose") {
            v2::StepState::Branch(count)
        } else if is("With") {
            let running = frame.rule.map(|(number, base)| v2::RunningRule { number, base, posts: frame.posts.store() });
            v2::StepState::Rules(v2::Rules { fired: count, running })
        } else if let Some(centre) = frame.point {
            v2::StepState::Wandering { centre: centre.store() }
        } else if count != 0 {
            v2::StepState::Round(count)
        } else {
            v2::StepState::Blank
        };
        v2::Frame {
            index: frame.index,
            mark: frame.step,
            elapsed: frame.elapsed,
            state,
            outer: frame.outer.as_ref().map(scope),
        }
    }
}

fn scope(scope: &v1::Scope) -> v2::Scope {
    v2::Scope { overrides: scope.manner.store(), cast: scope.cast.store() }
}
