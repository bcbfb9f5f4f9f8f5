// Each boid reads the sorted last state, and writes its own next one.

// Whether the rule is the classic one, with a view all round.
override PLAIN = false;
override OBSTACLES = false;

@group(0) @binding(1) var<uniform> table: Table;
@group(0) @binding(2) var<storage, read> index: array<vec4u>;
@group(0) @binding(3) var<storage, read> heads: array<vec4f>;
@group(0) @binding(4) var<storage, read> tails: array<vec2f>;
@group(0) @binding(5) var<storage, read> backs: array<vec4f>;
// `scenery.rs` has its layout.
@group(0) @binding(6) var<storage, read> scenery: array<vec4u>;
@group(0) @binding(7) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> ups: array<vec4f>;

@compute @workgroup_size(GROUP)
fn main(it: Invocation) {
    let place = place_of(it);
    if place >= rules.boids {
        return;
    }
    let head = heads[place];
    let at = head.xyz;
    let before = vec3f(head.w, tails[place]);
    let heading = normalize(before);
    let sums = perceive(it.lane, at, heading);

    let back = backs[place];
    var other = wander(u32(back.w)) * rules.wander + wall_force(at) + pull(at);
    if OBSTACLES && rules.avoidance > 0.0 {
        other += dodge(at, before) * rules.avoidance;
    }
    let velocity = steer(before, heading, sums, other);
    var next = Motion(at + velocity * rules.dt, velocity);
    if OBSTACLES && (!is_within(next.at) || is_near_any(at, next.at)) {
        next = bounce(at, next);
        next = Motion(freed(next.at), levelled(next.velocity));
    } else if !is_within(next.at) {
        next = confined(next);
        next.velocity = levelled(next.velocity);
    }
    positions[place] = vec4f(next.at, back.w);
    velocities[place] = vec4f(next.velocity, 0.0);
    ups[place] = vec4f(poise(back.xyz, before, next.velocity), 0.0);
}

fn floats(row: u32) -> vec4f {
    return bitcast<vec4f>(scenery[row]);
}

// The force of all targets and predators.
fn pull(at: vec3f) -> vec3f {
    var force = ZERO;
    for (var row = rules.beacons.x; row < rules.beacons.y; row += 2u) {
        let beacon = floats(row);
        let range = floats(row + 1u).x;
        let offset = shortest(beacon.xyz - at);
        let square = squared(offset);
        if square < range * range && square > TINY {
            force += offset * ((inverseSqrt(square) - 1.0 / range) * beacon.w);
        }
    }
    return force;
}
