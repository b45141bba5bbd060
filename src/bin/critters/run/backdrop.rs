//! What a picture's tracks are drawn on: an arena's map, or the ground that a recording has found.

use super::style::MAX_LABEL_LENGTH;
use super::viewport::{GROUND, VOID, WALL, WATER};
use crate::floor_plan::{map_corners, recorded_corners};
use crate::svg::escaped;
use critters::recording::Patch;
use critters::{Arena, Cell, Link, Location, Recording};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

pub enum Backdrop<'a> {
    Arena(&'a Arena),
    Recorded {
        corners: [Vec2; 2],
        /// The patches over each square of the ground plane, the lowest first.
        patches: BTreeMap<[i32; 2], Vec<Patch>>,
        places: Vec<(String, Location)>,
    },
}

fn square_of(at: Vec2) -> [i32; 2] {
    (at / Patch::WIDTH).floor().as_ivec2().into()
}

impl Backdrop<'_> {
    /// The ground and the landmarks at the end of a recording.
    pub fn of(recording: &Recording) -> Self {
        let mut patches: BTreeMap<[i32; 2], Vec<Patch>> = BTreeMap::new();
        for patch in recording.ground(u32::MAX) {
            patches.entry(square_of(patch.corner().position().into())).or_default().push(patch);
        }
        let landmarks = recording.second(recording.len() - 1).unwrap_or_default().landmarks.into_iter();
        let places = landmarks.map(|(name, at)| (escaped(&recording[name], MAX_LABEL_LENGTH), at.location())).collect();
        Self::Recorded { corners: recorded_corners(recording), patches, places }
    }

    pub fn arena(&self) -> Option<&Arena> {
        if let Self::Arena(arena) = self { Some(arena) } else { None }
    }

    pub fn corners(&self) -> [Vec2; 2] {
        match self {
            Self::Arena(arena) => map_corners(arena),
            Self::Recorded { corners, .. } => *corners,
        }
    }

    /// The width of the smallest piece of ground, in cells.
    pub fn tile(&self) -> f32 {
        self.arena().map_or(Patch::TILE, |_| 1.0)
    }

    /// The colour of the tile at a point of a grid or of recorded ground.
    pub fn fill(&self, at: Vec2) -> &'static str {
        match self {
            Self::Arena(arena) => match arena.grid().map_or(Cell::Wall, |grid| grid.cell(at.x as u32, at.y as u32)) {
                Cell::Wall => WALL,
                Cell::Water => WATER,
                _ => GROUND,
            },
            Self::Recorded { patches, .. } => {
                let Some(floors) = patches.get(&square_of(at)) else { return VOID };
                let tile: IVec2 = (at.rem_euclid(Vec2::splat(Patch::WIDTH)) / Patch::TILE).as_ivec2();
                match floors.iter().rposition(|patch| patch.is_walkable(tile.x as usize, tile.y as usize)) {
                    None => WALL,
                    Some(0) => GROUND,
                    Some(_) => WATER,
                }
            }
        }
    }

    /// What the colour of water stands for, in the legend.
    pub fn meaning_of_water(&self) -> &'static str {
        self.arena().map_or("upper floor", |arena| if arena.navmesh().is_some() { "lower floor" } else { "water" })
    }

    pub fn links(&self) -> &[Link] {
        self.arena().map_or(&[], Arena::links)
    }

    /// Each named point, with its label as SVG.
    pub fn places(&self) -> Vec<(String, Location)> {
        match self {
            Self::Recorded { places, .. } => places.clone(),
            Self::Arena(arena) => Vec::from_iter(arena.ai().places().flat_map(|(name, points)| {
                let number = move |nth: usize| if points.len() > 1 { format!(" {}", nth + 1) } else { String::new() };
                points.iter().enumerate().map(move |(nth, at)| (escaped(name, MAX_LABEL_LENGTH) + &number(nth), *at))
            })),
        }
    }
}
