// Which obstacles lie near a boid's way, and how it steers round them from afar.

// A height field is tried at no more than so many points of a look ahead.
const GLANCES = 4u;

// A walk through the obstacles' tree, to those whose boxes touch that of a line.
struct Search {
    low: vec3f,
    high: vec3f,
    node: u32,
    // The row of the last one found.
    found: u32,
}

fn search_near(a: vec3f, b: vec3f) -> Search {
    return Search(min(a, b), max(a, b), rules.nodes.x, 0u);
}

fn find(search: ptr<function, Search>) -> bool {
    (*search).found = 0u;
    while (*search).found == 0u && (*search).node < rules.nodes.y {
        let low = scenery[(*search).node];
        let high = scenery[(*search).node + 1u];
        let touches = all((*search).low <= bitcast<vec3f>(high.xyz)) & all((*search).high >= bitcast<vec3f>(low.xyz));
        (*search).node += select(low.w, 2u, touches);
        (*search).found = select(0u, high.w, touches);
    }
    return (*search).found != 0u;
}

fn is_near_any(a: vec3f, b: vec3f) -> bool {
    var search = search_near(a, b);
    return find(&search);
}

// Sideways, and the harder the sooner it would come within the clearance. Within that, outward too.
fn dodge(at: vec3f, velocity: vec3f) -> vec3f {
    var force = ZERO;
    var search = search_near(at, at + velocity * rules.look_ahead);
    while find(&search) {
        let solid = solid_at(search.found);
        let course = velocity - solid.velocity;
        if !passes(solid, at, course * rules.look_ahead) {
            continue;
        }
        let here = probe(solid, at);
        if here.distance < rules.clearance {
            force += here.normal * min(1.0 - here.distance / max(rules.clearance, 1e-9), 1.0);
        }
        let margin = max(min(rules.clearance, here.distance / 2.0), skin(solid, at));
        let hit = sweep(solid, at, course * rules.look_ahead, margin, GLANCES);
        let way = unit_or(course * rules.freedom, 0.0, ZERO);
        if hit.share < MISSED && any(way != ZERO) {
            let aside = unit_or(across(hit.normal * rules.freedom, way), 1e-6, unit_or(cross(rules.sky, way), 0.0, X));
            force += aside * ((1.0 - hit.share) * (1.0 - hit.share));
        }
    }
    return force;
}

// Whether a line comes within the clearance of the ball round an obstacle.
fn passes(solid: Solid, at: vec3f, by: vec3f) -> bool {
    let offset = at - solid.position;
    let nearest = offset + by * saturate(-dot(offset, by) / (squared(by) + TINY));
    let reach = 1.001 * solid.radius + rules.clearance + 4.0 * skin(solid, ZERO);
    return squared(nearest) <= reach * reach;
}
