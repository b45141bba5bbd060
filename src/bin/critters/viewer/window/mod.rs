//! The window: turns winit's events into inputs for the game and the panels, and draws each frame.
//!
//! The event loop is not ggez's, because that one begins a frame even in a hidden window, which hangs on Metal.

mod match_screen;
mod pacing;
mod panel_input;
mod screen;

pub use match_screen::MatchScreen;
pub use screen::{Screen, WindowState};

use super::error::ViewerResult;
use super::game::unused_path;
use super::gpu::{self, Renderers};
use super::input::{Button, InputEvent};
use super::options::{MIN_SIZE, ViewerOptions};
use super::{keyboard_layout, status_file};
use ggez::conf::{WindowMode, WindowSetup};
use ggez::input::mouse;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::{KeyCode, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use ggez::winit::window::WindowId;
use ggez::{Context, ContextBuilder, GameError};
use glam::Vec2;
use pacing::FramePacing;
use panel_input::PanelRequests;
use std::path::PathBuf;
use std::time::Instant;

const DEFAULT_SIZE: [u32; 2] = [1280, 800];
/// The longest side that a window opens with, in points. A larger one is resized once its scale factor is known, so
/// that it stays within the graphics card's limit.
const SAFE_SIDE: u32 = 1600;
/// The points of touchpad scrolling that count as one notch of a wheel.
const PER_NOTCH: f32 = 20.0;
const WITHOUT_WINDOW: &str = "Without a window, use `critters run FILE --seconds 60 --picture out.svg`.";

/// Opens a window that shows the screen that `make` builds, and returns when the window is closed.
pub fn run<S: Screen>(make: impl FnOnce(&egui::Context) -> S, options: &ViewerOptions) -> ViewerResult {
    let wanted = options.size.unwrap_or(DEFAULT_SIZE);
    let first = wanted.map(|side| side.min(SAFE_SIDE));
    let mode = WindowMode { logical_size: Some(LogicalSize::<u32>::from(first).cast()), ..WindowMode::default() };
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
    let most: u32 = ctx.gfx.wgpu().device.limits().max_texture_dimension_2d;
    ctx.gfx.window().set_min_inner_size(Some(LogicalSize::<u32>::from(MIN_SIZE)));
    ctx.gfx.window().set_max_inner_size(Some(PhysicalSize::new(most, most)));
    if first != wanted {
        let scale: f64 = ctx.gfx.window().scale_factor();
        resize(&mut ctx, wanted.map(|side| most.min((f64::from(side) * scale) as u32)));
    }
    let egui = egui::Context::default();
    let mut screen: S = make(&egui);
    keyboard_layout::load_key_labels(screen.keys());
    let mut window = ViewerWindow {
        screen,
        gpu: Renderers::new(&mut ctx.gfx)?,
        ctx,
        egui,
        events: Vec::new(),
        keys_down_at_focus: Vec::new(),
        panel_requests: PanelRequests::default(),
        is_focused: true,
        pacing: FramePacing::new(cfg!(target_os = "macos"), Instant::now()),
        opened: Instant::now(),
        last_update: Instant::now(),
        frames_drawn: 0,
        status: options.status.clone(),
        outcome: Ok(()),
    };
    events.run_app(&mut window)?;
    window.outcome
}

/// Asks for a new size in pixels. A system that grants it at once need not send `Resized`, so ggez is told here.
fn resize(ctx: &mut Context, pixels: [u32; 2]) {
    if let Some(size) = ctx.gfx.window().request_inner_size(PhysicalSize::<u32>::from(pixels)) {
        let mut id: WindowId = ctx.gfx.window().id();
        ggez::event::process_window_event(ctx, &mut id, &mut WindowEvent::Resized(size));
    }
}

/// The open window, with what it shows.
struct ViewerWindow<S> {
    screen: S,
    gpu: Renderers,
    ctx: Context,
    egui: egui::Context,
    /// The input events that the panels have not been given yet.
    events: Vec<egui::Event>,
    /// The keys that winit found down when the focus returned. The game is told at the next update, because a real
    /// press of such a key may still be in the event queue, and must not be taken for a repeat.
    keys_down_at_focus: Vec<KeyCode>,
    panel_requests: PanelRequests,
    is_focused: bool,
    pacing: FramePacing,
    opened: Instant,
    last_update: Instant,
    frames_drawn: u64,
    /// The path given to `--status`.
    status: Option<PathBuf>,
    /// The error that closed the window, if any.
    outcome: ViewerResult,
}

impl<S: Screen> ApplicationHandler for ViewerWindow<S> {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.ctx.gfx.window().request_redraw();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        self.pacing.observe(&event);
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if self.pacing.may_draw() => self.step(events, Self::draw),
            WindowEvent::Focused(true) => self.is_focused = true,
            WindowEvent::Focused(false) => {
                self.is_focused = false;
                self.keys_down_at_focus.clear();
                self.input(InputEvent::FocusLost);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => self.key(&event, is_synthetic),
            WindowEvent::Ime(ime) => {
                if let Some(event) = panel_input::composed_text(ime) {
                    self.events.push(event);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::CursorMoved { .. } => {
                self.events.push(egui::Event::PointerMoved(self.pointer().to_array().into()));
                self.input(InputEvent::Moved(self.pointer()));
            }
            WindowEvent::CursorLeft { .. } => {
                self.events.push(egui::Event::PointerGone);
                self.input(InputEvent::PointerLeft);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && self.is_aiming()
        {
            self.input(InputEvent::Turned(Vec2::new(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if Instant::now() >= self.pacing.deadline() {
            self.step(events, Self::write_status);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.pacing.deadline()));
    }
}

impl<S: Screen> ViewerWindow<S> {
    /// Advances the match, calls `show`, and asks for the next frame.
    fn step(&mut self, events: &ActiveEventLoop, show: fn(&mut Self) -> ViewerResult) {
        if events.exiting() {
            return;
        }
        self.update();
        self.outcome = show(self);
        self.pacing.advanced(Instant::now());
        if self.screen.wants_quit() || self.outcome.is_err() {
            events.exit();
        } else if self.pacing.may_draw() {
            self.ctx.gfx.window().request_redraw();
        }
    }

    /// The scale factor, in pixels per point. Outside this module, everything on screen is in points.
    fn scale(&self) -> f32 {
        self.ctx.gfx.window().scale_factor() as f32
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.ctx.gfx.frame().width() as f32, self.ctx.gfx.frame().height() as f32) / self.scale()
    }

    fn pointer(&self) -> Vec2 {
        Vec2::from(self.ctx.mouse.position()) / self.scale()
    }

    /// Whether the mouse turns the gunner, in which case the pointer is hidden.
    fn is_aiming(&self) -> bool {
        self.is_focused && self.screen.is_aiming()
    }

    /// Calls the screen with what it may read of the window.
    fn with_screen<T>(&mut self, call: impl FnOnce(&mut S, &WindowState) -> T) -> T {
        let window = WindowState {
            size: self.size(),
            scale: self.scale(),
            modifiers: self.ctx.keyboard.active_modifiers,
            egui: &self.egui,
        };
        call(&mut self.screen, &window)
    }

    fn input(&mut self, input: InputEvent) {
        self.with_screen(|screen, window| screen.input(input, window));
    }

    fn modifiers(&self) -> egui::Modifiers {
        panel_input::modifiers(self.ctx.keyboard.active_modifiers)
    }

    fn click(&mut self, button: MouseButton, pressed: bool) {
        let (ours, button) = match button {
            MouseButton::Left => (Button::Left, egui::PointerButton::Primary),
            MouseButton::Right => (Button::Right, egui::PointerButton::Secondary),
            MouseButton::Middle => (Button::Middle, egui::PointerButton::Middle),
            _ => return,
        };
        let pos: egui::Pos2 = self.pointer().to_array().into();
        self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers: self.modifiers() });
        // A drag may end outside the window.
        self.input(InputEvent::Moved(self.pointer()));
        self.input(if pressed { InputEvent::Pressed(ours) } else { InputEvent::Released(ours) });
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
            MouseScrollDelta::PixelDelta(by) => Vec2::new(by.x as f32, by.y as f32) / self.scale() / PER_NOTCH,
        };
        self.events.push(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: notches.to_array().into(),
            phase: egui::TouchPhase::Move,
            modifiers: egui::Modifiers::NONE,
        });
        self.input(InputEvent::Scrolled(notches.y.clamp(-1.0, 1.0)));
    }

    /// Sends a key to the game, or to the panels while one of their text fields has the focus.
    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if let Some(letter) = event.key_without_modifiers().to_text().and_then(|text| text.parse::<char>().ok()) {
            self.screen.keys().learn(code, letter);
        }
        if !event.state.is_pressed() {
            self.keys_down_at_focus.retain(|key| *key != code);
            self.input(InputEvent::KeyUp(code));
        } else if is_synthetic {
            // winit makes up a press for each key that is down when the focus returns, such as the Tab of Alt+Tab.
            self.keys_down_at_focus.push(code);
        } else if self.egui.text_edit_focused() {
            self.events.extend(panel_input::key_press(&event.logical_key, event.text.as_deref(), self.modifiers()));
        } else {
            self.input(InputEvent::KeyDown(code));
        }
    }

    fn update(&mut self) {
        for key in std::mem::take(&mut self.keys_down_at_focus) {
            self.input(InputEvent::KeyAlreadyDown(key));
        }
        if self.screen.wants_screenshot() {
            let path = unused_path("png");
            self.screen.notify(match gpu::screenshot(&self.ctx.gfx, &path) {
                Ok(()) => format!("Saved {}", path.display()),
                Err(error) => format!("{}: {error}", path.display()),
            });
        }
        let is_aiming = self.is_aiming();
        if is_aiming != self.ctx.mouse.cursor_hidden() {
            mouse::set_cursor_hidden(&mut self.ctx, is_aiming);
            // On a system that cannot grab the pointer, the mouse still turns the gunner.
            _ = mouse::set_cursor_grabbed(&mut self.ctx, is_aiming);
        }
        let seconds: f32 = self.last_update.elapsed().as_secs_f32();
        self.last_update = Instant::now();
        self.with_screen(|screen, window| screen.update(seconds, window));
    }

    /// Takes the panels' events for this frame, up to the first press or release of a mouse button. An egui slider
    /// misses a click whose press and release come in the same frame.
    fn due_events(&mut self) -> Vec<egui::Event> {
        if self.is_aiming() {
            self.events.clear();
            return vec![egui::Event::PointerGone];
        }
        let click = self.events.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
        self.events.drain(..click.map_or(self.events.len(), |nth| nth + 1)).collect()
    }

    fn write_status(&mut self) -> ViewerResult {
        let Some(path) = self.status.clone() else { return Ok(()) };
        let mut status = self.with_screen(S::status);
        status["frames"] = self.frames_drawn.into();
        let written = status_file::write(&path, &status);
        Ok(written.map_err(|error| format!("{}: {error}", path.display()))?)
    }

    fn draw(&mut self) -> ViewerResult {
        self.ctx.gfx.begin_frame()?;
        let size: Vec2 = self.size();
        let scale: f32 = self.scale();
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into())),
            time: Some(self.opened.elapsed().as_secs_f64()),
            modifiers: self.modifiers(),
            events: self.due_events(),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let panels = self.with_screen(|screen, window| window.egui.run_ui(input, |ui| screen.show(ui, window)));
        self.panel_requests.apply(self.ctx.gfx.window(), &panels.platform_output);
        self.frames_drawn += 1;
        self.write_status()?;
        self.gpu.draw(&mut self.ctx.gfx, self.screen.scene(), &self.egui, panels)?;
        Ok(self.ctx.gfx.end_frame()?)
    }
}
