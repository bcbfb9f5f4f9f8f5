// Where a flock stays, and how steeply it may fly.

override WRAPS = false;

// Where a boid is and how it moves.
struct Motion {
    at: vec3f,
    velocity: vec3f,
}

// The shortest offset that is the same as this one, in a world that may wrap.
fn shortest(offset: vec3f) -> vec3f {
    if !WRAPS {
        return offset;
    }
    let period = rules.high - rules.low;
    return offset - round(offset * (1.0 / period)) * period;
}

// The nearest point of the box around the bounds.
fn clamped(at: vec3f) -> vec3f {
    return min(max(at, rules.low), rules.high);
}

fn is_within(at: vec3f) -> bool {
    if rules.pen == SPHERE {
        return squared(at - rules.centre) <= rules.pen_radius * rules.pen_radius;
    }
    return all(clamped(at) == at);
}

// Puts a boid that is outside back on the walls with its outward velocity reflected, or wraps it.
fn confined(it: Motion) -> Motion {
    if is_within(it.at) {
        return it;
    } else if rules.pen == SPHERE {
        let out = unit_or(it.at - rules.centre, 0.0, ZERO);
        let speed = max(dot(it.velocity, out), 0.0);
        return Motion(rules.centre + out * rules.pen_radius, it.velocity - out * (2.0 * speed));
    }
    let inside = clamped(it.at);
    if rules.pen == CUBOID {
        return Motion(inside, select(it.velocity, -it.velocity, it.velocity * (it.at - inside) > ZERO));
    }
    // Beyond the border it makes at least one lap, however the division rounds.
    let size = rules.high - rules.low;
    let laps = with_signs(max(abs(floor((it.at - rules.low) / size)), vec3f(1.0)), it.at - inside);
    return Motion(clamped(it.at - select(laps, ZERO, it.at == inside) * size), it.velocity);
}

// The push of the bounds, which grows from the margin to the wall.
fn wall_force(at: vec3f) -> vec3f {
    if rules.pen == SPHERE {
        let inward = rules.centre - at;
        let depth = length(inward) - (rules.pen_radius - rules.wall_margin);
        return unit_or(inward, 0.0, ZERO) * (max(depth, 0.0) * rules.wall);
    }
    return (min(max(at, rules.low + rules.wall_margin), rules.high - rules.wall_margin) - at) * rules.wall;
}

// A velocity, turned to within the pitch limit.
fn levelled(velocity: vec3f) -> vec3f {
    let speed = length(velocity);
    if abs(velocity.y) <= rules.steepest * speed {
        return velocity;
    }
    let level = unit_or(vec3f(velocity.x, 0.0, velocity.z), 0.0, select(X, Z, rules.freedom.z > 0.0));
    return (level * sqrt(1.0 - rules.steepest * rules.steepest) + Y * with_sign(rules.steepest, velocity.y)) * speed;
}
