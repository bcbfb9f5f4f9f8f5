// The kernel: sums over a boid's neighbours.
//
// Four fifths of the boids in the cells around it are too far away. They are sifted out by their marks, at four
// to a load and three instructions each, into *windows* of one bit a boid. One loop then visits the set bits
// of all windows, so the lanes of a wave stay busy though their neighbours lie in different rows. The sieve
// lets through a few too many and never too few: the floats alone decide who is a neighbour.

// What a boid perceives. It is among its own neighbours here, since leaving it out would cost a test.
struct Sums {
    offset: vec3f,
    velocity: vec3f,
    count: f32,
    // The offsets, weighted by closeness.
    crowding: vec3f,
}

// How many windows a lane sifts before it visits them.
const WINDOWS = 9u;
// The loads of a window.
const LOADS = 8u;
// A byte of the difference of two marks is off by less than one for rounding, and one more for a borrow.
const MOST_APART = (GRAIN + 3) * (GRAIN + 3) + 1;

// Each window's first place, and its bits.
var<workgroup> windows: array<vec2u, WINDOWS * GROUP>;

fn start_of(key: u32) -> u32 {
    return index[rules.first_start + (key >> 2u)][key & 3u];
}

// Shifts in a bit that says whether two marks may be within a radius.
fn sifted(bits: u32, own: u32, other: u32) -> u32 {
    let apart = other - own;
    return (bits << 1u) | (bitcast<u32>(dot4I8Packed(apart, apart) - MOST_APART) >> 31u);
}

fn sifted_4(bits: u32, own: u32, others: vec4u) -> u32 {
    return sifted(sifted(sifted(sifted(bits, own, others.w), own, others.z), own, others.y), own, others.x);
}

fn sift(own: u32, row: u32) -> u32 {
    var bits = 0u;
    bits = sifted_4(bits, own, index[row + 7u]);
    bits = sifted_4(bits, own, index[row + 6u]);
    bits = sifted_4(bits, own, index[row + 5u]);
    bits = sifted_4(bits, own, index[row + 4u]);
    bits = sifted_4(bits, own, index[row + 3u]);
    bits = sifted_4(bits, own, index[row + 2u]);
    bits = sifted_4(bits, own, index[row + 1u]);
    return sifted_4(bits, own, index[row]);
}

fn perceive(lane: u32, at: vec3f, heading: vec3f) -> Sums {
    let phase = phase_of(table, at);
    let mark = mark_of(table, phase);
    // The cells around it, each once. They may run off the end of an axis and on from its start.
    let more = vec3u(SLICES, 1u, 1u);
    let spans = min(2u * more + 1u, table.cells);
    let own = cell_of(table, phase);
    let first = select(select(own, own + table.cells, own < more) - more, vec3u(0u), spans == table.cells);
    var along = vec2u(first.x, min(first.x + spans.x, table.cells.x));
    var rest = first.x + spans.x - along.y;
    var row = vec2u(0u);
    var run = vec2u(0u);

    var sums = Sums(ZERO, ZERO, 0.0, ZERO);
    var is_done = false;
    while !is_done {
        var end = lane;
        while end < WINDOWS * GROUP && !is_done {
            if run.x >= run.y {
                var cell = first.yz + row;
                cell = min(cell, cell - table.cells.yz);
                let key = key_of(table, vec3u(0u, cell));
                run = vec2u(start_of(key + along.x), start_of(key + along.y));
                row = select(vec2u(row.x + 1u, row.y), vec2u(0u, row.y + 1u), row.x + 1u == spans.y);
                if row.y == spans.z && rest > 0u {
                    along = vec2u(0u, rest);
                    rest = 0u;
                    row.y = 0u;
                }
            }
            let place = run.x & ~3u;
            let width = min(run.y - place, 4u * LOADS);
            let inside = select(0u, (0xffffffffu >> (32u - width)) & (0xffffffffu << (run.x & 3u)), run.x < run.y);
            let bits = sift(mark, place >> 2u) & inside;
            if bits != 0u {
                windows[end] = vec2u(place, bits);
                end += GROUP;
            }
            run.x = place + 4u * LOADS;
            is_done = run.x >= run.y && row.y == spans.z;
        }

        var window = vec2u(0u);
        var next = lane;
        while window.y != 0u || next < end {
            if window.y == 0u {
                window = windows[next];
                next += GROUP;
            }
            let bit = firstLeadingBit(window.y);
            window.y ^= 1u << bit;
            look(&sums, at, heading, window.x + bit);
        }
    }
    return sums;
}

// Adds the boid at a place to the sums, if it is a neighbour.
fn look(sums: ptr<function, Sums>, at: vec3f, heading: vec3f, place: u32) {
    let head = heads[place];
    let velocity = vec3f(head.w, tails[place]);
    let offset = shortest(head.xyz - at);
    let square = squared(offset);
    let ahead = dot(offset, heading);
    if square <= rules.radius * rules.radius && (PLAIN || ahead * abs(ahead) >= square * rules.cone) {
        (*sums).offset += offset;
        (*sums).velocity += velocity;
        if !PLAIN {
            // The small term keeps one at the very same point from giving 0 × ∞.
            let close = rules.separation_radius * rules.separation_radius;
            (*sums).count += 1.0;
            (*sums).crowding += offset * max(1.0 / (square + 1e-12 * close) - 1.0 / close, 0.0);
        }
    }
}
