//! Finds out what each key types in the player's keyboard layout. winit reports that only when a key is pressed.

use super::input::keys::KeyBindings;

/// Labels the bound keys by asking the X server, which most Wayland desktops also run.
#[cfg(target_os = "linux")]
pub fn load_key_labels(keys: &mut KeyBindings) -> Option<()> {
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    /// An X keycode is the Linux scancode plus this offset.
    const FIRST_KEY: u32 = 8;
    let (server, _) = x11rb::connect(None).ok()?;
    for key in Vec::from_iter(keys.all()) {
        let Some(code) = key.to_scancode().and_then(|code| u8::try_from(code + FIRST_KEY).ok()) else { continue };
        let symbols = server.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms;
        let letter = symbols.first().and_then(|symbol| xkeysym::Keysym::new(*symbol).key_char());
        if let Some(letter) = letter {
            keys.learn(key, letter);
        }
    }
    Some(())
}

#[cfg(not(target_os = "linux"))]
pub fn load_key_labels(_: &mut KeyBindings) -> Option<()> {
    None
}
