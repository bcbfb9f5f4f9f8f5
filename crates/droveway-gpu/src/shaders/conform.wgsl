// Brings every boid within new bounds, a new plane, new speeds or a new pitch limit.

@group(0) @binding(1) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> ups: array<vec4f>;

@compute @workgroup_size(GROUP)
fn main(it: Invocation) {
    let place = place_of(it);
    if place >= rules.boids {
        return;
    }
    let position = positions[place];
    let at = select(vec3f(rules.plane_offset), position.xyz, rules.freedom > ZERO);
    var velocity = velocities[place].xyz * rules.freedom;
    if squared(velocity) <= TINY {
        // No part of a draw is 0.
        velocity = normalize(draw(u32(position.w)) * rules.freedom) * rules.speed;
    }
    let speed = length(velocity);
    var next = confined(Motion(at, velocity * (clamp(speed, rules.min_speed, rules.max_speed) / speed)));
    next.velocity = levelled(next.velocity);
    positions[place] = vec4f(next.at, position.w);
    velocities[place] = vec4f(next.velocity, 0.0);

    let heading = normalize(next.velocity);
    if abs(dot(ups[place].xyz, heading)) >= 1e-3 {
        ups[place] = vec4f(unit_or(across(rules.sky, heading), 1e-6, unit_or(across(Z, heading), 0.0, X)), 0.0);
    }
}
