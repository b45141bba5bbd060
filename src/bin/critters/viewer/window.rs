//! The window: turns winit's events into inputs for the game and the panels, and draws each frame.
//!
//! The loop is our own because ggez's begins a frame even in a hidden window, where on Metal that never returns.

use super::error::ViewerResult;
use super::frame::{self, DrawList};
use super::game::{Game, unused_path};
use super::gpu::{self, Gpu};
use super::input::camera::is_within;
use super::input::{Button, Input};
use super::options::{MIN_SIZE, Options};
use super::panels::Panels;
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
use std::path::PathBuf;
use std::time::{Duration, Instant};

const USUAL_SIZE: [u32; 2] = [1280, 800];
/// A window opens with no more points to a side than this, and grows once its scale is known.
const SAFE_SIDE: u32 = 1600;
/// The map pans while the pointer is within this many points of the window's edge.
const EDGE: f32 = 3.0;
/// Points of a touchpad that count as a notch of the wheel.
const PER_NOTCH: f32 = 20.0;
/// A hidden window plays on at this interval.
const HIDDEN_FRAME: Duration = Duration::from_millis(15);
const WITHOUT_WINDOW: &str = "Without a window, use `critters run FILE --seconds 60 --picture out.svg`.";

pub fn run(mut game: Game, options: &Options) -> ViewerResult {
    let wanted = options.size.unwrap_or(USUAL_SIZE);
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
    let (window, most) = (ctx.gfx.window(), ctx.gfx.wgpu().device.limits().max_texture_dimension_2d);
    window.set_min_inner_size(Some(LogicalSize::<u32>::from(MIN_SIZE)));
    window.set_max_inner_size(Some(PhysicalSize::new(most, most)));
    if first != wanted {
        let pixels = wanted.map(|side| most.min((f64::from(side) * window.scale_factor()) as u32));
        _ = window.request_inner_size(PhysicalSize::<u32>::from(pixels));
    }
    keyboard_layout::load_key_labels(&mut game.keys);
    let egui = egui::Context::default();
    let mut window = Window {
        game,
        frame: DrawList::default(),
        gpu: Gpu::new(&mut ctx.gfx)?,
        panels: Panels::new(&egui),
        ctx,
        egui,
        events: Vec::new(),
        is_focused: true,
        // There, a window is hidden until it is said to show.
        is_hidden: cfg!(target_os = "macos"),
        last_frame: Instant::now(),
        status: options.status.clone(),
        outcome: Ok(()),
    };
    events.run_app(&mut window)?;
    window.outcome
}

