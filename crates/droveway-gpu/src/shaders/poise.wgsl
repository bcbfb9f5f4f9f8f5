// Which way a boid's back points.

// The share of the way to its wanted bank that a boid rolls in a second.
const ROLL_RATE = 5.0;
// The tangent of the steepest bank: 60°.
const STEEPEST_BANK = 1.732;

// Carries an up vector along with the turn to a new velocity, by the least rotation. It then rolls toward the
// sky, and leans into the turn.
fn poise(last_up: vec3f, before: vec3f, velocity: vec3f) -> vec3f {
    let last_heading = normalize(before);
    let heading = normalize(velocity);
    let share = dot(last_up, heading) / max(dot(last_heading, heading) + 1.0, 1e-3);
    let up = last_up - (last_heading + heading) * share;
    let side = cross(up, heading);

    let lean = across(across(velocity - before, heading), rules.sky);
    let wanted = rules.sky + at_most(lean * (rules.banking / rules.dt), STEEPEST_BANK);
    let over = dot(wanted, up);
    let aside = dot(wanted, side);
    // On its back it rolls at full rate, even if it is so exactly.
    let roll = clamp(select(aside, with_sign(abs(aside) - over, aside), over < 0.0), -1.0, 1.0);
    return unit_or(across(up + side * (roll * min(ROLL_RATE * rules.dt, 0.5)), heading), 1e-4, beside(heading));
}
