//! How fast an agent may go, and how far it gets, within its acceleration and turn speed.

use super::route::Route;
use super::{AgentSettings, Movement};
use crate::geometry::{Coordinates, Flat, Vec2, convex, least, most};

/// How far it may swing wide at a corner, in radii.
const SWING: f32 = 0.4;
/// The share of that which a turn at a steady speed may take, for one who moves only forward. The rest
/// is for gaining speed as the turn ends.
const STEADY_TURN: f32 = 0.75;
/// The share of its acceleration that first goes to stopping a sideways drift.
pub(super) const SIDE_SHARE: f32 = 0.85;

/// The straight way to the corner ahead.
pub(super) struct Leg {
    /// A unit vector, or zero at the corner itself.
    pub(super) way: Vec2,
    pub(super) distance: f64,
    /// How far it is to where the agent arrives, along the route.
    pub(super) to_stop: f64,
    /// It goes no faster than would let it brake to rest within this.
    pub(super) room: f64,
}

impl Leg {
    #[inline]
    pub(super) fn new<P: Coordinates>(
        settings: &AgentSettings,
        at: Flat,
        route: &Route<P>,
        corner_speed: f32,
        short: f32,
    ) -> Self {
        let distance = convex::distance(at, route.ahead);
        let scale = if distance > 0.0 { 1.0 / distance } else { 0.0 };
        let way = Vec2::narrowed([0, 1].map(|axis| (route.ahead[axis] - at[axis]) * scale));
        let to_stop = most(route.remaining(distance) - f64::from(short), 0.0);
        let mut room = if settings.auto_braking { to_stop } else { f64::INFINITY };
        if corner_speed < settings.speed {
            room = least(
                room,
                distance + f64::from(corner_speed * corner_speed / (2.0 * settings.acceleration)),
            );
        }
        Self { way, distance, to_stop, room }
    }
}

#[inline]
pub(super) fn allowed_speed(settings: &AgentSettings, leg: &Leg, dt: f32) -> f32 {
    let room = leg.room as f32;
    let braking = if room > 0.0 { (2.0 * settings.acceleration * room).sqrt() } else { 0.0 };
    let landing = if settings.auto_braking { leg.to_stop as f32 / dt } else { f32::INFINITY };
    least(least(settings.speed, braking), landing)
}

/// The fastest that the corner ahead may be passed, so as to swing wide of neither it nor those soon
/// after. Several small turns close together count as one large one.
pub(super) fn corner_speed<P: Coordinates>(
    settings: &AgentSettings,
    radius: f32,
    at: Flat,
    route: &Route<P>,
) -> f32 {
    const TOGETHER: usize = 6;
    let (rate, mut best) = (settings.acceleration, settings.speed * settings.speed);
    if rate.is_infinite() {
        return settings.speed;
    }
    let (mut incoming, mut ahead) = (Vec2::between(at, route.ahead).try_normalize(), 0.0);
    for index in route.next..route.last() {
        if 2.0 * rate * ahead >= best {
            break;
        }
        if !settings.auto_links && route.link_at(index).is_some() {
            return (2.0 * rate * ahead).sqrt();
        }
        let (corner, mut walked) = (route.corners[index].plane(), 0.0);
        for [a, b] in route.corners[index..].array_windows().take(TOGETHER) {
            let leg = b.plane() - a.plane();
            if let Some((before, after)) = incoming.zip(leg.try_normalize()) {
                let swing = SWING * radius + after.cross(corner - a.plane()).abs();
                best = least(
                    best,
                    squared_turning_speed(settings, before, after, swing) + 2.0 * rate * ahead,
                );
                // Its drift must be gone by the goal.
                if *b == route.corners[route.last()] {
                    let aside =
                        if before.dot(after) < 0.0 { 1.0 } else { before.cross(after).abs() };
                    let room = walked + leg.length();
                    best = least(best, 0.7 * rate * room / aside + 2.0 * rate * ahead);
                }
            }
            walked += leg.length();
            if 2.0 * rate * walked >= best {
                break;
            }
        }
        let leg = route.corners[index + 1].plane() - corner;
        (incoming, ahead) = (leg.try_normalize().or(incoming), ahead + leg.length());
    }
    if best < settings.speed * settings.speed { best.sqrt() } else { settings.speed }
}

fn squared_turning_speed(settings: &AgentSettings, before: Vec2, after: Vec2, swing: f32) -> f32 {
    let (cos, sin) = (before.dot(after), before.cross(after));
    let sideways = if cos < 0.0 { 1.0 - cos } else { sin * sin };
    let by_grip = 2.0 * SIDE_SHARE * settings.acceleration * swing / sideways;
    if settings.movement == Movement::Free {
        return by_grip;
    }
    let by_turning = turning_limit(settings, cos, STEADY_TURN * swing);
    least(by_grip, by_turning * by_turning)
}

/// The speed at which a turn through an angle with this cosine takes it `swing` aside.
fn turning_limit(settings: &AgentSettings, cos: f32, swing: f32) -> f32 {
    if cos < 1.0 { settings.turn_speed.to_radians() * swing / (1.0 - cos) } else { f32::INFINITY }
}

/// The fastest that one who moves only forward may go while it has yet to turn toward a point. Any
/// faster, and it would swing wide, or circle the point for ever.
#[inline]
pub(super) fn forward_limit(
    settings: &AgentSettings,
    radius: f32,
    facing: Vec2,
    way: Vec2,
    distance: f32,
) -> f32 {
    const MARGIN: f32 = 0.7;
    let (cos, sin) = (facing.dot(way), facing.cross(way).abs());
    let aside = if cos < 0.0 { 1.0 } else { sin };
    let circle = MARGIN * settings.turn_speed.to_radians() * distance / (2.0 * aside);
    least(
        if circle.is_nan() { f32::INFINITY } else { circle },
        turning_limit(settings, cos, STEADY_TURN * SWING * radius),
    )
}

/// The speed to which it may then rise. If it sped up all that the turn still allows, the swings
/// would add up.
#[inline]
pub(super) fn forward_gain(settings: &AgentSettings, radius: f32, facing: Vec2, way: Vec2) -> f32 {
    turning_limit(settings, facing.dot(way), 0.1 * SWING * radius)
}

/// How far one gets along a line in `dt`, and its speed then, which may start below 0.
///
/// It changes speed toward a peak, holds that, and brakes to rest at the end of its `room`. The three
/// phases are solved exactly, so the motion does not depend on the length of a step.
#[inline]
pub(super) fn stride(top: f64, rate: f64, speed: f64, room: f64, dt: f64) -> (f64, f64) {
    if rate.is_infinite() {
        return (top * dt, top);
    }
    let braking = speed * speed / (2.0 * rate);
    if speed > 0.0 && braking >= room {
        let time = least(dt, speed / rate);
        return ((speed - rate * time / 2.0) * time, most(speed - rate * time, 0.0));
    }
    let squared = rate * (room + braking);
    let peak = if squared < top * top { squared.sqrt() } else { top };
    let change_time = (peak - speed).abs() / rate;
    if dt <= change_time {
        let reached = speed + (rate * dt).copysign(peak - speed);
        return ((speed + reached) / 2.0 * dt, reached);
    }
    let changed = (speed + peak) / 2.0 * change_time;
    let cruised = changed + peak * (dt - change_time);
    let brakes_at = room - peak * peak / (2.0 * rate);
    if cruised <= brakes_at || peak == 0.0 {
        return (cruised, peak);
    }
    let reached = most(peak - rate * (cruised - brakes_at) / peak, 0.0);
    (room - reached * reached / (2.0 * rate), reached)
}
