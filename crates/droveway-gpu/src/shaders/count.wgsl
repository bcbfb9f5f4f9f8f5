// The first pass of a counting sort: how many boids each cell has, and each boid's rank in its own.

@group(0) @binding(1) var<uniform> table: Table;
@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> ranks: array<vec2u>;

@compute @workgroup_size(GROUP)
fn main(it: Invocation) {
    let place = place_of(it);
    if place < rules.boids {
        let key = key_of(table, cell_of(table, phase_of(table, positions[place].xyz)));
        // The key is kept, since a driver may round another way in the next shader, and that would lose a boid.
        ranks[place] = vec2u(key, atomicAdd(&counts[key], 1u));
    }
}
