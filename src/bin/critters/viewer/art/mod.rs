//! The colours, icons and silhouettes that both views and the panels share.

pub mod icons;
pub mod silhouettes;

use critters::Team;

/// A colour: red, green and blue in sRGB, and an alpha that is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Colour(pub [u8; 4]);

pub const WHITE: Colour = Colour::hex(0xf4f1e8);
pub const INK: Colour = Colour::hex(0x0d1014);
pub const GREY: Colour = Colour::hex(0x9aa5b1);
pub const STEEL: Colour = Colour::hex(0x4a525e);
pub const GOOD: Colour = Colour::hex(0x7fe3b0);
pub const WARNING: Colour = Colour::hex(0xf5dc5a);
pub const DANGER: Colour = Colour::hex(0xff6b57);
pub const VIOLET: Colour = Colour::hex(0xd9a6ff);
pub const FROST: Colour = Colour::hex(0x9fe6ff);
pub const GROUND: Colour = Colour::hex(0x3f5238);
pub const WALL: Colour = Colour::hex(0x7b7f86);
pub const WATER: Colour = Colour::hex(0x24506e);
pub const DOOR: Colour = Colour::hex(0x9a6b3c);

/// The colour of a level's floor at a height above the lowest storey. Higher floors are paler.
pub fn floor_colour(height: f32) -> Colour {
    /// The height at which a floor has the colour halfway between the darkest and the palest.
    const HALFWAY: f32 = 5.0;
    Colour::hex(0x465548).mixed(Colour::hex(0xb9a98a), height.max(0.0) / (height.max(0.0) + HALFWAY))
}

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn of(team: Team) -> Self {
        Self(team.colour())
    }

    /// The colour of a health bar that is `share` full, from 0 to 1.
    pub fn of_health(share: f32) -> Self {
        match share {
            ..0.3 => DANGER,
            ..0.6 => WARNING,
            _ => GOOD,
        }
    }

    /// The colour with its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    /// The colour that lies `share` of the way from this one to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// Red, green, blue and alpha, each from 0 to 1.
    pub fn to_floats(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }
}

impl From<Colour> for egui::Color32 {
    fn from(Colour([red, green, blue, alpha]): Colour) -> Self {
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}
