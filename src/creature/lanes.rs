//! Figures for a few contacts side by side, one in each lane, so that one instruction works on all of them.
//!
//! Only operations that give the same bits on every platform may be used on them: `.clippy.toml` lists the others.
//! glam's `Vec4` would not do, since a game that turns its `scalar-math` feature on changes the type of its masks.

pub(crate) type Lanes = wide::f32x4;
/// All bits are set in the lanes of which something is true, and none in the rest.
pub(crate) type Mask = wide::f32x4;

/// The number of lanes.
pub(super) const GROUP: usize = 4;

#[inline(always)]
pub(super) fn gather(figure: impl Fn(usize) -> f32) -> Lanes {
    Lanes::from_array([figure(0), figure(1), figure(2), figure(3)])
}

/// The lanes that pass a test.
#[inline(always)]
pub(super) fn those(test: impl Fn(usize) -> bool) -> Mask {
    gather(|lane| f32::from_bits(u32::from(test(lane)).wrapping_neg()))
}

/// Every lane, or none.
#[inline(always)]
pub(super) fn all_if(holds: bool) -> Mask {
    those(|_| holds)
}

#[inline(always)]
pub(super) fn has(mask: Mask, lane: impl Into<usize>) -> bool {
    mask.to_bitmask() >> lane.into() & 1 == 1
}

/// `factor` in the lanes to which it applies, and 1 in the rest.
#[inline(always)]
pub(super) fn when(applies: Mask, factor: impl Into<Lanes>) -> Lanes {
    applies.select(factor.into(), Lanes::ONE)
}

/// From some points to one.
#[inline(always)]
pub(super) fn distances([x, y]: [Lanes; 2], to: glam::Vec2) -> Lanes {
    ((x - to.x) * (x - to.x) + (y - to.y) * (y - to.y)).sqrt()
}
