// The last pass of the sort: each boid is copied to its place among the cells.

@group(0) @binding(1) var<uniform> table: Table;
@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read> ups: array<vec4f>;
@group(0) @binding(5) var<storage, read> ranks: array<vec2u>;
// The sorted boids' marks, and then the cells' starts.
@group(0) @binding(6) var<storage, read_write> index: array<u32>;
// A position and a velocity are six floats, with no gap that each neighbour would have to read.
@group(0) @binding(7) var<storage, read_write> heads: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> tails: array<vec2f>;
// The up vector and the number.
@group(0) @binding(9) var<storage, read_write> backs: array<vec4f>;

@compute @workgroup_size(GROUP)
fn main(it: Invocation) {
    let old = place_of(it);
    if old < rules.boids {
        let position = positions[old];
        let velocity = velocities[old];
        let up = ups[old];
        let rank = ranks[old];
        let place = index[4u * rules.first_start + rank.x] + rank.y;
        index[place] = mark_of(table, phase_of(table, position.xyz));
        heads[place] = vec4f(position.xyz, velocity.x);
        tails[place] = velocity.yz;
        backs[place] = vec4f(up.xyz, position.w);
    }
}
