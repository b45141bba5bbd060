//! What must hold on the benchmark's shooting range, on fewer seeds.

mod aim;
mod range;

use range::{Job, Range};

const QUICK: Range = Range { seeds: 50, ..Range::USUAL };

#[test]
fn no_way_of_aiming_hits_a_creature_as_often_as_a_straight_walker() {
    for range in [QUICK, Range { lag: 8, speed: 6.0, radius: 0.4, ..QUICK }] {
        for (job, most) in [(Job::Charge, 0.76), (Job::Chase, 0.85), (Job::Duel, 0.5), (Job::Cross, 0.85)] {
            let shares = range.shares(job);
            assert!(shares.worst() < most && shares.time <= 1.4, "{shares:?} for {job:?} in {range:?}");
        }
    }
}

#[test]
fn a_body_too_slow_or_too_wide_to_leave_the_crosshair_loses_nothing_by_trying() {
    for (speed, radius) in [(2.0, 0.35), (3.0, 0.4), (4.0, 0.45), (5.0, 0.8)] {
        let shares = Range { speed, radius, seeds: 20, ..QUICK }.shares(Job::Charge);
        assert!(shares.worst() < 1.03, "{shares:?} at speed {speed} and radius {radius}");
    }
}

#[test]
fn a_creature_stops_weaving_before_a_person_who_is_too_quick() {
    let time = |lag| Range { lag, ..QUICK }.shares(Job::Charge).time;
    assert!(time(1) < time(6) - 0.05);
}

#[test]
fn a_reported_aim_makes_a_creature_harder_to_hit() {
    let blind = QUICK.shares(Job::Charge).worst();
    let told = Range { reports_aim: true, ..QUICK }.shares(Job::Charge).worst();
    assert!(told < 0.95 * blind, "{told} against {blind}");
}

#[test]
fn a_pack_gets_its_first_bite_sooner_than_a_lone_creature_and_for_fewer_hits() {
    let alone = QUICK.shares(Job::Charge);
    let pack = Range { creatures: 4, ..QUICK }.shares(Job::Charge);
    assert!(pack.time < alone.time && pack.worst() < alone.worst(), "{pack:?} against {alone:?}");
}

#[test]
fn cover_spares_hits_and_holds_nobody_up() {
    for (job, most) in [(Job::Charge, 0.72), (Job::Chase, 0.82)] {
        let shares = Range { pillars: true, ..QUICK }.shares(job);
        assert!(shares.worst() < most && shares.time < 1.3, "{shares:?} for {job:?}");
    }
}
