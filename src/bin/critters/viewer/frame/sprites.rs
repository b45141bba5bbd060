//! Flat shapes on the screen, all drawn by one instanced call. Lengths are in points.

use crate::viewer::art::icons::{Icon, REACH};
use crate::viewer::art::{Colour, INK};
use glam::{Vec2, vec2};

/// How a sprite is drawn. The numbers match `flat.wgsl`. An icon's number is `Icon` plus its index in the icon sheet.
#[derive(Clone, Copy)]
pub enum SpriteStyle {
    Flat = 0,
    /// A shape that is shaded as if it were round, with a dark rim.
    Solid = 1,
    /// A shape that fades toward its edge.
    Soft = 2,
    /// A ring. The sprite's second radius is half the width of the ring's line.
    Ring = 3,
    /// A rectangle. The sprite's radii are half the rectangle's width and height.
    Block = 4,
    Icon = 5,
}

/// One flat shape, in the layout that `flat.wgsl` reads.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sprite {
    ends: [[f32; 2]; 2],
    radii: [f32; 2],
    colour: Colour,
    style: u32,
}

/// The flat shapes of one frame, in drawing order.
#[derive(Default)]
pub struct SpriteList(pub Vec<Sprite>);

impl SpriteList {
    pub fn capsule(&mut self, style: SpriteStyle, ends: [Vec2; 2], radii: [f32; 2], colour: Colour) {
        self.0.push(Sprite { ends: ends.map(Into::into), radii, colour, style: style as u32 });
    }

    pub fn disc(&mut self, style: SpriteStyle, at: Vec2, radius: f32, colour: Colour) {
        self.capsule(style, [at; 2], [radius; 2], colour);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        self.capsule(SpriteStyle::Flat, [from, to], [width / 2.0; 2], colour);
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, width: f32, colour: Colour) {
        self.capsule(SpriteStyle::Ring, [at; 2], [radius, width / 2.0], colour);
    }

    /// Adds a filled rectangle between two opposite corners.
    pub fn block(&mut self, [a, b]: [Vec2; 2], colour: Colour) {
        self.capsule(SpriteStyle::Block, [a.midpoint(b); 2], ((b - a).abs() / 2.0).into(), colour);
    }

    /// Adds a filled rectangle of a given width, whose middle line runs between two points.
    pub fn strip(&mut self, ends: [Vec2; 2], width: f32, colour: Colour) {
        self.capsule(SpriteStyle::Block, ends, [0.0, width / 2.0], colour);
    }

    /// Adds the sides of a rectangle between two opposite corners.
    pub fn outline(&mut self, [a, b]: [Vec2; 2], width: f32, colour: Colour) {
        for corner in [vec2(a.x, b.y), vec2(b.x, a.y)] {
            self.line(a, corner, width, colour);
            self.line(corner, b, width, colour);
        }
    }

    pub fn icon(&mut self, icon: Icon, at: Vec2, size: f32, colour: Colour) {
        let style = SpriteStyle::Icon as u32 + icon as u32;
        self.0.push(Sprite { ends: [at.into(); 2], radii: [size * REACH; 2], colour, style });
    }

    /// Adds a health bar that is `share` full, from 0 to 1.
    pub fn bar(&mut self, middle: Vec2, half_width: f32, share: f32) {
        let half = vec2(half_width, 1.25);
        self.block([middle - half - 1.0, middle + half + 1.0], INK.faded(0.9));
        self.block([middle - half, middle + half * vec2(2.0 * share - 1.0, 1.0)], Colour::of_health(share));
    }
}
