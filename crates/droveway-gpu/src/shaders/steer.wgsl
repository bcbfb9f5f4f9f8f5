// The rules: from what a boid perceives, and the other forces on it, to its next velocity.

// A classic boid aims for the velocity that walls, obstacles and beacons would give it in this many seconds.
const RESPONSE = 0.25;
const PI = 3.14159265;

fn steer(velocity: vec3f, heading: vec3f, sums: Sums, other: vec3f) -> vec3f {
    if PLAIN || rules.classic != 0u {
        return levelled(steer_classic(velocity, heading, sums, other * rules.freedom));
    }
    return levelled(steer_bird(velocity, heading, sums, other * rules.freedom));
}

fn steer_bird(velocity: vec3f, heading: vec3f, sums: Sums, other: vec3f) -> vec3f {
    let share = 1.0 / max(sums.count - 1.0, 1.0);
    let along = select(ZERO, (sums.velocity - velocity) * share - velocity, sums.count > 1.0);
    let flocking = along * rules.alignment + sums.offset * (share * rules.cohesion) - sums.crowding * rules.separation;
    let cruise = heading * ((rules.speed - length(velocity)) * rules.cruise);
    let wanted = velocity + at_most(flocking + cruise + other, rules.force_limit) * rules.dt;
    return unit_or(wanted, 0.0, heading) * clamp(length(wanted), rules.min_speed, rules.max_speed);
}

fn steer_classic(velocity: vec3f, heading: vec3f, sums: Sums, other: vec3f) -> vec3f {
    // A wish of zero is taken as the heading, and so gives no force. Taking the boid's own velocity out of
    // the sum may leave a little where the others cancel.
    let little = 1e-12 * rules.speed * rules.speed;
    let flocking = classic_force(unit_or(-sums.offset, 0.0, heading), heading) * rules.separation
        + classic_force(unit_or(sums.velocity - velocity, little, heading), heading) * rules.alignment
        + classic_force(unit_or(sums.offset, 0.0, heading), heading) * rules.cohesion;
    let wanted = unit_or(heading * rules.speed + flocking + other * RESPONSE, little, heading);

    // In line with its target, which may be exactly opposite, it has no side to turn to but a fixed one.
    let ahead = dot(wanted, heading);
    let aside = across(wanted, heading);
    var side = beside(heading);
    var angle = select(0.0, PI, ahead < 0.0);
    if squared(aside) > 1e-12 {
        side = normalize(aside);
        angle = angle_of(length(aside), ahead);
    }
    let turn = sin_cos(angle * min(rules.turn_speed * rules.dt, 1.0));
    return unit_or(heading * turn.y + side * turn.x, 0.0, heading) * rules.speed;
}

fn classic_force(wish: vec3f, heading: vec3f) -> vec3f {
    return at_most((wish - heading) * rules.speed, rules.force_limit);
}

// These two are the CPU's series, from `wide.rs`. A GPU's own functions may be wrong in the fourth digit.
fn angle_of(sine: f32, cosine: f32) -> f32 {
    let ratio = min(sine, abs(cosine)) / max(sine, abs(cosine));
    let x = ratio * ratio;
    let high = (((0.0028662257 * x - 0.016165737) * x + 0.042909614) * x - 0.07528964) * x + 0.10656264;
    let least = ratio * ((((high * x - 0.142089) * x + 0.19993551) * x - 0.33333145) * x + 1.0);
    let acute = select(least, PI / 2.0 - least, sine > abs(cosine));
    return select(acute, PI - acute, cosine < 0.0);
}

fn sin_cos(angle: f32) -> vec2f {
    let x = angle * angle / 4.0;
    let high = (x / vec2f(-39916800.0, -3628800.0) + 1.0 / vec2f(362880.0, 40320.0)) * x - 1.0 / vec2f(5040.0, 720.0);
    let half = (((high * x + 1.0 / vec2f(120.0, 24.0)) * x - 1.0 / vec2f(6.0, 2.0)) * x + 1.0) * vec2f(angle / 2.0, 1.0);
    return vec2f(2.0 * half.x * half.y, 1.0 - 2.0 * half.x * half.x);
}
