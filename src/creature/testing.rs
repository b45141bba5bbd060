//! A small world for the unit tests of the mind's rules.

use super::perception::Perception;
use crate::{Ai, Body, Cell, Contact, Grid, Id, Settings, Situation, Team};
use glam::Vec2;

/// An `Ai` on an open field of 40 by 40 cells.
pub(super) struct Scene {
    pub ai: Ai,
    pub grid: Grid,
}

impl Scene {
    /// `species` are the entries of a bestiary's `species`, in RON.
    pub fn new(species: &str) -> Self {
        Self::with_settings(species, &Settings::default())
    }

    pub fn with_settings(species: &str, settings: &Settings) -> Self {
        let bestiary = format!("Bestiary(species: {{{species}}})").parse().unwrap();
        Self {
            ai: Ai::with_settings(bestiary, 1, settings).unwrap(),
            grid: Grid::new(40, 40, |_, _| Cell::Ground).unwrap(),
        }
    }

    pub fn add(&mut self, species: &str, team: u8, at: [f32; 2]) -> Id {
        self.ai.add_creature(species, Team::new(team), at).unwrap()
    }

    pub fn add_actor(&mut self, species: &str, team: u8, at: [f32; 2]) -> Id {
        self.ai.add_actor(species, Team::new(team), at).unwrap()
    }

    pub fn tick(&mut self) {
        self.ai.tick(&self.grid);
    }

    /// Lets the minds think for some ticks, while no body moves.
    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Runs some ticks, and moves the creatures as they intend.
    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick();
            for (id, intent) in Vec::from_iter(self.ai.intents()) {
                self.ai.set_body(id, Body::at(self.position(id) + Vec2::from(intent.velocity()) / 30.0)).unwrap();
            }
        }
    }

    pub fn position(&self, id: Id) -> Vec2 {
        self.ai.world.rows[id.row()].at.xy
    }

    pub fn perception(&self, id: Id) -> Perception {
        Perception::clone(&self.ai.minds.get::<Perception>(id))
    }

    /// Reads a creature's situation, and its contact with an enemy.
    pub fn contact<T>(&self, id: Id, enemy: Id, read: impl FnOnce(&Situation, &Contact) -> T) -> T {
        self.ai.inspect_situation(id, &self.grid, |_, me| {
            read(me, me.enemies().iter().find(|it| it.id() == enemy).unwrap())
        })
    }
}
