//! Overlays: the shapes that the debugger draws on the map for the selected creature.

use super::explanation::Explanation;
use super::icons::GoalIcon;
use super::palette::{Colour, FROST, GREEN, GREY, ORANGE, RED, VIOLET, WHITE, YELLOW, faded};
use super::shapes::{Form, Shape};
use super::team_view::TeamView;
use crate::base::plane::direction;
use crate::base::{Id, Location, Team, sort_by_number};
use crate::creature::world::BodyState;
use crate::terrain::{Danger, Terrain};
use glam::Vec2;

/// The colour and the label of each ring that the `ranges` overlay draws.
pub(super) const RANGES: [(Colour, &str); 4] =
    [(WHITE, "sight"), (GREY, "give up"), (RED, "best range"), (VIOLET, "leash")];
/// The number of straight lines that make up the arc of a vision cone.
const ARC_SIDES: u8 = 24;
/// How many of a position query's best spots are labelled with their scores.
const SCORES_SHOWN: usize = 8;
/// The least distance between two spots that are labelled with their scores, in cells.
const SCORES_APART: f32 = 2.5;

/// Which of the debugger's overlays to draw. By default all of them are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlays {
    /// Whether to draw the points that were sampled for the current leg of the walk: dots for those kept, and
    /// crosses for those rejected.
    pub samples: bool,
    /// Whether to draw the vision cone, and rings for the `give_up` distance, the best range and the leash.
    pub ranges: bool,
    /// Whether to draw the part of the route that lies ahead.
    pub route: bool,
    /// Whether to draw the enemies in sight as rings, and remembered enemies as eyes.
    pub enemies: bool,
    /// Whether to draw the spots of the creature's latest position query, the better ones brighter and the best labelled
    /// with their scores.
    pub query: bool,
    /// Whether to draw the named places and routes.
    pub places: bool,
    /// Whether to draw the dangers that the viewing team knows of. A revealed view draws those of the creature's team.
    pub dangers: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { samples: true, ranges: true, route: true, enemies: true, query: true, places: true, dangers: true }
    }
}

/// The shapes of the overlays, while they are being collected.
#[derive(Default)]
struct OverlayBuilder(Vec<Shape>);

impl TeamView<'_> {
    /// The shapes of the `wanted` overlays for one of the team's own creatures. Without such a creature, only the named
    /// places and the team's dangers are drawn.
    pub fn overlay(&self, subject: Option<Id>, terrain: &dyn Terrain, wanted: &Overlays) -> Vec<Shape> {
        let ai = self.ai;
        let mut drawing = OverlayBuilder::default();
        if wanted.places {
            for (name, points) in ai.orders.names.places.iter() {
                drawing.place(name, points);
            }
        }
        let team: Option<Team> = self.team.or_else(|| Some(ai.body(subject?).ok()?.team));
        for danger in team.filter(|_| wanted.dangers).into_iter().flat_map(|team| ai.dangers(team)) {
            drawing.danger(danger);
        }
        let Some((why, body)) = subject.and_then(|id| self.explain(id, terrain).zip(ai.body(id).ok())) else {
            return drawing.0;
        };
        if wanted.query {
            drawing.query(ai.rate_spots(body.id, terrain).unwrap_or_default());
        }
        if wanted.ranges {
            let species = &ai.world.species(body).def;
            let facing = ai.intent(body.id).map_or([1.0, 0.0], |it| it.facing());
            drawing.cone(body.at, Vec2::from(facing) * species.sight, species.field_of_view.to_radians());
            drawing.ranges(body, species.radius, &why);
        }
        if wanted.route {
            drawing.path([body.at].into_iter().chain(why.route.iter().copied()), faded(YELLOW, 0.6));
            for corner in &why.route {
                drawing.add(Form::Dot, *corner, YELLOW);
            }
        }
        if wanted.samples {
            drawing.samples(body.at, &why);
        }
        if wanted.enemies {
            drawing.enemies(body.at, &why);
        }
        drawing.0
    }
}

impl OverlayBuilder {
    fn add(&mut self, form: Form, at: Location, colour: Colour) {
        self.0.push(Shape { form, at, colour });
    }

    fn path(&mut self, points: impl Iterator<Item = Location> + Clone, colour: Colour) {
        for (from, to) in points.clone().zip(points.skip(1)) {
            self.add(Form::Line(to), from, colour);
        }
    }

