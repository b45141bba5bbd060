// Stretches a ball into each capsule. An instance's matrix holds, by column: one end with its radius, the other end with its radius,
// the colour, and whether it glows.

@group(2) @binding(0) var<storage, read> instances: array<Drawn>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) normal: vec4f, // xyz is the normal, and w the depth
    @location(1) colour: vec4f, // rgb is the colour, and a is 1 if the capsule glows
}

@vertex
fn vs_main(@builtin(instance_index) nth: u32, @location(0) ball: vec3f, @location(1) end: vec2f) -> Corner {
    let it = instances[nth].model;
    let way = it[1].xyz - it[0].xyz;
    let along = select(vec3f(0.0, 0.0, 1.0), normalize(way), dot(way, way) > 1e-9);
    let across = normalize(cross(along, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(along.z) > 0.9)));
    var normal = across * ball.x + cross(along, across) * ball.y + along * ball.z;
    let centre = mix(it[0], it[1], end.x);
    var at = centre.xyz + normal * centre.w;
    if it[1].w == 0.0 {
        at = it[0].xyz + normal * vec3f(it[0].w, it[0].w, 0.005);
        normal = vec3f(0.0, 0.0, 1.0);
    }
    let position = uniforms.camera * vec4f(at, 1.0);
    return Corner(position, vec4f(normal, position.w), vec4f(it[2].rgb, it[3].x));
}

@fragment
fn fs_main(it: Corner) -> @location(0) vec4f {
    let lit = 0.74 + 0.42 * dot(normalize(it.normal.xyz), vec3f(0.35, 0.45, 0.82));
    return hazed(it.colour.rgb * mix(lit, 1.15, it.colour.a * 0.7), it.normal.w);
}
