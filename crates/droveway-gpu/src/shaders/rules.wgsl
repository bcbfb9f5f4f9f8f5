// What every stage knows of the step. `rules.rs` fills it in, from the CPU's `Tuning`.

struct Rules {
    // The bounds: a sphere, or the corners of a box.
    centre: vec3f, pen_radius: f32,
    low: vec3f, pen: u32,
    high: vec3f, diameter: f32,
    // 1 along each axis that boids move on, and 0 across a flat flock.
    freedom: vec3f, plane_offset: f32,
    // Where the back of a level boid points.
    sky: vec3f, scale: f32,
    radius: f32, cone: f32, separation: f32, separation_radius: f32,
    alignment: f32, cohesion: f32, wander: f32, cruise: f32,
    speed: f32, min_speed: f32, max_speed: f32, force_limit: f32,
    turn_speed: f32, steepest: f32, banking: f32, classic: u32,
    wall: f32, wall_margin: f32, avoidance: f32, look_ahead: f32,
    clearance: f32, dt: f32, wander_keys: vec2u,
    wander_between: f32, boids: u32, most_cells: u32, first_start: u32,
    // Ranges of rows of the scenery.
    nodes: vec2u, beacons: vec2u,
    // The workgroups in a row of a dispatch.
    columns: u32,
}

@group(0) @binding(0) var<uniform> rules: Rules;

const CUBOID = 0u;
const SPHERE = 1u;
const WRAPPING = 2u;

// The invocations of a workgroup.
const GROUP = 128u;

// Workgroups lie in rows, since a dispatch has a limit along each dimension. On Direct3D 12, `num_workgroups`
// is right only within an entry point.
struct Invocation {
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) lane: u32,
}

fn group_of(it: Invocation) -> u32 {
    return it.group.y * rules.columns + it.group.x;
}

fn place_of(it: Invocation) -> u32 {
    return group_of(it) * GROUP + it.lane;
}
