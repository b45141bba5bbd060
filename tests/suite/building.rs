//! Levels for tests, put together from floors, ramps and blocks.

use crate::tape::{SEEDS, Tape, loader, meets_on};
use critters::{Agent, Diagnostics, Level, Location, NavMesh, Scenario, Species};
use std::ops::Range;

/// Faces with y up.
#[derive(Clone, Default)]
pub struct Building(Vec<[[f32; 3]; 4]>);

pub fn at(x: f32, y: f32, height: f32) -> Location {
    Location::new([x, y], height)
}

pub fn agent(links: &[&str]) -> Agent {
    let mut species = Species::default();
    species.links = links.iter().map(|kind| kind.to_string()).collect();
    Agent::new("walker", &species)
}

impl Building {
    /// Ground of 36 by 28. A deck 2.5 up spans x 6 to 30 and y 3 to 9, and a ramp leads down from its west end to y 18.
    pub fn bridge() -> Self {
        Self::default().floor(0.0..36.0, 0.0..28.0, 0.0).floor(6.0..30.0, 3.0..9.0, 2.5).ramp(
            6.0..9.0,
            9.0..18.0,
            [2.5, 0.0],
        )
    }

    pub fn floor(self, x: Range<f32>, y: Range<f32>, height: f32) -> Self {
        self.ramp(x, y, [height; 2])
    }

    /// Its height goes from the first to the second along y.
    pub fn ramp(mut self, x: Range<f32>, y: Range<f32>, [near, far]: [f32; 2]) -> Self {
        self.0.push([[x.start, near, y.start], [x.start, far, y.end], [x.end, far, y.end], [x.end, near, y.start]]);
        self
    }

    /// A ramp that winds twice round the origin, from the ground up. Its height is `rise` after each turn.
    pub fn spiral(mut self, radii: Range<f32>, rise: f32) -> Self {
        let point = |radius: f32, step: u32| {
            let turns = step as f32 / 32.0;
            let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
            [radius * cos, rise * turns, radius * sin]
        };
        let face = |n| [point(radii.start, n), point(radii.start, n + 1), point(radii.end, n + 1), point(radii.end, n)];
        self.0.extend((0..64).map(face));
        self
    }

    pub fn block(mut self, x: Range<f32>, y: Range<f32>, height: Range<f32>) -> Self {
        let corners = [[x.start, y.start], [x.start, y.end], [x.end, y.end], [x.end, y.start]];
        for (&[ax, ay], &[bx, by]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.0.push([[ax, height.start, ay], [bx, height.start, by], [bx, height.end, by], [ax, height.end, ay]]);
        }
        self.floor(x, y, height.end)
    }

    /// Turns everything about the origin, and then moves it.
    pub fn turned_and_moved(mut self, degrees: f32, [east, south]: [f32; 2]) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        for [x, _, y] in self.0.as_flattened_mut() {
            (*x, *y) = (east + *x * cos - *y * sin, south + *x * sin + *y * cos);
        }
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn level(&self) -> Level {
        Level::new(self.0.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])).unwrap()
    }

    pub fn mesh(&self) -> NavMesh {
        NavMesh::bake(&self.level(), [agent(&[])]).unwrap()
    }

    pub fn obj(&self) -> String {
        let corners = |face: &[[f32; 3]; 4]| face.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
        self.0.iter().map(|face| corners(face) + "f -4 -3 -2 -1\n").collect()
    }

    /// `fields` are those of a `Scenario`, but for its map.
    pub fn try_load(&self, fields: &str) -> Result<Scenario, Diagnostics> {
        loader(&format!("map: File(\"level.obj\"), {fields}")).add("level.obj", self.obj()).scenario("case.ron")
    }

    #[track_caller]
    pub fn load(&self, fields: &str) -> Scenario {
        self.try_load(fields).unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
    }

    #[track_caller]
    pub fn meets(&self, fields: &str) {
        meets_on(&self.load(fields), fields);
    }

    #[track_caller]
    pub fn tapes(&self, seconds: f32, fields: &str) -> impl Iterator<Item = Tape> + use<> {
        let scenario = self.load(fields);
        SEEDS.map(move |seed| Tape::of(&scenario, seed, seconds))
    }
}
