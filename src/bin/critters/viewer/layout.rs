//! What the player's keyboard types. winit tells that of a key only as it is pressed.

use super::input::keys::Keys;

/// Asks the X server, which a Wayland desktop has too.
#[cfg(target_os = "linux")]
pub fn teach(keys: &mut Keys) -> Option<()> {
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    /// X numbers its keys from here.
    const FIRST_KEY: u32 = 8;
    let (server, _) = x11rb::connect(None).ok()?;
    for key in Vec::from_iter(keys.all()) {
        let Some(code) = key.to_scancode().and_then(|code| u8::try_from(code + FIRST_KEY).ok()) else { continue };
        let symbols = server.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms;
        let letter = symbols.first().and_then(|symbol| xkeysym::Keysym::new(*symbol).key_char());
        letter.into_iter().for_each(|letter| keys.learn(key, letter));
    }
    Some(())
}

#[cfg(not(target_os = "linux"))]
pub fn teach(_: &mut Keys) -> Option<()> {
    None
}
