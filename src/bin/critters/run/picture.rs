//! Draws a run as SVG: the map with footprints, a legend, and a strip of each creature's goals.

use super::backdrop::Backdrop;
use super::goal_chart::GoalChart;
use super::history::RunHistory;
use super::landmarks::{link_mark, place_mark};
use super::style::*;
use super::viewport::{PictureViewport, WALL, WATER};
use crate::svg::{self, LINE, MARGIN, WIDTH, escaped};
use critters::{Arena, Location, Zone};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// The SVG picture of a run, which `Display` writes.
pub struct RunPicture<'a> {
    pub history: &'a RunHistory,
    pub backdrop: &'a Backdrop<'a>,
    pub title: &'a str,
}

impl Display for RunPicture<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        const MAX_TITLE_LENGTH: usize = 100;
        let views = PictureViewport::all(self.backdrop, self.history, WIDTH - 4.0 * MARGIN);
        let strips = GoalChart::of(self.history);
        let legend = self.legend();
        let mut map_top = MARGIN + 2.0 * LINE;
        let legend_top = map_top + views.iter().map(|view| view.size()[1] + 2.0 * LINE).sum::<f32>() - LINE;
        let strips_top = legend_top + legend.last().map_or(0.0, |([_, y], _)| *y) + 2.0 * LINE;
        let height = (strips_top + strips.height() + LINE + MARGIN).ceil();
        writeln!(out, "{}\n{}", svg::opening_tag(height), svg::background(height))?;
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{}" font-size="16" font-weight="bold">{}</text>"#,
            MARGIN + LINE / 3.0,
            escaped(self.title, MAX_TITLE_LENGTH)
        )?;
        for view in &views {
            writeln!(out, r#"<g transform="translate({:.1} {map_top})">"#, (WIDTH - view.size()[0]) / 2.0)?;
            view.draw_ground(self.backdrop, out)?;
            view.draw_coordinates(out)?;
            let [width, height] = view.size();
            writeln!(out, r#"<svg width="{width:.1}" height="{height:.1}">"#)?;
            if let Some(arena) = self.backdrop.arena() {
                self.draw_fixtures(arena, view, out)?;
            }
            view.draw_places_and_links(self.backdrop, out)?;
            writeln!(out, "</svg>")?;
            self.draw_tracks(view, out)?;
            writeln!(out, "</g>")?;
            map_top += view.size()[1] + 2.0 * LINE;
        }
        for ([x, y], entry) in legend {
            writeln!(out, r#"<g transform="translate({} {:.1})">{entry}</g>"#, MARGIN + x, legend_top + y)?;
        }
        writeln!(out, r#"<g transform="translate({MARGIN} {strips_top:.1})">"#)?;
        writeln!(out, "{strips}</g>\n</svg>")
    }
}

impl RunPicture<'_> {
    /// Draws the zones, the obstacles, every building that has stood, the dangers that the commander's team has known, and
    /// the hazards.
    fn draw_fixtures(&self, arena: &Arena, view: &PictureViewport, out: &mut Formatter<'_>) -> fmt::Result {
        let fixtures = arena.fixtures();
        let outline = |corners: [Location; 4]| {
            let points = corners.map(|corner| view.pixel(corner)).map(|[x, y]| format!("{x:.1} {y:.1}"));
            if corners.iter().any(|corner| view.shows(*corner)) {
                format!("M{}z", points.join("L"))
            } else {
                String::new()
            }
        };
        for (_, zone) in fixtures.zones() {
            writeln!(
                out,
                r#"<path fill="{}" d="{}"/>"#,
                zone_colour(zone),
                zone.outlines().map(outline).collect::<String>()
            )?;
        }
        let obstacles: String = fixtures.obstacles().map(|(_, obstacle)| outline(obstacle.outline())).collect();
        writeln!(out, r#"<path fill="{WALL}" d="{obstacles}"/>"#)?;
        for (id, corners) in &self.history.buildings {
            let fill: &str = if arena.fighter(*id).is_some() { BUILDING } else { "none" };
            writeln!(out, r#"<path fill="{fill}" stroke="{BUILDING}" d="{}"/>"#, outline(*corners))?;
        }
        for danger in self.history.dangers.iter().filter(|danger| view.shows(danger.location())) {
            writeln!(out, "{}", danger_mark(view.pixel(danger.location()), danger.radius() * view.scale))?;
        }
        for region in self.history.hazards.iter().filter(|region| view.shows(region.origin())) {
            let corners = region.outline().into_iter().map(|corner| view.pixel(corner.into()));
            writeln!(out, "{}", hazard_mark(&corners.map(|[x, y]| format!("{x:.1},{y:.1} ")).collect::<String>()))?;
        }
        Ok(())
    }

    /// Draws the footprints, the hits, each creature's start and end, the squads' names and the barks.
    fn draw_tracks(&self, view: &PictureViewport, out: &mut Formatter<'_>) -> fmt::Result {
        let RunHistory { tracks, goals, hits, .. } = self.history;
        let dot = (view.scale / 7.0).clamp(1.5, 4.0);
        for (nth, goal) in goals.iter().enumerate() {
            write!(
                out,
                r#"<path stroke="{}" stroke-width="{dot:.1}" stroke-linecap="round" opacity="0.8" d=""#,
                goal_colour(goal)
            )?;
            for (at, _) in
                tracks.values().flat_map(|track| &track.footprints).filter(|(at, goal)| *goal == nth && view.shows(*at))
            {
                let [x, y] = view.pixel(*at);
                write!(out, "M{x:.1} {y:.1}h.01")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        for at in hits.iter().filter(|at| view.shows(**at)) {
            writeln!(out, "{}", hit_mark(view.pixel(*at)))?;
        }
        // Each squad's name goes above its topmost starting point.
        let mut tops = BTreeMap::new();
        for track in tracks.values() {
            let start = view.pixel(track.footprints[0].0);
            let end = view.pixel(track.last_at);
            if view.shows(track.last_at) {
                writeln!(out, "{}", if track.died { death_mark(end) } else { end_mark(end) })?;
            }
            if !view.shows(track.footprints[0].0) {
                continue;
            }
            writeln!(out, "{}", start_mark(start))?;
            let top = tops.entry(&track.squad).or_insert(start);
            top[1] = top[1].min(start[1]);
        }
        for (squad, [x, y]) in tops.into_iter().take(MAX_STRIPS) {
            let place = format!(r#"x="{x:.1}" y="{:.1}" text-anchor="middle""#, (y - LINE / 2.0).max(LINE / 2.0));
            writeln!(out, "{}", outlined(&escaped(squad, MAX_LABEL_LENGTH), &place))?;
        }
        for (text, at) in self.history.barks.iter().filter(|(_, at)| view.shows(**at)) {
            let [x, y] = view.pixel(*at);
            let text = escaped(text, 2 * MAX_LABEL_LENGTH);
            let place = format!(r#"x="{x:.1}" y="{:.1}" text-anchor="middle" font-style="italic""#, y + LINE);
            writeln!(out, "{}", outlined(&format!("“{text}”"), &place))?;
        }
        Ok(())
    }

    /// Lays out the legend: each entry's offset in pixels, and its SVG.
    fn legend(&self) -> Vec<([f32; 2], String)> {
        const AT: [f32; 2] = [6.0, -4.0];
        let swatch = |fill: &str| format!(r#"<rect y="-10" width="12" height="12" rx="2" fill="{fill}"/>"#);
        let goals = self.history.goals.iter().map(|goal| (swatch(goal_colour(goal)), &**goal));
        let marks =
            [(start_mark(AT), "start"), (end_mark(AT), "end"), (hit_mark(AT), "hit"), (death_mark(AT), "death")];
        let mut next = [0.0, 0.0];
        let place = |(mark, name): (String, &str)| {
            let width = 2.0 * LINE + name.chars().count().min(MAX_LABEL_LENGTH) as f32 * LETTER;
            let at = if next[0] + width > WIDTH - 2.0 * MARGIN { [0.0, next[1] + LINE] } else { next };
            next = [at[0] + width, at[1]];
            (at, format!(r#"{mark}<text x="17">{}</text>"#, escaped(name, MAX_LABEL_LENGTH)))
        };
        let zones = self.backdrop.arena().into_iter().flat_map(|arena| arena.fixtures().zones());
        let zones: BTreeMap<&str, &Zone> = zones.map(|(_, zone)| (zone.kind(), zone)).collect();
        let zones = zones.into_iter().take(MAX_STRIPS).map(|(kind, zone)| (swatch(&zone_colour(zone)), kind));
        let building = (!self.history.buildings.is_empty()).then(|| (swatch(BUILDING), "building"));
        let danger = (!self.history.dangers.is_empty()).then(|| (danger_mark(AT, 6.0), "known danger"));
        let hazard = (!self.history.hazards.is_empty()).then(|| (hazard_mark("0,-10 12,-10 12,2 0,2"), "hazard"));
        let named = self.backdrop.places().first().map(|_| (place_mark(AT), "place"));
        let link = self.backdrop.links().first().map(|_| (link_mark([0.0, -4.0], [13.0, -4.0]), "link"));
        goals
            .chain(marks)
            .chain(zones)
            .chain([building, danger, hazard, named, link].into_iter().flatten())
            .chain([(swatch(WALL), "wall"), (swatch(WATER), self.backdrop.meaning_of_water())])
            .map(place)
            .collect()
    }
}
