// All that is drawn in three dimensions. Colours are as a screen shows them, and leave with their opacity multiplied in.

struct View {
    to_clip: mat4x4f,
    eye: vec3f,
    // Faces and lines above this height are left out.
    cut: f32,
    // Its size in points, and the points that a unit takes at a depth of 1.
    size: vec2f,
    zoom: f32,
    // How far what lies on a level is brought toward the eye, since a mesh fits its level only to a voxel.
    lift: f32,
    haze: vec3f,
    // The depth of what the camera looks at.
    focus: f32,
}

@group(0) @binding(0) var<uniform> view: View;

struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) at: vec3f,
    @location(2) normal: vec3f,
}

fn lifted(at: vec3f, times: f32) -> vec4f {
    let way = view.eye - at;
    return view.to_clip * vec4f(at + way * min(times * (view.lift / length(way) + 0.0004), 0.5), 1.0);
}

fn lit(colour: vec4f, normal: vec3f) -> vec4f {
    let sun = max(dot(normal, normalize(vec3f(0.35, 0.85, 0.45))), 0.0);
    let light = vec3f(0.62, 0.64, 0.69) + 0.1 * normal.y + vec3f(0.33, 0.31, 0.26) * sun;
    return vec4f(min(colour.rgb * light, vec3f(1.0)), 1.0) * colour.a;
}

@vertex
fn place_solid(@location(0) at: vec3f, @location(1) colour: vec4f) -> Pixel {
    return Pixel(view.to_clip * vec4f(at, 1.0), colour, at, vec3f(0.0));
}

@vertex
fn place_paint(@location(0) at: vec3f, @location(1) colour: vec4f) -> Pixel {
    return Pixel(lifted(at, 1.0), colour, at, vec3f(0.0));
}

@fragment
fn shade_face(it: Pixel) -> @location(0) vec4f {
    let normal = normalize(cross(dpdx(it.at), dpdy(it.at)));
    if it.at.y > view.cut {
        discard;
    }
    return lit(it.colour, faceForward(normal, it.at - view.eye, normal));
}

@vertex
fn place_shape(
    @location(0) corner: vec3f,
    @location(1) normal: vec3f,
    @location(2) centre: vec3f,
    @location(3) half: vec3f,
    @location(4) colour: vec4f,
) -> Pixel {
    let at = centre + corner * half;
    return Pixel(lifted(at, 1.2), colour, at, normalize(normal / half));
}

@fragment
fn shade_shape(it: Pixel) -> @location(0) vec4f {
    return lit(it.colour, normalize(it.normal));
}

// A translucent one is denser at its rim, like a bubble.
@fragment
fn shade_glass(it: Pixel) -> @location(0) vec4f {
    let rim = 1.0 - abs(dot(normalize(it.normal), normalize(view.eye - it.at)));
    return vec4f(it.colour.rgb, 1.0) * min(it.colour.a * (0.8 + 1.6 * rim * rim), 1.0);
}

// Two triangles for each line. It ends where it passes the near plane.
@vertex
fn place_line(
    @builtin(vertex_index) corner: u32,
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) colour: vec4f,
    @location(3) width: f32,
) -> Pixel {
    var first = lifted(a, 1.1);
    var last = lifted(b, 1.1);
    let before = vec2f(first.w - first.z, last.w - last.z);
    let crossing = mix(first, last, before.x / (before.x - before.y));
    first = select(first, crossing, before.x < 0.0 && before.y > 0.0);
    last = select(last, crossing, before.y < 0.0 && before.x > 0.0);
    let along = normalize((last.xy / last.w - first.xy / first.w) * view.size + vec2f(1e-9, 0.0));
    let is_last = corner >= 2u;
    let aside = vec2f(-along.y, along.x) * select(1.0, -1.0, corner % 2u == 0u) + along * select(-0.5, 0.5, is_last);
    let clip = select(first, last, is_last);
    return Pixel(clip + vec4f(aside * width / view.size * clip.w, 0.0, 0.0), colour, select(a, b, is_last), vec3f(0.0));
}

@fragment
fn shade_line(it: Pixel) -> @location(0) vec4f {
    if it.at.y > view.cut {
        discard;
    }
    return vec4f(it.colour.rgb, 1.0) * it.colour.a;
}

@fragment
fn shade_mark(it: Pixel) -> @location(0) vec4f {
    return vec4f(it.colour.rgb, 1.0) * it.colour.a;
}

@fragment
fn shade_hidden(it: Pixel) -> @location(0) vec4f {
    return vec4f(it.colour.rgb, 1.0) * it.colour.a * 0.28;
}

// The dart that the library draws for a boid. From afar it stays large enough to be seen.
@vertex
fn place_boid(
    @location(0) corner: vec3f,
    @location(1) colour: vec4f,
    @location(2) at: vec3f,
    @location(3) velocity: vec3f,
    @location(4) up: vec3f,
) -> Pixel {
    let ahead = normalize(velocity);
    let turn = mat3x3f(cross(up, ahead), up, ahead);
    let depth = (view.to_clip * vec4f(at, 1.0)).w;
    let size = max(colour.a, 2.4 * depth / view.zoom);
    let hazy = clamp(0.9 * (depth / view.focus - 0.8), 0.0, 0.6);
    let tone = mix(colour.rgb, view.haze, hazy + 0.16 * max(corner.x * 2.8 * turn[0].y + 0.3, 0.0));
    return Pixel(view.to_clip * vec4f(at + turn * corner * size, 1.0), vec4f(tone, 1.0), at, up);
}
