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
        angle = atan2(length(aside), ahead);
    }
    angle *= min(rules.turn_rate * rules.dt, 1.0);
    return unit_or(heading * cos(angle) + side * sin(angle), 0.0, heading) * rules.speed;
}

fn classic_force(wish: vec3f, heading: vec3f) -> vec3f {
    return at_most((wish - heading) * rules.speed, rules.force_limit);
}
