// The commander's ground, and sprites.

struct View {
    window: vec2f, // the window's size, in points
    origin: vec2f, // the window's top left, in cells from the map's top left
    map: vec2f,
    zoom: f32,
    scale: f32, // pixels per point
    fog: f32,
    seconds: f32,
    is_level: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var cells: texture_2d<f32>; // a grid's walls in r and water in g, or a level's colours
@group(0) @binding(3) var light: texture_2d<f32>;
@group(0) @binding(4) var icons: texture_2d<f32>;

const BACKDROP = vec3f(0.055, 0.066, 0.082);

@vertex
fn ground_corner(@builtin(vertex_index) nth: u32) -> @builtin(position) vec4f {
    return vec4f(f32(nth & 1u) * 2.0 - 1.0, f32(nth >> 1u) * 2.0 - 1.0, 0.0, 1.0);
}

fn blurred(at: vec2f) -> vec2f {
    return textureSampleLevel(cells, smoothly, at / view.map, 0.0).rg;
}

// Samples the cells with a blend only near their borders, which rounds the corners of walls a little.
fn sharp(at: vec2f) -> vec2f {
    let corner = round(at);
    return blurred(corner + clamp((at - corner) * 2.0, vec2f(-0.5), vec2f(0.5)));
}

// A level's texture already holds its colours. Walls have full alpha, which makes them show through the fog.
fn level(at: vec2f) -> vec3f {
    let paint = textureSampleLevel(cells, smoothly, at / view.map, 0.0);
    let seen = mix(1.0, textureSampleLevel(light, smoothly, at / view.map, 0.0).r, view.fog);
    return mix(paint.rgb * vec3f(0.62, 0.6, 0.76), paint.rgb * 1.08, max(seen, paint.a));
}

@fragment
fn ground(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let per_cell = view.zoom * view.scale;
    let at = view.origin + pixel.xy / per_cell;
    let near = clamp(view.zoom / 8.0 - 0.5, 0.0, 1.0);
    let here = sharp(at);
    let cover = clamp((here - 0.48) * max(per_cell * 0.5, 2.2) + 0.5, vec2f(0.0), vec2f(1.0));
    let cell = floor(at);
    let chance = hash(cell);

    let tuft = (at - cell - 0.2 - 0.6 * fract(chance * vec2f(7.0, 31.0))) * vec2f(1.0, 1.8);
    let speck = clamp((0.07 - length(tuft)) * per_cell, 0.0, 1.0) * step(0.55, chance);
    var colour = GROUND * meadow(at) * (1.0 + near * (0.05 * (chance - 0.5) + 0.16 * speck));
    let behind = blurred(at - vec2f(0.2, 0.3));
    let ripple = abs(fract(at.y * 1.3 + abs(fract(at.x * 0.6 + view.seconds * 0.1) - 0.5) * 0.7) - 0.5);
    let water = WATER * (1.0 + 0.5 * (1.0 - here.g) + near * 0.1 * smoothstep(0.36, 0.5, ripple));
    colour = mix(colour, water * (0.8 + 0.2 * behind.g), cover.g) * (1.0 - 0.45 * behind.r);

    let seen = mix(1.0, textureSampleLevel(light, smoothly, at / view.map, 0.0).r, view.fog);
    colour = mix(colour * vec3f(0.62, 0.6, 0.76), colour * 1.08, seen);

    // A wall shows its top, a bright edge, and its face on the side toward the viewer.
    let top = clamp((sharp(at + vec2f(0.0, 0.28)).r - 0.48) * per_cell * 0.5 + 0.5, 0.0, 1.0);
    let stone = WALL * mix(0.42, 0.66 + near * (0.06 * chance + 0.5 * (1.0 - here.r)), max(top, 1.0 - near));
    colour = mix(colour, stone, cover.r);

    colour = mix(colour, level(at), view.is_level);

    let beyond = max(-at, at - view.map);
    let outside = max(beyond.x, beyond.y) * view.zoom;
    colour = mix(colour, mix(WALL * 0.5, BACKDROP, step(3.0, outside)), step(0.0, outside));
    return vec4f(shown(colour), 1.0);
}

const FLAT = 0u;
const SOLID = 1u;
const SOFT = 2u;
const RING = 3u;
const BLOCK = 4u;
const ICON = 5u;

struct Sprite {
    @builtin(position) position: vec4f,
    @location(0) offset: vec2f, // the pixel's offset from the sprite's first end
    @location(1) @interpolate(flat) shape: vec4f, // xy leads to the second end, and zw are the radii
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) style: u32,
}

@vertex
fn sprite_corner(
    @builtin(vertex_index) nth: u32,
    @location(0) ends: vec4f,
    @location(1) radii: vec2f,
    @location(2) colour: vec4f,
    @location(3) style: u32,
) -> Sprite {
    let way = ends.zw - ends.xy;
    let along = select(vec2f(1.0, 0.0), normalize(way), dot(way, way) > 1e-6);
    var reach = vec2f(select(max(radii.x, radii.y), radii.x + radii.y, style == RING) + 1.5);
    reach = select(reach, radii, style >= BLOCK);
    let corner = vec2f(f32(nth & 1u), f32(nth >> 1u));
    let out = (corner * 2.0 - 1.0) * reach;
    let offset = way * corner.x + along * out.x + vec2f(-along.y, along.x) * out.y;
    let at = (ends.xy + offset) / view.window * 2.0 - 1.0;
    return Sprite(vec4f(at.x, -at.y, 0.0, 1.0), offset, vec4f(way, radii), colour, style);
}

// The share of a pixel that lies inside an edge `distance` points away, for anti-aliasing.
fn covered(distance: f32) -> f32 {
    return clamp(0.5 - distance * view.scale, 0.0, 1.0);
}

@fragment
fn sprite(it: Sprite) -> @location(0) vec4f {
    let way = it.shape.xy;
    let share = clamp(dot(it.offset, way) / max(dot(way, way), 1e-6), 0.0, 1.0);
    let out = it.offset - way * share;
    let radius = mix(it.shape.z, it.shape.w, share);
    let distance = length(out) - radius;
    var colour = it.colour.rgb;
    var alpha = 1.0;
    if it.style == FLAT {
        alpha = covered(distance);
    } else if it.style == SOLID {
        let slope = out / max(radius, 0.01);
        let lit = dot(vec3f(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))), vec3f(-0.35, -0.45, 0.82));
        let rim = min(0.8, radius * 0.3);
        colour = mix(INK, colour * (0.62 + 0.48 * lit), covered(distance));
        alpha = covered(distance - rim);
    } else if it.style == SOFT {
        alpha = 1.0 - smoothstep(0.0, 1.0, length(out) / max(radius, 0.01));
    } else if it.style == RING {
        alpha = covered(abs(length(out) - it.shape.z) - it.shape.w);
    } else if it.style >= ICON {
        let within = it.offset / radius * 0.5 + 0.5;
        let place = vec2f((within.x + f32(it.style - ICON)) / ICON_COUNT, within.y);
        let edge = (textureSampleLevel(icons, smoothly, place, 0.0).r - 0.5) * radius / ICON_REACH;
        colour = mix(INK, colour, covered(edge));
        alpha = covered(edge - radius * 0.17);
    }
    return vec4f(shown(colour), alpha * it.colour.a);
}
