//! The window: turns ggez's events into inputs for the game and the panels, and draws each frame.

use super::error::ViewerResult;
use super::frame::{self, DrawList};
use super::game::{Game, fresh_path};
use super::gpu::{self, Gpu};
use super::input::camera::is_within;
use super::input::{Button, Input};
use super::options::{MIN_SIZE, Options};
use super::panels::Panels;
use super::status;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::event::{ErrorOrigin, EventHandler};
use ggez::input::keyboard::KeyInput;
use ggez::input::mouse;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::PhysicalKey;
use ggez::{Context, ContextBuilder, GameError, GameResult};
use glam::Vec2;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

const USUAL_SIZE: [u32; 2] = [1280, 800];
/// The map pans while the pointer is within this many points of the window's edge.
const EDGE: f32 = 3.0;
const WITHOUT_WINDOW: &str = "Without a window, use `critters run FILE --seconds 60 --picture out.svg`.";

pub fn run(game: Game, options: &Options) -> ViewerResult {
    let [width, height] = options.size.unwrap_or(USUAL_SIZE).map(|side| side as f32);
    let mode = WindowMode { logical_size: Some(LogicalSize::new(width, height)), ..WindowMode::default() };
    let (mut ctx, events) = ContextBuilder::new("critters", "critters")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Critters"))
        .window_mode(mode.resizable(true).resize_on_scale_factor_change(true))
        .build()
        .map_err(|error| match error {
            GameError::EventLoopError(_) => format!("there is no display to open a window on.\n{WITHOUT_WINDOW}"),
            error => {
                format!("cannot open a window, which needs Vulkan, Metal or DirectX 12: {error}\n{WITHOUT_WINDOW}")
            }
        })?;
    ctx.gfx.window().set_min_inner_size(Some(LogicalSize::<u32>::from(MIN_SIZE)));
    let (egui, failure) = (egui::Context::default(), Rc::new(Cell::new(None)));
    let window = Window {
        game,
        frame: DrawList::default(),
        gpu: Gpu::new(&mut ctx.gfx)?,
        panels: Panels::new(&egui),
        egui,
        events: Vec::new(),
        focused: true,
        status: options.status.clone(),
        failure: failure.clone(),
    };
    ggez::event::run(ctx, events, window)?;
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

struct Window {
    game: Game,
    frame: DrawList,
    gpu: Gpu,
    panels: Panels,
    egui: egui::Context,
    /// For the panels, since the last frame.
    events: Vec<egui::Event>,
    focused: bool,
    status: Option<PathBuf>,
    /// What closed the window, for `run` to return.
    failure: Rc<Cell<Option<GameError>>>,
}

/// Pixels to a point. Beyond this file, everything on screen is in points.
fn scale(ctx: &Context) -> f32 {
    ctx.gfx.window().scale_factor() as f32
}

fn size(ctx: &Context) -> Vec2 {
    Vec2::new(ctx.gfx.frame().width() as f32, ctx.gfx.frame().height() as f32) / scale(ctx)
}

impl Window {
    fn input(&mut self, ctx: &Context, input: Input) -> GameResult {
        self.note_hands(ctx);
        self.game.input(input);
        Ok(())
    }

    fn note_hands(&mut self, ctx: &Context) {
        let (hands, held) = (&mut self.game.hands, ctx.keyboard.active_modifiers);
        (hands.shift, hands.control) = (held.shift_key(), held.control_key() || held.super_key());
        hands.over_panel = hands.pointer.is_some_and(|at| {
            let layer = self.egui.layer_id_at(at.to_array().into());
            !is_within(at, self.game.camera.view()) || layer.is_some_and(|it| it.order != egui::Order::Background)
        });
    }

    fn click(&mut self, ctx: &Context, button: MouseButton, pressed: bool) -> GameResult {
        let (ours, button) = match button {
            MouseButton::Left => (Button::Left, egui::PointerButton::Primary),
            MouseButton::Right => (Button::Right, egui::PointerButton::Secondary),
            MouseButton::Middle => (Button::Middle, egui::PointerButton::Middle),
            _ => return Ok(()),
        };
        let at = Vec2::from(ctx.mouse.position()) / scale(ctx);
        let (pos, modifiers) = (at.to_array().into(), egui::Modifiers::NONE);
        self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
        // A drag may end outside the window.
        self.input(ctx, Input::Moved(at))?;
        self.input(ctx, if pressed { Input::Pressed(ours) } else { Input::Released(ours) })
    }

    fn key(&mut self, ctx: &Context, key: &KeyInput, input: fn(ggez::winit::keyboard::KeyCode) -> Input) -> GameResult {
        match key.event.physical_key {
            PhysicalKey::Code(code) => self.input(ctx, input(code)),
            PhysicalKey::Unidentified(_) => Ok(()),
        }
    }

    /// Whether the mouse turns the gunner, and has no pointer.
    fn aims(&self) -> bool {
        self.focused && self.game.gunner.is_some() && self.game.dialog.is_none()
    }
}

impl EventHandler for Window {
    fn update(&mut self, ctx: &mut Context) -> GameResult {
        if std::mem::take(&mut self.game.wants_screenshot) {
            let path = fresh_path("png");
            self.game.say(match gpu::screenshot(&ctx.gfx, &path) {
                Ok(()) => format!("Saved {}", path.display()),
                Err(error) => format!("{}: {error}", path.display()),
            });
        }
        if self.game.wants_quit {
            ctx.request_quit();
        }
        if self.aims() != ctx.mouse.cursor_hidden() {
            mouse::set_cursor_hidden(ctx, self.aims());
            // Where the pointer cannot be held, the mouse still turns the gunner.
            _ = mouse::set_cursor_grabbed(ctx, self.aims());
        }
        let seconds = ctx.time.delta().as_secs_f32();
        if let Some(at) = self.game.hands.pointer.filter(|_| self.game.gunner.is_none() && self.game.dialog.is_none()) {
            self.game.pan(Vec2::from(at.cmpge(size(ctx) - EDGE)) - Vec2::from(at.cmplt(Vec2::splat(EDGE))), seconds);
        }
        self.note_hands(ctx);
        self.game.update(seconds);
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let (size, events) = (size(ctx), std::mem::take(&mut self.events));
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into())),
            time: Some(self.game.time),
            events: if self.aims() { vec![egui::Event::PointerGone] } else { events },
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale(ctx));

        let panels = self.egui.run_ui(input, |ui| self.panels.show(ui, &mut self.game));

        frame::build(&mut self.frame, &self.game, size);
        if let Some(path) = &self.status {
            let written = status::write(path, &self.game, &self.frame, scale(ctx));
            written.map_err(|error| GameError::CustomError(format!("{}: {error}", path.display())))?;
        }
        self.gpu.draw(&mut ctx.gfx, &self.game, &self.frame, &self.egui, panels)
    }

    fn mouse_button_down_event(&mut self, ctx: &mut Context, button: MouseButton, _: f32, _: f32) -> GameResult {
        self.click(ctx, button, true)
    }

    fn mouse_button_up_event(&mut self, ctx: &mut Context, button: MouseButton, _: f32, _: f32) -> GameResult {
        self.click(ctx, button, false)
    }

    fn mouse_motion_event(&mut self, ctx: &mut Context, x: f32, y: f32, _: f32, _: f32) -> GameResult {
        let at = Vec2::new(x, y) / scale(ctx);
        self.events.push(egui::Event::PointerMoved(at.to_array().into()));
        self.input(ctx, Input::Moved(at))
    }

    fn raw_mouse_motion_event(&mut self, ctx: &mut Context, x: f64, y: f64) -> GameResult {
        if self.aims() { self.input(ctx, Input::Turned(Vec2::new(x as f32, y as f32))) } else { Ok(()) }
    }

    fn mouse_enter_or_leave(&mut self, ctx: &mut Context, entered: bool) -> GameResult {
        if entered {
            return Ok(());
        }
        self.events.push(egui::Event::PointerGone);
        self.input(ctx, Input::PointerLeft)
    }

    fn mouse_wheel_event(&mut self, ctx: &mut Context, x: f32, y: f32) -> GameResult {
        // ggez does not say whether it gives notches or a touchpad's points. On macOS they are mostly points.
        const PER_NOTCH: f32 = if cfg!(target_os = "macos") { 20.0 } else { 1.0 };
        let notches = |amount: f32| (amount / PER_NOTCH).clamp(-1.0, 1.0);
        let (unit, phase, modifiers) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::Modifiers::NONE);
        self.events.push(egui::Event::MouseWheel { unit, delta: egui::vec2(notches(x), notches(y)), phase, modifiers });
        self.input(ctx, Input::Scrolled(notches(y)))
    }

    fn key_down_event(&mut self, ctx: &mut Context, key: KeyInput, _: bool) -> GameResult {
        self.key(ctx, &key, Input::KeyDown)
    }

    fn key_up_event(&mut self, ctx: &mut Context, key: KeyInput) -> GameResult {
        self.key(ctx, &key, Input::KeyUp)
    }

    fn focus_event(&mut self, ctx: &mut Context, focused: bool) -> GameResult {
        self.focused = focused;
        if focused { Ok(()) } else { self.input(ctx, Input::FocusLost) }
    }

    fn on_error(&mut self, _: &mut Context, _: ErrorOrigin, error: GameError) -> bool {
        self.failure.set(Some(error));
        true
    }
}
