//! A walker crosses a causeway, 6 cells wide, under a turret's bolts.

use crate::{rows, scenario, start};
use critters::{ArenaEvent, Outcome};
use rayon::prelude::*;

const SEEDS: u64 = 100;
const STRAIGHT: &str = "wander: 0, tactics: [],";
/// Cells.
const TURRETS: [(&str, (u32, u32)); 2] = [("in passing", (40, 28)), ("head on", (72, 20))];

/// The hits taken and the ticks spent, under the way of aiming that hurts this mind most.
fn cross(mind: &str, turret: (u32, u32), bolt_speed: f32) -> (usize, u32) {
    let map = rows(80, 40, |x, y| if (17..23).contains(&y) || (x, y) == turret { '.' } else { '~' });
    let under = |aim: &str| {
        let scenario = scenario(&format!(
            r#"(map: {map},
                species: {{
                    "walker": ({mind} health: 10000, speed: 4, radius: 0.3, sight: 20),
                    "turret": (health: 1000, speed: 0, radius: 0.3, sight: 20,
                               weapon: (damage: 1, cooldown: 0.5, range: 15, projectile_speed: {bolt_speed}, aim: {aim})),
                }},
                squads: [
                    (name: "walker", team: "a", species: "walker", at: (10, 20), script: [Move(to: (68, 20))]),
                    (name: "turret", team: "b", species: "turret", at: ({}.5, {}.5)),
                ])"#,
            turret.0, turret.1
        ));
        let crossings = (0..SEEDS).into_par_iter().map(|seed| {
            let (mut arena, mut hits) = (start(&scenario, seed), 0);
            while arena.ticks() < 1500
                && arena.fighters().next().is_some_and(|walker| walker.location().position()[0] <= 66.0)
            {
                arena.tick();
                hits += arena
                    .events()
                    .iter()
                    .filter(|event| matches!(event, ArenaEvent::Combat(Outcome::Hit { .. })))
                    .count();
            }
            (hits, arena.ticks())
        });
        crossings.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    };
    ["Direct", "Lead", "LeadAverage"].map(under).into_iter().max().expect("there are three")
}

/// Hits and time, as shares of a straight walker's.
fn against_straight(mind: &str, turret: (u32, u32), bolt_speed: f32) -> (f64, f64) {
    let (lively, straight) = (cross(mind, turret, bolt_speed), cross(STRAIGHT, turret, bolt_speed));
    (lively.0 as f64 / straight.0 as f64, f64::from(lively.1) / f64::from(straight.1))
}

pub fn by_bolt_speed() {
    println!("| Bolt speed | Hits, in passing | Time | Hits, head on | Time |\n|---|---|---|---|---|");
    for speed in [10.0, 15.0, 20.0, 30.0, 40.0, 60.0] {
        let [passing, head_on] = TURRETS.map(|(_, turret)| against_straight("", turret, speed));
        println!("| {speed} | {:.2} | {:.2} | {:.2} | {:.2} |", passing.0, passing.1, head_on.0, head_on.1);
    }
}

/// Also plots the result, to the file that `CRITTERS_PLOT` names.
pub fn by_wander() {
    const WANDERS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
    const BOLT_SPEED: f32 = 30.0;
    let place = |(hits, time): (f64, f64)| (70.0 + (time - 1.0) * 540.0, 320.0 - hits * 260.0 / 1.5);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 370" font-family="sans-serif" font-size="13">
<rect width="640" height="370" fill="#fff"/><text x="320" y="360" text-anchor="middle">travel time, as a share of a straight walker's</text>
<text transform="translate(22 190) rotate(-90)" text-anchor="middle">hits, as a share of a straight walker's</text>"##,
    );
    for step in 0..=5 {
        let (hits, time) = (f64::from(step) * 0.3, 1.0 + f64::from(step) * 0.2);
        let (x, y) = place((hits, time));
        svg += &format!(
            r##"<path d="M{x:.0} 60V320M70 {y:.0}H610" stroke="#ddd"/><text x="{x:.0}" y="338" text-anchor="middle">{time:.1}</text>"##
        );
        svg += &format!("<text x=\"62\" y=\"{:.0}\" text-anchor=\"end\">{hits:.1}</text>\n", y + 4.0);
    }
    println!("| Turret | Tactics | `wander` | Hits | Time |\n|---|---|---|---|---|");
    for (nth, ((name, turret), colour)) in (0..).zip(TURRETS.into_iter().zip(["#0072b2", "#d55e00"])) {
        for (row, (label, tactics, dashes)) in (0..).zip([("default", "", "none"), ("no Dodge", "tactics: [],", "5 4")])
        {
            let mut line = String::new();
            for wander in WANDERS {
                let shares = against_straight(&format!("wander: {wander}, {tactics}"), turret, BOLT_SPEED);
                println!("| {name} | {label} | {wander} | {:.2} | {:.2} |", shares.0, shares.1);
                let (x, y) = place(shares);
                line += &format!("{x:.0},{y:.0} ");
                svg += &format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="3" fill="{colour}"/>"#);
                // Every line starts at the straight walker's point, and labels go to either side where two run close.
                let y = y + [-6.0, 13.0][(nth + row) as usize % 2];
                if wander > 0.0 {
                    svg += &format!(r#"<text x="{x:.0}" y="{y:.0}" font-size="9" fill="{colour}">{wander}</text>"#);
                }
            }
            let (x, y) = (70 + 260 * nth, 20 + 18 * row);
            svg += &format!(
                r#"<g fill="none" stroke="{colour}" stroke-dasharray="{dashes}"><polyline points="{line}"/><path d="M{x} {y}h30"/></g>"#
            );
            svg += &format!("<text x=\"{}\" y=\"{}\">{name}, {label}</text>\n", x + 36, y + 4);
        }
    }
    if let Some(path) = std::env::var_os("CRITTERS_PLOT") {
        std::fs::write(path, svg + "</svg>\n").expect("the plot can be written");
    }
}
