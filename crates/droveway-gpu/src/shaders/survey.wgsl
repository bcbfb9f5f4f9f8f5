// Lays the table out over the flock, as a sample of its boids shows it. Nothing but speed depends on the sample.

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> result: Table;

// Cells are wider than they need be by this factor, so that no rounding loses a neighbour.
const SLACK = 1.002;
// With more, a cell would have too few ticks.
const MOST_RADII = 4096.0;

// The two least coordinates of the sample, and the two greatest.
struct Ends {
    lows: array<vec3f, 2>,
    highs: array<vec3f, 2>,
}

var<workgroup> ends: array<Ends, GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
    // Boids lie in the order of their cells. Steps of the golden ratio fall in with no row's length.
    let share = fract(vec2f(f32(lane), f32(lane + GROUP)) * 0.618034);
    let places = min(vec2u(share * f32(rules.boids)), vec2u(rules.boids - 1u));
    let a = positions[places.x].xyz;
    let b = positions[places.y].xyz;
    var own = Ends(array(min(a, b), max(a, b)), array(max(a, b), min(a, b)));
    for (var half = GROUP / 2u; half > 0u; half /= 2u) {
        if lane >= half && lane < 2u * half {
            ends[lane] = own;
        }
        workgroupBarrier();
        if lane < half {
            own = outermost(own, ends[lane + half]);
        }
    }
    if lane == 0u {
        // Without the very outermost, so that a stray does not widen it.
        result = lay_out(own.lows[1], own.highs[1]);
    }
}

fn outermost(a: Ends, b: Ends) -> Ends {
    return Ends(
        array(min(a.lows[0], b.lows[0]), min(max(a.lows[0], b.lows[0]), min(a.lows[1], b.lows[1]))),
        array(max(a.highs[0], b.highs[0]), max(min(a.highs[0], b.highs[0]), max(a.highs[1], b.highs[1]))),
    );
}

fn lay_out(least: vec3f, most: vec3f) -> Table {
    let slices = vec3f(f32(SLICES), 1.0, 1.0);
    var table: Table;
    var reach = vec3f(rules.radius * SLACK);
    let size = rules.high - rules.low;
    reach += select(ZERO, 1e-6 * max(abs(rules.low), abs(rules.high)), rules.pen == WRAPPING);
    // A rim of empty cells keeps the rows of the outermost boids in one piece. The borders of cells stay where
    // they are as the flock moves, so the last step's order is nearly right.
    let margin = (most - least) * 0.1;
    let first = floor(max(least - margin, rules.low) / reach) - 1.0;
    let last = floor(min(most + margin, rules.high) / reach) + 1.0;
    var period: vec3f;
    if rules.pen == WRAPPING {
        // The table repeats a whole number of times across the world: once, if there is room for that.
        let whole = max(floor(size / reach * slices) * rules.freedom, vec3f(1.0));
        var cells = vec3f(fitted(whole, slices));
        if any(cells != whole) {
            cells = vec3f(fitted(min((last - first + 1.0) * slices, whole), slices));
        }
        let repeats = (vec3u(whole) + vec3u(cells) - 1u) / vec3u(cells);
        table.cells = vec3u(whole) / repeats;
        table.ticks_per_unit = 16777216.0 / size;
        table.phase_per_tick = 256u * repeats;
        period = size / vec3f(repeats);
    } else {
        table.cells = fitted((last - first + 1.0) * slices, slices);
        table.ticks_per_unit = bitcast<vec3f>(bitcast<vec3u>(8192.0 / reach) & vec3u(0x7f800000u));
        let ticks = vec3f(table.cells) / slices * reach * table.ticks_per_unit;
        table.phase_per_tick = vec3u(TWO_TO_32 / ticks);
        table.phase_at_zero = vec3u(0u) - phase_of(table, first * reach);
        period = TWO_TO_32 / (vec3f(table.phase_per_tick) * table.ticks_per_unit);
    }
    table.laps = vec3u(min(period / reach * (f32(GRAIN) / 256.0), vec3f(65536.0)) * rules.freedom);
    table.size = table.cells.x * table.cells.y * table.cells.z;
    return table;
}

// As many of the wanted cells as there is room for.
fn fitted(wanted: vec3f, slices: vec3f) -> vec3u {
    var cells = max(min(wanted * rules.freedom, MOST_RADII * slices), vec3f(1.0));
    while cells.x * cells.y * cells.z > 0.999 * f32(rules.most_cells) {
        let longest = cells == vec3f(greatest(cells));
        cells -= select(ZERO, ceil(cells / 8.0), longest);
    }
    return vec3u(cells);
}
