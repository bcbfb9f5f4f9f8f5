// The table of cells. It repeats without end along each axis, so a boid that strays costs nothing.
//
// A position becomes *ticks*, and those a *phase*: its place within the table's period, as a fraction of 2³². Unless
// the world wraps, a tick is a power of two, so that nothing is rounded however far out a boid is.

struct Table {
    ticks_per_unit: vec3f,
    // How many cells it has in all.
    size: u32,
    phase_per_tick: vec3u,
    phase_at_zero: vec3u,
    cells: vec3u,
    // How often the marks repeat within the period.
    laps: vec3u,
}

// Along X, so many cells make one radius. Along Y and Z, one does.
const SLICES = 4u;
// A *mark* is a position in three bytes, each of which wraps. So many of their steps make at least one radius.
const GRAIN = 80;
const TWO_TO_32 = 4294967296.0;

fn phase_of(table: Table, at: vec3f) -> vec3u {
    let ticks = at * table.ticks_per_unit;
    let size = vec3u(fract(abs(ticks) * (1.0 / TWO_TO_32)) * TWO_TO_32);
    return select(size, vec3u(0u) - size, at < vec3f(0.0)) * table.phase_per_tick + table.phase_at_zero;
}

fn cell_of(table: Table, phase: vec3u) -> vec3u {
    let half = vec3u(16u);
    return ((phase >> half) * table.cells + (((phase & vec3u(0xffffu)) * table.cells) >> half)) >> half;
}

fn key_of(table: Table, cell: vec3u) -> u32 {
    return (cell.z * table.cells.y + cell.y) * table.cells.x + cell.x;
}

fn mark_of(table: Table, phase: vec3u) -> u32 {
    let bytes = (phase * table.laps) >> vec3u(24u);
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u);
}
