const ZERO = vec3f(0.0);
const X = vec3f(1.0, 0.0, 0.0);
const Y = vec3f(0.0, 1.0, 0.0);
const Z = vec3f(0.0, 0.0, 1.0);
// The least square whose root gives a direction.
const TINY = 1e-30;

fn squared(vector: vec3f) -> f32 {
    return dot(vector, vector);
}

// Less its part along a unit vector.
fn across(vector: vec3f, way: vec3f) -> vec3f {
    return vector - way * dot(vector, way);
}

// The unit vector, or `fallback` for one whose square is not above `least`.
fn unit_or(vector: vec3f, least: f32, fallback: vec3f) -> vec3f {
    let square = squared(vector);
    return select(fallback, vector * inverseSqrt(max(square, TINY)), square > least + TINY);
}

fn at_most(vector: vec3f, limit: f32) -> vec3f {
    let square = squared(vector);
    return vector * select(1.0, limit * inverseSqrt(max(square, TINY)), square > limit * limit);
}

fn with_sign(size: f32, sign: f32) -> f32 {
    return select(abs(size), -abs(size), sign < 0.0);
}

fn with_signs(sizes: vec3f, signs: vec3f) -> vec3f {
    return select(abs(sizes), -abs(sizes), signs < ZERO);
}

fn greatest(vector: vec3f) -> f32 {
    return max(max(vector.x, vector.y), vector.z);
}

// A unit vector at a right angle to the unit vector `way`, and to the sky unless those are in line.
fn beside(way: vec3f) -> vec3f {
    return unit_or(cross(rules.sky, way), 1e-12, X);
}
