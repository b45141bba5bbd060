//! `--time-frames`: measures the CPU time of building a frame in several views, without a display.

use super::error::ViewerResult;
use super::frame::{self, DrawList};
use super::game::Game;
use super::input::keys::InputAction;
use super::panels::PanelState;
use critters::Arena;
use glam::{Vec2, vec2};
use std::time::Instant;

const WINDOW: Vec2 = vec2(1920.0, 1080.0);
/// The number of frames that are timed in each view.
const FRAMES: usize = 150;

/// Plays five seconds of the match, and then prints a table of frame times. Ticks are not timed.
pub fn print(mut game: Game) -> ViewerResult {
    let egui = egui::Context::default();
    let mut frame = DrawList::default();
    let mut panels = PanelState::new(&egui);
    game.set_view([Vec2::ZERO, WINDOW]);
    for _ in 0..5 * Arena::TICK_RATE {
        game.playback.tick()?;
    }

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
        if let Some(action) = action {
            game.act(action);
        }
        let mut times = Vec::new();
        for _ in 0..FRAMES {
            game.playback.tick()?;
            let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW.to_array().into()));
            let began = Instant::now();
            game.update_visibility();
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
