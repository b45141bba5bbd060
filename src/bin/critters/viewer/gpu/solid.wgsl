// What the scenery and the capsules of the gunner's view share. The bindings are those of ggez's 3D canvas.

struct Drawn {
    colour: vec4f,
    model: mat4x4f,
    camera: mat4x4f,
}

@group(0) @binding(0) var<uniform> uniforms: Drawn;

// Fades a colour into the haze with its distance from the camera, and converts it for the render target.
fn hazed(colour: vec3f, depth: f32) -> vec4f {
    let far = min(depth / HORIZON, 1.0);
    return vec4f(shown(mix(colour, HAZE, far * far)), 1.0);
}