struct Window {
    game: Game,
    frame: DrawList,
    gpu: Gpu,
    panels: Panels,
    ctx: Context,
    egui: egui::Context,
    /// Those that the panels have yet to see.
    events: Vec<egui::Event>,
    is_focused: bool,
    is_hidden: bool,
    last_frame: Instant,
    status: Option<PathBuf>,
    /// What closed the window.
    outcome: ViewerResult,
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => self.game.wants_quit = true,
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Focused(true) => (self.is_focused, self.is_hidden) = (true, false),
            WindowEvent::Focused(false) => {
                self.is_focused = false;
                self.input(Input::FocusLost);
            }
            WindowEvent::KeyboardInput { event, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::CursorMoved { .. } => {
                self.events.push(egui::Event::PointerMoved(self.pointer().to_array().into()));
                self.input(Input::Moved(self.pointer()));
            }
            WindowEvent::CursorLeft { .. } => {
                self.events.push(egui::Event::PointerGone);
                self.input(Input::PointerLeft);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && self.is_aiming()
        {
            self.input(Input::Turned(Vec2::new(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        self.update();
        events.set_control_flow(if self.is_hidden {
            ControlFlow::wait_duration(HIDDEN_FRAME)
        } else {
            ControlFlow::Poll
        });
        if !self.is_hidden {
            self.outcome = self.draw();
        }
        if self.game.wants_quit || self.outcome.is_err() {
            events.exit();
        }
    }
}

impl Window {
    /// Pixels to a point. Beyond this file, everything on screen is in points.
    fn scale(&self) -> f32 {
        self.ctx.gfx.window().scale_factor() as f32
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.ctx.gfx.frame().width() as f32, self.ctx.gfx.frame().height() as f32) / self.scale()
    }

    fn pointer(&self) -> Vec2 {
        Vec2::from(self.ctx.mouse.position()) / self.scale()
    }

    /// Whether the mouse turns the gunner, and has no pointer.
    fn is_aiming(&self) -> bool {
        self.is_focused && self.game.is_aiming()
    }

    fn input(&mut self, input: Input) {
        self.update_input_state();
        self.game.input(input);
    }

    fn update_input_state(&mut self) {
        let (input_state, held) = (&mut self.game.input_state, self.ctx.keyboard.active_modifiers);
        (input_state.shift, input_state.control) = (held.shift_key(), held.control_key() || held.super_key());
        input_state.over_panel = input_state.pointer.is_some_and(|at| {
            let layer = self.egui.layer_id_at(at.to_array().into());
            !is_within(at, self.game.camera.view()) || layer.is_some_and(|it| it.order != egui::Order::Background)
        });
    }

    fn click(&mut self, button: MouseButton, pressed: bool) {
        let (ours, button) = match button {
            MouseButton::Left => (Button::Left, egui::PointerButton::Primary),
            MouseButton::Right => (Button::Right, egui::PointerButton::Secondary),
            MouseButton::Middle => (Button::Middle, egui::PointerButton::Middle),
            _ => return,
        };
        let (pos, modifiers) = (self.pointer().to_array().into(), egui::Modifiers::NONE);
        self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
        // A drag may end outside the window.
        self.input(Input::Moved(self.pointer()));
        self.input(if pressed { Input::Pressed(ours) } else { Input::Released(ours) });
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
            MouseScrollDelta::PixelDelta(by) => Vec2::new(by.x as f32, by.y as f32) / self.scale() / PER_NOTCH,
        };
        let (unit, phase, modifiers) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::Modifiers::NONE);
        self.events.push(egui::Event::MouseWheel { unit, delta: notches.to_array().into(), phase, modifiers });
        self.input(Input::Scrolled(notches.y.clamp(-1.0, 1.0)));
    }

    /// While a number is being typed into a panel, the keys are that panel's.
    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let letter = event.key_without_modifiers().to_text().and_then(|text| text.parse::<char>().ok());
        letter.into_iter().for_each(|letter| self.game.keys.learn(code, letter));
        if !event.state.is_pressed() {
            return self.input(Input::KeyUp(code));
        } else if !self.egui.text_edit_focused() {
            return self.input(Input::KeyDown(code));
        }
        let key = match code {
            KeyCode::Enter | KeyCode::NumpadEnter => egui::Key::Enter,
            KeyCode::Escape => egui::Key::Escape,
            KeyCode::Backspace => egui::Key::Backspace,
            KeyCode::Delete => egui::Key::Delete,
            KeyCode::ArrowLeft => egui::Key::ArrowLeft,
            KeyCode::ArrowRight => egui::Key::ArrowRight,
            _ => return self.events.extend(event.text.as_ref().map(|text| egui::Event::Text(text.to_string()))),
        };
        let (physical_key, repeat, modifiers) = (None, false, egui::Modifiers::NONE);
        self.events.extend([true, false].map(|pressed| egui::Event::Key {
            key,
            physical_key,
            pressed,
            repeat,
            modifiers,
        }));
    }

    fn update(&mut self) {
        if std::mem::take(&mut self.game.wants_screenshot) {
            let path = unused_path("png");
            self.game.notify(match gpu::screenshot(&self.ctx.gfx, &path) {
                Ok(()) => format!("Saved {}", path.display()),
                Err(error) => format!("{}: {error}", path.display()),
            });
        }
        let is_aiming = self.is_aiming();
        if is_aiming != self.ctx.mouse.cursor_hidden() {
            mouse::set_cursor_hidden(&mut self.ctx, is_aiming);
            // Where the pointer cannot be held, the mouse still turns the gunner.
            _ = mouse::set_cursor_grabbed(&mut self.ctx, is_aiming);
        }
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        if let Some(at) =
            self.game.input_state.pointer.filter(|_| self.game.gunner.is_none() && self.game.dialog.is_none())
        {
            self.game.pan(Vec2::from(at.cmpge(self.size() - EDGE)) - Vec2::from(at.cmplt(Vec2::splat(EDGE))), seconds);
        }
        self.update_input_state();
        self.game.update(seconds);
    }

    /// A frame gives the panels one change of a button at most, since a slider overlooks a click within one frame.
    fn due_events(&mut self) -> Vec<egui::Event> {
        if self.is_aiming() {
            self.events.clear();
            return vec![egui::Event::PointerGone];
        }
        let click = self.events.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
        self.events.drain(..click.map_or(self.events.len(), |nth| nth + 1)).collect()
    }

    fn draw(&mut self) -> ViewerResult {
        self.ctx.gfx.begin_frame()?;
        let (size, scale) = (self.size(), self.scale());
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into())),
            time: Some(self.game.time),
            events: self.due_events(),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let panels = self.egui.run_ui(input, |ui| {
            self.panels.show(ui, &mut self.game);
            frame::build(&mut self.frame, &self.game, size);
            Panels::write(ui, &self.frame.texts);
        });
        if let Some(path) = &self.status {
            status_file::write(path, &self.game, &self.frame, scale)
                .map_err(|error| format!("{}: {error}", path.display()))?;
        }
        self.gpu.draw(&mut self.ctx.gfx, &self.game, &self.frame, &self.egui, panels)?;
        Ok(self.ctx.gfx.end_frame()?)
    }
}
