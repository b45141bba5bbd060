//! The colours of teams, icons and overlays.

use crate::base::{Team, name_key};
use crate::terrain::Zone;

/// A colour: red, green, blue and alpha, in sRGB.
pub(super) type Colour = [u8; 4];

const fn hex(rgb: u32) -> Colour {
    (rgb << 8 | 0xff).to_be_bytes()
}

pub(super) const WHITE: Colour = hex(0xf4f1e8);
pub(super) const GREY: Colour = hex(0x9aa5b1);
pub(super) const GREEN: Colour = hex(0x7fe3b0);
pub(super) const YELLOW: Colour = hex(0xf5dc5a);
pub(super) const ORANGE: Colour = hex(0xffa040);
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

impl Zone {
    /// A colour for the zone's kind: red, green, blue and alpha, in sRGB. Common kinds such as mud, roads and water get
    /// their natural colours, and any other kind gets a colour from a hash of its name.
    pub fn colour(&self) -> [u8; 4] {
        const USUAL: [(&[&str], u32); 4] = [
            (&["mud", "marsh", "swamp", "bog"], 0x6b4a2b),
            (&["road", "path", "bridge", "sand"], 0xc9b98f),
            (&["water", "river", "ford", "ice", "snow"], 0x5b9bc8),
            (&["lava", "fire"], 0xd5501e),
        ];
        const OTHERS: [u32; 4] = [0x8a6fb0, 0x4fa08b, 0xb0a040, 0xb0607a];
        let usual = USUAL.iter().find(|(words, _)| words.iter().any(|word| self.kind().contains(word)));
        hex(usual.map_or(OTHERS[name_key(self.kind()).get() as usize % OTHERS.len()], |(_, colour)| *colour))
    }
}