    fn place(&mut self, name: &str, points: &[Location]) {
        self.path(points.iter().copied(), faded(WHITE, 0.15));
        for point in points {
            self.add(Form::Circle(0.25), *point, faded(WHITE, 0.5));
        }
        if let Some(first) = points.first() {
            self.add(Form::Label(name.to_owned(), 0.0), *first, faded(WHITE, 0.8));
        }
    }

    fn danger(&mut self, danger: Danger) {
        /// A danger of this cost is drawn at half strength.
        const HALF: f32 = 3.0;
        let colour: Colour = faded(ORANGE, danger.cost() / (danger.cost() + HALF));
        self.add(Form::Circle(danger.radius()), danger.location(), colour);
        self.add(
            Form::Label(format!("danger {:.1}", danger.cost()), 0.0),
            danger.location().offset([0.0, danger.radius()]),
            ORANGE,
        );
    }

    /// Draws a position query's spots: a cross for each that is ruled out, and a dot for each that has a rating.
    fn query(&mut self, spots: Vec<(Location, Option<f32>)>) {
        for (at, _) in spots.iter().filter(|(_, rating)| rating.is_none()) {
            self.add(Form::Cross, *at, faded(GREY, 0.35));
        }
        let mut rated: Vec<(Location, f32)> =
            spots.into_iter().filter_map(|(at, rating)| Some((at, rating?))).collect();
        sort_by_number(&mut rated, |(_, rating)| -rating);
        let mut scored: Vec<Location> = Vec::new();
        for (rank, &(at, rating)) in rated.iter().enumerate() {
            self.add(Form::Dot, at, faded(FROST, 1.0 - 0.85 * rank as f32 / rated.len() as f32));
            if scored.len() < SCORES_SHOWN && scored.iter().all(|other| other.distance(at) >= SCORES_APART) {
                self.add(Form::Label(format!("{rating:.1}"), 0.0), at, FROST);
                scored.push(at);
            }
        }
        if let Some((best, _)) = rated.first() {
            self.add(Form::Circle(0.45), *best, FROST);
        }
    }

    /// Draws a vision cone of `angle` radians. `ahead` is its middle line, and is as long as the creature can see.
    fn cone(&mut self, from: Location, ahead: Vec2, angle: f32) {
        let colour = faded(RANGES[0].0, 0.5);
        if angle >= std::f32::consts::TAU {
            return self.add(Form::Circle(ahead.length()), from, colour);
        }
        let edge = |nth: u8| {
            from.with_xy(from.xy + ahead.rotate(direction(angle * (f32::from(nth) / f32::from(ARC_SIDES) - 0.5))))
        };
        self.path([from].into_iter().chain((0..=ARC_SIDES).map(edge)).chain([from]), colour);
    }

    /// Draws the rings for the `give_up` distance, the best range and the leash. `radius` is the body's own.
    fn ranges(&mut self, body: &BodyState, radius: f32, why: &Explanation) {
        let [_, give_up, best, leash] = RANGES.map(|(colour, _)| colour);
        self.add(Form::Circle(why.give_up), body.at, faded(give_up, 0.45));
        if let Some((near, far)) = why.best_range {
            self.add(Form::Circle(near + radius), body.at, faded(best, 0.6));
            self.add(Form::Circle(far + radius), body.at, faded(best, 0.6));
        }
        if let Some((anchor, length)) = why.leash {
            self.add(Form::Circle(length), anchor, leash);
            self.add(Form::Dot, anchor, leash);
        }
    }

    fn samples(&mut self, at: Location, why: &Explanation) {
        if let Some(end) = why.leg {
            self.add(Form::Line(end), at, GREEN);
        }
        for &(point, is_kept) in &why.samples {
            let (form, colour) = if is_kept { (Form::Dot, GREEN) } else { (Form::Cross, RED) };
            self.add(form, point, colour);
        }
    }

    fn enemies(&mut self, from: Location, why: &Explanation) {
        for enemy in &why.enemies {
            let at = enemy.location;
            self.add(Form::Line(at), from, faded(RED, 0.25));
            let form = if enemy.visible { Form::Circle(0.7) } else { Form::Icon(GoalIcon::of("face"), 0.0) };
            self.add(form, at, faded(RED, 0.8));
        }
    }
}
