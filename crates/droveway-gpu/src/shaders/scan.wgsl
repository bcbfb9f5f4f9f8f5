// From the cells' counts to the places at which they start: first the total of each block of cells, and then
// the running sums. No workgroup waits for another, which not every GPU allows.

@group(0) @binding(1) var<uniform> table: Table;
@group(0) @binding(2) var<storage, read_write> counts: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> totals: array<u32>;
@group(0) @binding(4) var<storage, read_write> index: array<vec4u>;

// Each lane takes so many rows of four cells.
const ROWS = 8u;
const BLOCK = 4u * ROWS * GROUP;

var<workgroup> sums: array<vec2u, 2u * GROUP>;

fn sum(row: vec4u) -> u32 {
    return row.x + row.y + row.z + row.w;
}

// The sum of the lanes' first numbers up to its own, and that of all their second ones (Hillis and Steele, 1986).
fn running(lane: u32, own: vec2u) -> vec2u {
    var total = own;
    var side = 0u;
    for (var gap = 1u; gap < GROUP; gap *= 2u) {
        sums[side + lane] = total;
        workgroupBarrier();
        let earlier = sums[side + (lane - gap) % GROUP];
        total += vec2u(select(0u, earlier.x, lane >= gap), earlier.y);
        side = GROUP - side;
    }
    return total;
}

@compute @workgroup_size(GROUP)
fn total(it: Invocation) {
    let block = group_of(it);
    if block * BLOCK > table.size {
        return;
    }
    var own = 0u;
    for (var row = 0u; row < ROWS; row++) {
        own += sum(counts[(block * ROWS + row) * GROUP + it.lane]);
    }
    let whole = running(it.lane, vec2u(0u, own)).y;
    if it.lane == 0u {
        totals[block] = whole;
    }
}

// It leaves the counts at 0 for the next step.
@compute @workgroup_size(GROUP)
fn main(it: Invocation) {
    let block = group_of(it);
    if block * BLOCK > table.size {
        return;
    }
    let first = (block * GROUP + it.lane) * ROWS;
    var own = vec2u(0u);
    for (var row = 0u; row < ROWS; row++) {
        own.x += sum(counts[first + row]);
    }
    for (var earlier = it.lane; earlier < block; earlier += GROUP) {
        own.y += totals[earlier];
    }
    let before = running(it.lane, own);
    var start = before.y + before.x - own.x;
    for (var row = 0u; row < ROWS; row++) {
        let each = counts[first + row];
        index[rules.first_start + first + row] = start + vec4u(0u, each.x, each.x + each.y, sum(each) - each.w);
        counts[first + row] = vec4u(0u);
        start += sum(each);
    }
}
