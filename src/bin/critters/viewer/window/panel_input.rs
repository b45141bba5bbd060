//! Translates between winit and egui: keys and text go to the panels, and their requests go to the window.

use ggez::winit::dpi::{LogicalPosition, LogicalSize};
use ggez::winit::event::Ime;
use ggez::winit::keyboard::{Key, ModifiersState};
use ggez::winit::window::{CursorIcon, Window};

pub fn modifiers(held: ModifiersState) -> egui::Modifiers {
    let mac_cmd: bool = cfg!(target_os = "macos") && held.super_key();
    egui::Modifiers {
        alt: held.alt_key(),
        ctrl: held.control_key(),
        shift: held.shift_key(),
        mac_cmd,
        command: if cfg!(target_os = "macos") { mac_cmd } else { held.control_key() },
    }
}

/// The events for a key press in a text field. `text` is what the key types.
pub fn key_press(key: &Key, text: Option<&str>, modifiers: egui::Modifiers) -> Vec<egui::Event> {
    let key: Option<egui::Key> = match key {
        // egui and winit both name their keys as the web does.
        Key::Named(named) => egui::Key::from_name(&format!("{named:?}")),
        Key::Character(letter) => egui::Key::from_name(letter),
        _ => None,
    };
    let mut events: Vec<egui::Event> = Vec::new();
    if let Some(key) = key {
        for pressed in [true, false] {
            events.push(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }
    if let Some(text) = text
        && !modifiers.command
        && !text.chars().any(char::is_control)
    {
        events.push(egui::Event::Text(text.to_owned()));
    }
    events
}

/// The event for text that an input method is composing or has finished.
pub fn composed_text(ime: Ime) -> Option<egui::Event> {
    match ime {
        Ime::Preedit(text, _) => Some(egui::Event::Ime(egui::ImeEvent::Preedit { text, active_range_chars: None })),
        Ime::Commit(text) => Some(egui::Event::Ime(egui::ImeEvent::Commit(text))),
        Ime::Enabled | Ime::Disabled => None,
    }
}

/// The pointer shape and input method area that the panels last asked for, so that only changes reach the window.
#[derive(Default)]
pub struct PanelRequests {
    cursor: CursorIcon,
    text_field: Option<egui::Rect>,
}

impl PanelRequests {
    pub fn apply(&mut self, window: &Window, output: &egui::PlatformOutput) {
        let cursor: CursorIcon = match output.cursor_icon {
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::PointingHand => CursorIcon::Pointer,
            egui::CursorIcon::ResizeHorizontal => CursorIcon::EwResize,
            _ => CursorIcon::Default,
        };
        if cursor != self.cursor {
            self.cursor = cursor;
            window.set_cursor(cursor);
        }
        // An input method takes keys away from the game, so it is on only while a text field has the focus.
        let text_field: Option<egui::Rect> = output.ime.as_ref().map(|ime| ime.rect);
        if text_field != self.text_field {
            self.text_field = text_field;
            window.set_ime_allowed(text_field.is_some());
            if let Some(area) = text_field {
                let corner: LogicalPosition<f32> = LogicalPosition::new(area.min.x, area.min.y);
                window.set_ime_cursor_area(corner, LogicalSize::new(area.width(), area.height()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ggez::winit::keyboard::NamedKey;

    fn named(key: NamedKey) -> Vec<egui::Event> {
        key_press(&Key::Named(key), key.to_text(), egui::Modifiers::NONE)
    }

    fn typed(letter: &str, modifiers: egui::Modifiers) -> Vec<egui::Event> {
        key_press(&Key::Character(letter.into()), Some(letter), modifiers)
    }

    /// Shows two text fields, focuses the first, and sends each batch of events in a frame of its own.
    fn edit(batches: Vec<Vec<egui::Event>>) -> [String; 2] {
        let egui = egui::Context::default();
        let mut texts = ["25".to_owned(), String::new()];
        for (frame, events) in [Vec::new(), Vec::new()].into_iter().chain(batches).enumerate() {
            _ = egui.run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
                let first = ui.text_edit_singleline(&mut texts[0]);
                ui.text_edit_singleline(&mut texts[1]);
                if frame == 0 {
                    first.request_focus();
                }
            });
        }
        texts
    }

    #[test]
    fn home_end_and_tab_work_in_a_text_field() {
        let digit = |letter| typed(letter, egui::Modifiers::NONE);
        let keys =
            vec![named(NamedKey::Home), digit("1"), named(NamedKey::End), digit("7"), named(NamedKey::Tab), digit("3")];
        assert_eq!(edit(keys), ["1257", "3"]);
    }

    #[test]
    fn a_shortcut_types_nothing_and_composed_text_arrives() {
        let select_all = typed("a", egui::Modifiers::COMMAND);
        assert_eq!(edit(vec![select_all.clone()])[0], "25");
        assert_eq!(edit(vec![select_all, typed("8", egui::Modifiers::NONE)])[0], "8");
        let composed = [Ime::Preedit("4".into(), None), Ime::Commit("4".into())];
        assert_eq!(edit(composed.map(|ime| Vec::from_iter(composed_text(ime))).into())[0], "254");
    }
}
