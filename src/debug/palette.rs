//! The colours of teams, icons and overlays.

use crate::base::Team;

/// A colour: red, green, blue and alpha, in sRGB.
pub(super) type Colour = [u8; 4];

pub(super) const fn hex(rgb: u32) -> Colour {
    (rgb << 8 | 0xff).to_be_bytes()
}

pub(super) const WHITE: Colour = hex(0xf4f1e8);
pub(super) const GREY: Colour = hex(0x9aa5b1);
pub(super) const GREEN: Colour = hex(0x7fe3b0);
pub(super) const YELLOW: Colour = hex(0xf5dc5a);
pub(super) const RED: Colour = hex(0xff6b57);
pub(super) const VIOLET: Colour = hex(0xd9a6ff);
pub(super) const FROST: Colour = hex(0x9fe6ff);

pub(super) fn faded([red, green, blue, alpha]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (f32::from(alpha) * opacity) as u8]
}

impl Team {
    /// The team's colour: red, green, blue and alpha, in sRGB. The colours are from the palette of Okabe and Ito, which
    /// stay distinct under every common kind of colour blindness. The eighth team repeats the first.
    pub fn colour(self) -> [u8; 4] {
        const TEAMS: [u32; 7] = [0x56b4e9, 0xe69f00, 0xcc79a7, 0xf0e442, 0x009e73, 0xd55e00, 0x0072b2];
        hex(TEAMS[usize::from(self.number()) % TEAMS.len()])
    }
}
