//! Default minds against robots, in the line-ups that docs/performance.md reports. Tune on those of `tuning` instead.
//!
//! The first six line-ups and the figures of marines, stalkers and zealots are those of the StarCraft Multi-Agent
//! Challenge (Samvelyan et al., 2019), with shields counted as health and no armour. The rest are made up.

use crate::battle::{Battle, FOCUSING, KITING, ROBOT, Troop};

const SEEDS: u64 = 200;
const TACTICS: [&str; 7] = ["FocusFire", "Kite", "Dodge", "Retreat", "Spread", "Surround", "Judgement"];

const MARINE: &str =
    "health: 45, speed: 3.15, radius: 0.375, weapon: (damage: 6, cooldown: 0.61, range: 5, windup: 0.07)";
const STALKER: &str =
    "health: 160, speed: 4.13, radius: 0.625, weapon: (damage: 13, cooldown: 1.34, range: 6, windup: 0.07)";
const ZEALOT: &str =
    "health: 150, speed: 3.15, radius: 0.5, weapon: (damage: 16, cooldown: 0.86, range: 0.1, windup: 0.07)";
const ARCHER: &str =
    "health: 60, speed: 4, radius: 0.3, weapon: (damage: 9, cooldown: 1, range: 8, projectile_speed: 18)";
const GUNNER: &str = "health: 100, speed: 2.5, radius: 0.4, weapon: (damage: 3, cooldown: 0.2, range: 4)";
const SNIPER: &str = "health: 50, speed: 3, radius: 0.3, weapon: (damage: 22, cooldown: 2, range: 9, windup: 0.4)";
const HOUND: &str = "health: 40, speed: 5.5, radius: 0.3, weapon: (damage: 5, cooldown: 0.5, range: 0.2)";

type Side = &'static [(&'static str, u32)];

struct LineUp {
    name: &'static str,
    ours: Side,
    theirs: Side,
    height: u32,
    pillars: bool,
}

const fn open(name: &'static str, ours: Side, theirs: Side, height: u32) -> LineUp {
    LineUp { name, ours, theirs, height, pillars: false }
}

const LINE_UPS: [LineUp; 14] = [
    open("5 v 6 marines", &[(MARINE, 5)], &[(MARINE, 6)], 16),
    open("10 v 11 marines", &[(MARINE, 10)], &[(MARINE, 11)], 16),
    open("27 v 30 marines", &[(MARINE, 27)], &[(MARINE, 30)], 16),
    open("3 stalkers v 5 zealots", &[(STALKER, 3)], &[(ZEALOT, 5)], 26),
    open("3 stalkers and 5 zealots, mirrored", &[(STALKER, 3), (ZEALOT, 5)], &[(STALKER, 3), (ZEALOT, 5)], 16),
    open("3 stalkers and 5 zealots v 3 and 6", &[(STALKER, 3), (ZEALOT, 5)], &[(STALKER, 3), (ZEALOT, 6)], 16),
    open("8 v 10 marines", &[(MARINE, 8)], &[(MARINE, 10)], 22),
    LineUp { pillars: true, ..open("12 v 13 marines, among pillars", &[(MARINE, 12)], &[(MARINE, 13)], 20) },
    open("6 v 8 archers", &[(ARCHER, 6)], &[(ARCHER, 8)], 20),
    open("7 v 8 gunners", &[(GUNNER, 7)], &[(GUNNER, 8)], 20),
    open("8 v 9 snipers", &[(SNIPER, 8)], &[(SNIPER, 9)], 20),
    open("12 v 12 hounds", &[(HOUND, 12)], &[(HOUND, 12)], 20),
    open("8 marines v 11 hounds", &[(MARINE, 8)], &[(HOUND, 11)], 20),
    open("4 archers and 6 hounds v 4 and 7", &[(ARCHER, 4), (HOUND, 6)], &[(ARCHER, 4), (HOUND, 7)], 20),
];

impl LineUp {
    /// The percentage of seeds that our side wins with this mind, against that one.
    fn wins(&self, mind: &str, opponent: &str) -> f64 {
        let troops =
            |side: Side| side.iter().map(|&(figures, count)| Troop { figures: figures.into(), count }).collect();
        let battle =
            Battle { ours: troops(self.ours), theirs: troops(self.theirs), height: self.height, pillars: self.pillars };
        battle.wins(mind, opponent, SEEDS)
    }
}

pub fn against_robots() {
    println!("| Line-up | Default mind wins | A robot in its place |\n|---|---|---|");
    for line_up in &LINE_UPS {
        println!("| {} | {:.1}% | {:.1}% |", line_up.name, line_up.wins("", ROBOT), line_up.wins(ROBOT, ROBOT));
    }
}

pub fn against_cleverer_robots() {
    println!("| Line-up | Against robots that focus | That focus and kite |\n|---|---|---|");
    for line_up in &LINE_UPS {
        println!("| {} | {:.1}% | {:.1}% |", line_up.name, line_up.wins("", FOCUSING), line_up.wins("", KITING));
    }
}

pub fn without_each_tactic() {
    let mean =
        |mind: &str| LINE_UPS.iter().map(|line_up| line_up.wins(mind, ROBOT)).sum::<f64>() / LINE_UPS.len() as f64;
    println!("| Without | Mean of all line-ups |\n|---|---|\n| nothing | {:.0}% |", mean(""));
    for dropped in TACTICS {
        let kept: Vec<&str> = TACTICS.into_iter().filter(|tactic| *tactic != dropped).collect();
        println!("| `{dropped}` | {:.0}% |", mean(&format!("tactics: [{}],", kept.join(", "))));
    }
}
