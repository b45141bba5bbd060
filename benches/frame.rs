//! The CPU time that the viewer takes to build a frame, with 5,000 creatures on a 768 x 768 map. It needs no display.
//!
//! `cargo bench --bench frame`

// The viewer is part of the binary, so it is compiled in here too, and most of it goes unused.
#[allow(unused)]
#[path = "../src/bin/critters/baking.rs"]
mod baking;
#[allow(unused)]
#[path = "../src/bin/critters/floor_plan.rs"]
mod floor_plan;
#[allow(unused)]
#[path = "../src/bin/critters/viewer/mod.rs"]
mod viewer;
#[path = "../src/bin/critters/waves.rs"]
mod waves;

use critters::{Arena, Loader};
use glam::{Vec2, vec2};
use std::time::Instant;
use viewer::frame::{self, DrawList};
use viewer::game::Game;
use viewer::input::keys::{InputAction, Keys};
use viewer::panels::Panels;
use viewer::playback::opening::Opened;

const SIDE: usize = 768;
const WINDOW: Vec2 = vec2(1920.0, 1080.0);
const FRAMES: usize = 150;

/// Two armies of 25 squads of 100 that wander and fight among pillars, in the middle of the map.
fn scenario() -> String {
    let cell = |x: usize, y: usize| if x % 16 < 2 && y % 16 < 2 { '#' } else { '.' };
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| cell(x, y)).collect()).collect();
    let squads = (0..50).map(|nth| {
        let (team, at) = (nth % 2, (232 + nth % 10 * 32, 312 + nth / 10 * 32));
        format!(
            r#"(name: "{nth}", team: "{team}", species: "spitter", count: 100, spread: 14, at: {at:?},
                script: [Wander(around: {at:?}, radius: 14, every: 2)]),"#
        )
    });
    format!(
        r#"Scenario(map: Rows({rows:?}), gunner: "25", squads: [{}], species: {{
            "spitter": (health: 10000, weapon: (damage: 5, cooldown: 1, range: 7, projectile_speed: 14)),
        }})"#,
        squads.collect::<String>()
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scenario = Loader::in_memory().add("armies.ron", scenario()).scenario("armies.ron")?;
    let mut game = Game::new(Opened::scenario(&scenario, 1)?, Keys::standard());
    let (egui, mut frame) = (egui::Context::default(), DrawList::default());
    let mut panels = Panels::new(&egui);
    game.set_view([Vec2::ZERO, WINDOW]);
    (0..5 * Arena::TICK_RATE).try_for_each(|_| game.playback.tick())?;

    println!("{:<28}{:>8}{:>12}{:>10}", "view", "shapes", "median ms", "p95 ms");
    for (name, zoom, action) in [
        ("close", 32.0, None),
        ("middle", 12.0, None),
        ("far", 6.0, None),
        ("whole map, all revealed", 0.0, Some(InputAction::Reveal)),
        ("whole map, 2,500 selected", 0.0, Some(InputAction::SelectAll)),
        ("gunner", 32.0, Some(InputAction::SwitchSide)),
    ] {
        game.camera.zoom_at(Vec2::ZERO, zoom / game.camera.zoom());
        game.camera.look_at(game.camera.map() / 2.0);
        action.into_iter().for_each(|action| game.act(action));
        let mut times = Vec::new();
        for _ in 0..FRAMES {
            game.playback.tick()?;
            let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW.to_array().into()));
            let began = Instant::now();
            game.look_around();
            let shown =
                egui.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| panels.show(ui, &mut game));
            frame::build(&mut frame, &game, WINDOW);
            std::hint::black_box(egui.tessellate(shown.shapes, 1.0));
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        times.sort_by(f64::total_cmp);
        let shapes = frame.sprites.0.len() + frame.solids.len() + frame.lights.len();
        println!("{name:<28}{shapes:>8}{:>12.2}{:>10.2}", times[FRAMES / 2], times[FRAMES * 95 / 100]);
    }
    println!("{} creatures", game.arena().fighters().count());
    Ok(())
}
