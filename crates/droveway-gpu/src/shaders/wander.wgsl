// A random force for each boid, which moves in a straight line to a new value each second. It is the CPU's.

fn wander(number: u32) -> vec3f {
    let spread = number * 0x9e3779b1u;
    let last = draw(spread + rules.wander_keys.x);
    return last + (draw(spread + rules.wander_keys.y) - last) * rules.wander_between;
}

// Three numbers from −1 to 1, by the finaliser of MurmurHash3 (Appleby, 2011).
fn draw(key: u32) -> vec3f {
    var bits = (key ^ (key >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    bits ^= bits >> 16u;
    return vec3f(vec3u(bits & 1023u, (bits >> 10u) & 1023u, bits >> 22u)) * (2.0 / 1023.0) - 1.0;
}
