// Ground, water, walls, sky and paving. The first texture coordinate is a `SurfacePattern`.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec4f, // xyz is the position, and w the depth
    @location(1) colour: vec3f,
    @location(2) @interpolate(flat) pattern: u32,
}

@vertex
fn vs_main(@location(0) at: vec3f, @location(1) pattern: vec2f, @location(2) colour: vec4f) -> Corner {
    let position = uniforms.camera * vec4f(at, 1.0);
    return Corner(position, vec4f(at, position.w), colour.rgb, u32(pattern.x));
}

@fragment
fn fs_main(it: Corner) -> @location(0) vec4f {
    const DAYLIGHT = 1.35;
    let near = clamp(1.0 - it.at.w / 22.0, 0.0, 1.0);
    var colour = it.colour * DAYLIGHT;
    if it.pattern == 0u {
        colour *= meadow(it.at.xy) * (1.0 + near * near * 0.13 * (hash(floor(it.at.xy * 7.0)) - 0.5));
    } else if it.pattern == 1u {
        colour *= 1.0 + near * 0.35 * smoothstep(0.55, 0.8, noise(it.at.xy * vec2f(1.5, 4.0)));
    } else if it.pattern == 2u {
        let course = it.at.z * 2.63;
        let brick = vec2f((it.at.x + it.at.y) * 1.5 + floor(course) * 0.5 + 0.25, course);
        let edge = (0.5 - abs(fract(brick) - 0.5)) * vec2f(1.75, 1.0);
        let joint = 1.0 - smoothstep(0.02, 0.06 + it.at.w * 0.008, min(edge.x, edge.y));
        colour *= 1.0 + 0.14 * (hash(floor(brick)) - 0.5) - near * 0.32 * joint;
    } else if it.pattern == 4u {
        let edge = 0.5 - abs(fract(it.at.xy) - 0.5);
        let joint = 1.0 - smoothstep(0.005, 0.02 + it.at.w * 0.006, min(edge.x, edge.y));
        colour *= 1.0 + 0.08 * (hash(floor(it.at.xy)) - 0.5) - near * 0.2 * joint;
    } else {
        let rise = min(it.at.z / 110.0, 1.0);
        return vec4f(shown(mix(HAZE, ZENITH, rise * (2.0 - rise))), 1.0);
    }
    return hazed(colour, it.at.w);
}
