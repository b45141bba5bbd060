//! A fight between two sides that start 14 cells apart and attack-move at each other.

use crate::{rows, scenario, start};
use critters::{Arena, Scenario, Team};
use rayon::prelude::*;

/// The minds of the three kinds of robot, as fields of a species. The default mind has no fields.
pub const ROBOT: &str = "wander: 0, tactics: [],";
pub const FOCUSING: &str = "wander: 0, tactics: [FocusFire, Judgement],";
pub const KITING: &str = "wander: 0, tactics: [FocusFire, Kite, Judgement],";

const LONGEST_FIGHT: u32 = 125 * Arena::TICK_RATE;

/// The bodies of one species on one side.
#[derive(Clone)]
pub struct Troop {
    /// The body and the weapon, as fields of a species.
    pub figures: String,
    pub count: u32,
}

pub struct Battle {
    pub ours: Vec<Troop>,
    pub theirs: Vec<Troop>,
    /// The map's height in cells. Its width is 32.
    pub height: u32,
    pub pillars: bool,
}

impl Battle {
    /// The percentage of seeds that our side wins with this mind, against that one.
    pub fn wins(&self, mind: &str, opponent: &str, seeds: u64) -> f64 {
        let scenario: Scenario = self.scenario(mind, opponent);
        let won = (0..seeds).into_par_iter().filter(|seed| {
            let mut arena: Arena = start(&scenario, *seed);
            while arena.ticks() < LONGEST_FIGHT && arena.winner().is_none() && arena.fighters().next().is_some() {
                arena.tick();
            }
            arena.winner() == Some(Team::new(0))
        });
        100.0 * won.count() as f64 / seeds as f64
    }

    fn scenario(&self, mind: &str, opponent: &str) -> Scenario {
        let mut species = String::new();
        let mut squads = String::new();
        let middle: f32 = self.height as f32 / 2.0;
        for (team, side, mind, from, to) in [("us", &self.ours, mind, 9, 23), ("them", &self.theirs, opponent, 23, 9)] {
            let spread: f32 = 1.5 + 0.6 * (side.iter().map(|troop| troop.count).sum::<u32>() as f32).sqrt();
            for (nth, Troop { figures, count }) in side.iter().enumerate() {
                species += &format!(r#""{team}{nth}": ({mind} sight: 40, {figures}),"#);
                squads += &format!(
                    r#"(name: "{team}{nth}", team: "{team}", species: "{team}{nth}", count: {count}, at: ({from}, {middle}),
                        spread: {spread}, stance: Aggressive, script: [AttackMove(to: ({to}, {middle}))]),"#
                );
            }
        }
        let map: String =
            rows(32, self.height, |x, y| if self.pillars && x % 7 == 5 && y % 5 == 2 { '#' } else { '.' });
        scenario(&format!("(map: {map}, species: {{{species}}}, squads: [{squads}])"))
    }
}
