// A height field as an obstacle: all that lies below it, within its edges.

fn height(number: u32) -> f32 {
    return bitcast<f32>(scenery[number >> 2u][number & 3u]);
}

// The distance is to the slope straight below, or to the nearest edge from beyond it. Only its sign is exact.
fn probe_terrain(solid: Solid, at: vec3f) -> Probe {
    let more = scenery[solid.more];
    let samples = more.xy;
    let spacing = bitcast<f32>(more.w);
    let cells = clamp(at.xz / spacing, vec2f(0.0), vec2f(samples - 1u));
    let cell = min(vec2u(cells), samples - 2u);
    let part = cells - vec2f(cell);
    let first = more.z + cell.y * samples.x + cell.x;
    let a = height(first);
    let b = height(first + 1u);
    let c = height(first + samples.x);
    let d = height(first + samples.x + 1u);
    let near = a + (b - a) * part.x;
    let far = c + (d - c) * part.x;
    let normal = normalize(vec3f((a - b) + ((c - d) - (a - b)) * part.y, spacing, near - far));
    var best = Probe((at.y - (near + (far - near) * part.y)) * normal.y, normal);
    // One that is under it comes up, rather than out through an edge.
    best = beyond(best, Probe(-at.x, -X));
    best = beyond(best, Probe(at.x - solid.size.x, X));
    best = beyond(best, Probe(-at.z, -Z));
    return beyond(best, Probe(at.z - solid.size.z, Z));
}

fn beyond(best: Probe, edge: Probe) -> Probe {
    if edge.distance > max(best.distance, 0.0) {
        return edge;
    }
    return best;
}

// Tries points half a cell apart, and halves the stretch in which one first comes too near.
fn sweep_terrain(solid: Solid, at: vec3f, by: vec3f, margin: f32, most_samples: u32) -> Hit {
    if min(at.y, at.y + by.y) > solid.size.y + margin {
        return MISS;
    }
    let samples = u32(min(2.0 * length(by) / floats(solid.more).w, f32(most_samples - 1u))) + 1u;
    var free = 0.0;
    var blocked = MISS;
    var last = samples;
    for (var tries = 1u; tries <= last; tries++) {
        let is_halving = blocked.share < MISSED;
        let share = select(f32(tries) / f32(samples), (free + blocked.share) / 2.0, is_halving);
        let it = probe_terrain(solid, at + by * share);
        // Ground that it only skims is not in its way.
        let parting = dot(it.normal, by);
        if it.distance < select(select(-margin, 0.0, parting > 0.0), margin, parting < 0.0) {
            last = select(tries + 4u, last, is_halving);
            blocked = Hit(share, it.normal);
        } else {
            free = share;
        }
    }
    return Hit(select(MISSED, free, blocked.share < MISSED), blocked.normal);
}
