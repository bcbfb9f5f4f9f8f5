//! What every stage knows of the step, laid out as `rules.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use droveway::internal::remote::{Kind, Moment, Tuning};

use crate::memory::{self, Memory};

/// It stands for infinity, which a shader need not know. Its square is finite too.
const ENDLESS: f32 = 1e18;

pub(crate) fn finite(value: f32) -> f32 {
    value.clamp(-ENDLESS, ENDLESS)
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rules {
    centre: [f32; 3],
    pen_radius: f32,
    low: [f32; 3],
    pen: u32,
    high: [f32; 3],
    diameter: f32,
    freedom: [f32; 3],
    plane_offset: f32,
    sky: [f32; 3],
    scale: f32,
    radius: f32,
    cone: f32,
    separation: f32,
    separation_radius: f32,
    alignment: f32,
    cohesion: f32,
    wander: f32,
    cruise: f32,
    speed: f32,
    speeds: [f32; 2],
    force_limit: f32,
    turn_speed: f32,
    steepest: f32,
    banking: f32,
    classic: u32,
    wall: f32,
    wall_margin: f32,
    avoidance: f32,
    look_ahead: f32,
    clearance: f32,
    dt: f32,
    wander_keys: [u32; 2],
    wander_between: f32,
    boids: u32,
    most_cells: u32,
    first_start: u32,
    nodes: [u32; 2],
    beacons: [u32; 2],
    columns: u32,
    padding: [u32; 3],
}

impl Rules {
    /// All that holds between steps too.
    pub(crate) fn new(tuning: &Tuning, &Memory { boids, columns, .. }: &Memory) -> Self {
        let pen = &tuning.pen;
        Self {
            centre: pen.centre.array(),
            pen_radius: pen.radius,
            low: pen.low.array(),
            pen: match pen.kind {
                Kind::Cuboid => 0,
                Kind::Sphere => 1,
                Kind::Wrapping => 2,
            },
            high: pen.high.array(),
            diameter: finite(pen.diameter()),
            freedom: tuning.freedom.array(),
            plane_offset: tuning.slice.map_or(0.0, |(_, offset)| offset),
            sky: tuning.sky.array(),
            scale: tuning.scale,
            radius: tuning.radius,
            // No cosine is below the one, and no sine above the other.
            cone: tuning.cone.unwrap_or(-2.0),
            steepest: tuning.steepest.unwrap_or(2.0),
            separation: tuning.separation,
            separation_radius: tuning.separation_radius,
            alignment: tuning.alignment,
            cohesion: tuning.cohesion,
            wander: tuning.wander,
            cruise: tuning.cruise,
            speed: tuning.speed,
            speeds: tuning.speeds,
            force_limit: tuning.force_limit,
            turn_speed: tuning.turn_speed,
            banking: tuning.banking,
            classic: tuning.classic.into(),
            wall: tuning.wall,
            wall_margin: tuning.wall_margin,
            avoidance: tuning.avoidance,
            look_ahead: tuning.look_ahead,
            clearance: tuning.clearance,
            boids,
            columns,
            most_cells: memory::most_cells(boids),
            first_start: memory::first_start(boids),
            ..Self::default()
        }
    }

    /// For one step, with these rows of the scenery.
    pub(crate) fn at(self, moment: &Moment, [nodes, beacons]: [[u32; 2]; 2]) -> Self {
        let &Moment { dt, keys: wander_keys, between: wander_between, .. } = moment;
        Self { dt, wander_keys, wander_between, nodes, beacons, ..self }
    }
}
