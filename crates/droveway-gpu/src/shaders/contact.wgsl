// What holds when steering fails: a boid bounces off obstacles, and comes out of those that it is in.

// A height field is tried at no more than so many points of a move.
const FOOTSTEPS = 256u;
// After so many bounces, a boid gives up the rest of its step.
const BOUNCES = 8;
// A buried boid is pushed so many times, and then looks in 27 directions at each of so many distances.
const PUSHES = 4u;
const REACHES = 40u;

// What ends a straight move.
struct Impact {
    share: f32,
    normal: vec3f,
    // That of the surface.
    velocity: vec3f,
}

// Where a move in the last `seconds` of the step first meets an obstacle, which moves too.
fn first_impact(at: vec3f, to: vec3f, seconds: f32) -> Impact {
    var first = Impact(MISSED, ZERO, ZERO);
    var search = search_near(at, to);
    while find(&search) {
        let solid = solid_at(search.found);
        let start = at + solid.velocity * seconds;
        let hit = sweep(solid, start, to - start, skin(solid, to), FOOTSTEPS);
        if hit.share < first.share {
            first = Impact(hit.share, hit.normal, solid.velocity);
        }
    }
    return first;
}

// How far out a point must go, and which way, if it is inside an obstacle or all but inside. If not, by 0.
fn deepest(at: vec3f) -> Probe {
    var most = Probe(0.0, ZERO);
    var search = search_near(at, at);
    while find(&search) {
        let solid = solid_at(search.found);
        let it = probe(solid, at);
        let gap = skin(solid, at);
        let is_floor = it.distance > -gap && squared(it.normal * rules.freedom) < 1e-8 && dot(it.normal, rules.sky) > 0.0;
        if it.distance < gap / 2.0 && !is_floor && gap - it.distance > most.distance {
            most = Probe(gap - it.distance, it.normal);
        }
    }
    return most;
}

// Where a move from inside first leaves a world that wraps, with the jump that it then makes for a normal.
fn border(at: vec3f, to: vec3f) -> Hit {
    let wall = clamped(to);
    let leaves = to != wall;
    if !WRAPS || !any(leaves) {
        return MISS;
    }
    let shares = select(vec3f(MISSED), (wall - at) / select(vec3f(1.0), to - at, leaves), leaves);
    let share = -greatest(-shares);
    let axis = select(select(Z, Y, shares.y == share), X, shares.x == share);
    return Hit(share, axis * with_signs(rules.high - rules.low, wall - to));
}

// Follows a move from one impact to the next. Each leg is tried against all obstacles, so one that moves cannot
// carry the boid through another.
fn bounce(start: vec3f, wanted: Motion) -> Motion {
    var at = start;
    var end = wanted;
    var seconds = rules.dt;
    for (var bounces = 0; bounces < BOUNCES; bounces++) {
        if !WRAPS {
            end = confined(end);
        }
        var impact = first_impact(at, end.at, seconds);
        let edge = border(at, end.at);
        if WRAPS && edge.share < impact.share {
            let other_side = clamped(at + (end.at - at) * edge.share + edge.normal);
            if deepest(other_side).distance == 0.0 {
                at = other_side;
                end.at += edge.normal;
                seconds *= 1.0 - edge.share;
                continue;
            }
            impact = Impact(edge.share, normalize(edge.normal), ZERO);
        } else if impact.share == MISSED {
            return end;
        }
        at = clamped(at + (end.at - at) * impact.share);
        seconds *= 1.0 - impact.share;
        let away = unit_or(impact.normal * rules.freedom, 0.0, ZERO);
        if all(away == ZERO) {
            break;
        }
        let bounced = end.velocity - away * (2.0 * min(dot(end.velocity - impact.velocity, away), 0.0));
        end.velocity = unit_or(bounced, 0.0, normalize(end.velocity)) * length(end.velocity);
        // It is pushed as much as it needs to part from the surface.
        let course = end.velocity - impact.velocity;
        let lack = max(1e-3 * length(course) - dot(course, impact.normal), 0.0);
        end.at = at + (end.velocity + away * (lack / max(dot(away, impact.normal), 0.1))) * seconds;
    }
    return Motion(confined(Motion(at, end.velocity)).at, end.velocity);
}

fn kept_within(at: vec3f) -> vec3f {
    return select(confined(Motion(at, ZERO)).at, clamped(at), WRAPS);
}

// The nearest free point that a few pushes find. Those fail where an obstacle meets another or the bounds, and it
// then looks farther and farther all round. It crosses another obstacle only if it must.
fn freed(start: vec3f) -> vec3f {
    var at = start;
    var reach = 0.0;
    var first_free = start;
    var has_one = false;
    for (var tries = 0u; tries <= PUSHES + 27u * REACHES; tries++) {
        if tries > PUSHES {
            let turn = (tries - PUSHES - 1u) % 27u;
            reach *= select(1.0, 1.5, turn == 0u && tries > PUSHES + 1u);
            let way = vec3f(vec3u(turn % 3u, turn / 3u % 3u, turn / 9u)) - 1.0;
            if reach > 1.5 * rules.diameter {
                break;
            } else if all(way == ZERO) || any(way * rules.freedom != way) {
                continue;
            }
            at = kept_within(start + normalize(way) * reach);
        }
        let depth = deepest(at);
        if depth.distance > 0.0 {
            reach = select(reach, max(depth.distance, rules.scale / 64.0), tries == 0u);
            let way = depth.normal * rules.freedom;
            at = kept_within(at + way * (depth.distance / max(squared(way), 0.1)));
        } else if tries == 0u || !crosses(start, at) {
            return at;
        } else {
            first_free = select(at, first_free, has_one);
            has_one = true;
            tries = max(tries, PUSHES);
        }
    }
    return first_free;
}

// Whether a line runs into an obstacle that it does not start in.
fn crosses(at: vec3f, to: vec3f) -> bool {
    var search = search_near(at, to);
    while find(&search) {
        let solid = solid_at(search.found);
        if probe(solid, at).distance > 0.0 && sweep(solid, at, to - at, skin(solid, to) / 4.0, FOOTSTEPS).share < MISSED {
            return true;
        }
    }
    return false;
}
