// A dart for each instance, straight from a flock's buffers.

@group(0) @binding(0) var<uniform> camera: mat4x4f;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn place(
    @builtin(vertex_index) corner: u32,
    @location(0) position: vec4f,
    @location(1) velocity: vec3f,
    @location(2) up: vec3f,
) -> Corner {
    let ahead = normalize(velocity);
    let side = cross(up, ahead);
    // Its wings beat in a rhythm that its number sets apart from the others'.
    let tip = up * (0.2 * sin(position.w)) - ahead * 0.15;
    var shape = array(ahead * 0.3, tip + side * 0.35, ahead * -0.1, ahead * 0.3, ahead * -0.1, tip - side * 0.35);
    let clip = camera * vec4f(position.xyz + shape[corner], 1.0);
    let haze = 1.0 - exp(-clip.w / 900.0);
    return Corner(clip, mix(vec3f(0.004, 0.007, 0.02), vec3f(0.2, 0.24, 0.36), haze));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.colour, 1.0);
}
