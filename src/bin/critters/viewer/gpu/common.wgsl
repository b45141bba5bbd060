// Shared by the other shaders. `gpu::shader` puts the constants that come from Rust before it.

// Converts a finished colour for the render target. Shaders mix colours in sRGB, and an sRGB target expects linear ones.
fn shown(colour: vec3f) -> vec3f {
    return select(colour, colour * (colour * (colour * 0.305 + 0.682) + 0.013), SRGB_TARGET);
}

// A number from 0 to 1 that looks random, and is always the same for a cell.
fn hash(cell: vec2f) -> f32 {
    let a = fract(cell * vec2f(0.3719, 0.6173) + 0.19);
    return fract((a.x * 23.7 + a.y * 9.1) * (a.y * 17.3 + a.x * 5.9 + 3.0));
}

// Smooth value noise, from 0 to 1.
fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let upper = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), t.x);
    return mix(upper, mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + 1.0), t.x), t.y);
}

// What to multiply the ground's colour by, for patches of drier and lusher grass.
fn meadow(at: vec2f) -> vec3f {
    return 1.0 + (noise(at * 0.23) - 0.5) * vec3f(0.3, 0.16, 0.08);
}
