// One obstacle: how far a point is from it, and where a move meets it.

const BOX = 0u;
const CAPSULE = 1u;
const PLANE = 2u;
const TERRAIN = 3u;

struct Solid {
    position: vec3f,
    form: u32,
    axes: mat3x3f,
    // A box's half extents; a capsule's radius and half length; a terrain's far corner.
    size: vec3f,
    velocity: vec3f,
    // That of a ball round it.
    radius: f32,
    // Where a terrain says more of itself.
    more: u32,
}

// How far a point is from a surface, negative inside, and the unit vector in which that grows.
struct Probe {
    distance: f32,
    normal: vec3f,
}

// Where a move meets a surface, as a share of it.
struct Hit {
    share: f32,
    normal: vec3f,
}

const MISSED = 2.0;
const MISS = Hit(MISSED, ZERO);

fn solid_at(row: u32) -> Solid {
    let x = floats(row + 1u);
    let y = floats(row + 2u);
    let z = floats(row + 3u);
    let motion = floats(row + 4u);
    let axes = mat3x3f(x.xyz, y.xyz, z.xyz);
    return Solid(floats(row).xyz, scenery[row].w, axes, vec3f(x.w, y.w, z.w), motion.xyz, motion.w, row + 5u);
}

// How far boids are kept from it at a point. It is more than rounding can undo.
fn skin(solid: Solid, at: vec3f) -> f32 {
    return 1e-3 * rules.scale + 1e-6 * greatest(max(abs(at), abs(solid.position)));
}

fn probe(solid: Solid, point: vec3f) -> Probe {
    let at = (point - solid.position) * solid.axes;
    var it: Probe;
    if solid.form == TERRAIN {
        it = probe_terrain(solid, at);
    } else {
        it = probe_convex(solid, at);
    }
    return Probe(it.distance, solid.axes * it.normal);
}

fn probe_convex(solid: Solid, at: vec3f) -> Probe {
    if solid.form == PLANE {
        return Probe(at.y, Y);
    } else if solid.form == CAPSULE {
        let offset = at - Y * clamp(at.y, -solid.size.y, solid.size.y);
        return Probe(length(offset) - solid.size.x, unit_or(offset, 0.0, X));
    }
    let out = abs(at) - solid.size;
    let distance = greatest(out);
    if distance > 1e-12 {
        let offset = with_signs(max(out, ZERO), at);
        return Probe(length(offset), unit_or(offset, 0.0, X));
    }
    return Probe(distance, with_signs(select(select(Z, Y, out.y == distance), X, out.x == distance), at));
}

// Where a move first comes within `margin` of it. A terrain is tried at no more than so many `samples`.
fn sweep(solid: Solid, start: vec3f, course: vec3f, margin: f32, samples: u32) -> Hit {
    let at = (start - solid.position) * solid.axes;
    let by = course * solid.axes;
    var hit: Hit;
    if solid.form == TERRAIN {
        hit = sweep_terrain(solid, at, by, margin, samples);
    } else {
        hit = sweep_convex(solid, at, by, margin);
    }
    return Hit(hit.share, solid.axes * hit.normal);
}

// Newton's method. The distance to a convex solid is convex along a line, so no step passes the surface.
fn sweep_convex(solid: Solid, at: vec3f, by: vec3f, margin: f32) -> Hit {
    var hit = Hit(0.0, ZERO);
    for (var steps = 0; steps < 12; steps++) {
        let it = probe_convex(solid, at + by * hit.share);
        let gap = it.distance - margin;
        let closing = -dot(it.normal, by);
        if closing <= 0.0 || gap > closing * (1.0 - hit.share) {
            return MISS;
        } else if gap <= margin / 4.0 {
            return Hit(hit.share, it.normal);
        }
        hit = Hit(hit.share + gap / closing, it.normal);
    }
    return hit;
}
