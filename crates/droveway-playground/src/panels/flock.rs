//! The settings of a flock, and what its picked boid perceives.

use droveway::internal::force_of;
use droveway::{FlockRule, FlockSettings};
use droveway_scene::{Edit, FixtureId, FlockEdit, theme};
use eframe::egui::{CollapsingHeader, RichText, Ui};
use eframe::egui_wgpu::RenderState;
use glam::Vec3;
use toml_edit::Value;

use super::widgets::{
    Knob, button, choice, coordinates, fact, heading, knob, remark, row, swatch, switch,
};
use crate::document::{Note, number};
use crate::events::Subject;
use crate::host::IS_DESKTOP;
use crate::look;
use crate::session::Session;
use crate::tools::Hand;

/// Its key, its field, and the only rule that it matters to.
type Setting = (&'static str, fn(&mut FlockSettings) -> &mut f32, Option<FlockRule>, Knob);

macro_rules! settings {
    ($($key:ident $(for $rule:ident)?: $label:literal, $unit:literal, $range:expr, $tip:literal;)*) => {
        &[$((stringify!($key), |it| &mut it.$key, settings!(@ $($rule)?), knob($label, $unit, $range, $tip))),*]
    };
    (@) => { None };
    (@ $rule:ident) => { Some(FlockRule::$rule) };
}

const WEIGHTS: &[Setting] = settings! {
    separation: "Separation", "", 0.0..=20.0, "The weight of keeping apart";
    alignment: "Alignment", "", 0.0..=8.0, "The weight of flying the same way as the neighbours";
    cohesion: "Cohesion", "", 0.0..=8.0, "The weight of flying toward them";
    wander: "Wander", "", 0.0..=8.0, "The weight of a random force that changes smoothly";
    radius: "Sees within", " m", 0.5..=8.0, "How far away a neighbour may be";
    view_angle: "View angle", "°", 0.0..=360.0, "The cone about its heading in which a boid sees";
    separation_radius for Birds: "Keeps apart by", " m", 0.2..=4.0, "How near a neighbour is when it starts to push";
};
const MOTION: &[Setting] = settings! {
    speed: "Speed", " m/s", 0.5..=15.0, "Birds tend toward it, and classic boids keep it";
    min_speed for Birds: "Least speed", " m/s", 0.5..=15.0, "A bird never flies more slowly";
    max_speed for Birds: "Greatest speed", " m/s", 0.5..=15.0, "A bird never flies faster";
    cruise for Birds: "Cruise", "", 0.0..=5.0, "The weight of tending toward the speed";
    force_limit: "Force limit", " m/s²", 0.0..=40.0, "Of a bird's whole acceleration, or of each classic force";
    turn_speed for Classic: "Turn speed", " /s", 0.0..=20.0, "The share of the angle to its target heading that a boid turns in a second";
    pitch_limit: "Pitch limit", "°", 0.0..=90.0, "The steepest climb or dive";
    banking: "Banking", "", 0.0..=4.0, "How far boids lean into turns";
    scale: "Scale", "×", 0.25..=4.0, "Multiplies every length, speed and force, but not the bounds";
};
const AVOIDING: &[Setting] = settings! {
    wall: "Wall", "", 0.0..=8.0, "The weight of turning away from the bounds";
    wall_margin: "Wall margin", " m", 0.0..=20.0, "How far from the bounds that starts";
    avoidance: "Avoidance", " m/s²", 0.0..=100.0, "The force with which a boid turns from an obstacle";
    look_ahead: "Looks ahead", " s", 0.0..=4.0, "How far ahead it looks for one";
    clearance: "Clearance", " m", 0.0..=5.0, "How far from one it means to pass";
};
const RULES: [(FlockRule, &str); 2] =
    [(FlockRule::Birds, "Birds"), (FlockRule::Classic, "Classic")];
/// What the buttons spawn and remove at least.
const HANDFUL: usize = 10;
/// No more than these get sliders.
const MOST_BEACONS: usize = 12;

pub fn flock(ui: &mut Ui, session: &mut Session, hand: &mut Hand, gpu: Option<&RenderState>) {
    let flocks = session.simulation().flocks();
    if flocks.is_empty() {
        return;
    }
    heading(ui, "Flock");
    let names: Vec<_> = flocks.iter().map(|it| it.name()).enumerate().collect();
    if names.len() > 1
        && choice(
            ui,
            "Name",
            "Which flock is set here, and gets what you add",
            &mut hand.flock,
            &names,
        )
    {
        hand.boid = None;
    }
    count(ui, session, hand.flock);
    let mut is_aloft = session.aloft.is_some();
    let tip = "Step the flocks in compute shaders, and draw them from the same buffers. They can then be neither picked nor rewound";
    if let Some(gpu) = gpu.filter(|_| IS_DESKTOP) {
        if switch(ui, "Fly on the GPU", tip, &mut is_aloft) {
            session.fly_on(is_aloft.then_some(gpu));
        }
        is_aloft.then(|| {
            remark(
                ui,
                format!("On {}. Runs there are not bit-identical.", gpu.adapter.get_info().name),
            )
        });
    }
    boid(ui, session, hand);
    beacons(ui, session, hand.flock);
    tune(ui, session, hand.flock);
}

fn subject(session: &Session, flock: usize) -> Subject {
    Subject::Flock(session.simulation().flocks()[flock].name().to_owned())
}

fn beacons(ui: &mut Ui, session: &mut Session, flock: usize) {
    let all: Vec<_> = session.flock(flock).beacons().map(|(id, it)| (id, it.clone())).collect();
    if all.is_empty() {
        return;
    }
    CollapsingHeader::new("Targets and predators").show_unindented(ui, |ui| {
        for (id, beacon) in all.into_iter().take(MOST_BEACONS) {
            let ([mut strength, mut range], kind) =
                (force_of(&beacon), if beacon.is_predator() { "Predator" } else { "Target" });
            remark(ui, format!("{kind} at {} m", coordinates(&beacon.position())));
            let is_changed = knob("Strength", " m/s²", 0.0..=60.0, "Its force at the point itself")
                .show(ui, &mut strength)
                | knob("Range", " m", 1.0..=100.0, "Where its force ends. Type inf for nowhere")
                    .show(ui, &mut range);
            if is_changed {
                let place = session.simulation().flocks()[flock].place_of(FixtureId::Beacon(id));
                let notes = place.into_iter().flat_map(|(list, index)| {
                    [("strength", strength), ("range", range)].map(|(key, it)| {
                        Note::Set(format!("flocks.{flock}.{list}.{index}.{key}"), number(it))
                    })
                });
                let edit = FlockEdit::Beacon(id, beacon.with_strength(strength).with_range(range));
                session.edit(Edit::Flock(flock, edit), notes.collect());
            }
        }
    });
}

fn count(ui: &mut Ui, session: &mut Session, flock: usize) {
    let now = session.simulation().flocks()[flock].boids().len();
    // The top of the slider is what should still play. Ten times that can be typed.
    let most = if session.aloft.is_some() { 1e6 } else { 1e5 };
    let mut typed = now as f32;
    knob(
        "Boids",
        "",
        1.0..=most,
        "New ones spawn where the first did, and the newest are removed first",
    )
    .show(ui, &mut typed);
    let (mut wanted, batch) =
        (typed.min((10.0 * most).max(now as f32)) as usize, (now / 10).max(HANDFUL));
    row(ui, "", "", |ui, _| {
        wanted += batch * usize::from(button(ui, "Spawn", "Add a tenth more"));
        wanted = wanted.saturating_sub(
            batch * usize::from(button(ui, "Remove", "Take away the newest tenth")),
        );
    });
    if wanted != now {
        let notes = vec![
            Note::Set(format!("flocks.{flock}.count"), (wanted as i64).into()),
            Note::Unset(format!("flocks.{flock}.watch")),
            Note::Release(subject(session, flock), vec!["add_boids", "remove_boids", "spawn"]),
        ];
        session.edit(Edit::Flock(flock, FlockEdit::Count(wanted)), notes);
    }
}

fn boid(ui: &mut Ui, session: &Session, hand: &Hand) {
    let flock = session.flock(hand.flock);
    let Some((boid, seen)) =
        hand.boid.and_then(|id| flock.boid(id).ok().zip(flock.perception(id).ok()))
    else {
        return;
    };
    heading(ui, "Picked boid");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let speed = Vec3::from(boid.velocity()).length();
        fact(
            ui,
            "Flight",
            "Its speed, and how far it leans",
            format!("{speed:.2} m/s, banked {:.0}°", boid.bank().abs()),
        );
        fact(
            ui,
            "Neighbours",
            "Those within its sphere, and outside its blind spot",
            seen.neighbours.len().to_string(),
        );
        let forces = [
            ("Apart", seen.separation, theme::SEPARATION),
            ("Along", seen.alignment, theme::ALIGNMENT),
            ("Together", seen.cohesion, theme::COHESION),
        ];
        for (label, force, colour) in forces {
            let words =
                RichText::new(format!("{:.2} m/s²", Vec3::from(force).length())).color(look::FAINT);
            row(ui, label, "A force, with its weight. The longest arrow is one radius", |ui, _| {
                (swatch(ui, colour), ui.label(words))
            });
        }
    });
}

fn tune(ui: &mut Ui, session: &mut Session, flock: usize) {
    let (mut before, mut now) =
        (session.flock(flock).settings().clone(), session.flock(flock).settings().clone());
    heading(ui, "Rules");
    choice(
        ui,
        "Rule",
        "How separation, alignment and cohesion are worked out. The weights stay",
        &mut now.rule,
        &RULES,
    );
    let mut show = |ui: &mut Ui, settings: &[Setting]| {
        for (_, field, rule, knob) in settings {
            rule.is_none_or(|it| it == now.rule).then(|| knob.show(ui, field(&mut now)));
        }
    };
    show(ui, WEIGHTS);
    heading(ui, "Motion");
    show(ui, MOTION);
    ui.add_space(4.0);
    CollapsingHeader::new("Bounds and obstacles").show_unindented(ui, |ui| show(ui, AVOIDING));
    if now == before {
        return;
    }
    // The speed must lie between its limits, so whichever was moved pushes the others along.
    if now.rule == FlockRule::Birds {
        now.speed = if now.min_speed != before.min_speed {
            now.speed.max(now.min_speed)
        } else {
            now.speed
        };
        now.speed = if now.max_speed != before.max_speed {
            now.speed.min(now.max_speed)
        } else {
            now.speed
        };
        (now.min_speed, now.max_speed) =
            (now.min_speed.min(now.speed), now.max_speed.max(now.speed));
    }
    let mut keys: Vec<(&str, Value)> = Vec::new();
    let is_speed = |key: &str| key.ends_with("speed");
    let has_new_speed = (now.speed, now.min_speed, now.max_speed)
        != (before.speed, before.min_speed, before.max_speed);
    for (key, field, ..) in [WEIGHTS, MOTION, AVOIDING].into_iter().flatten() {
        // An event may have changed the speeds that go with a new one.
        if *field(&mut now) != *field(&mut before) || has_new_speed && is_speed(key) {
            keys.push((key, number(*field(&mut now))));
        }
    }
    if now.rule != before.rule {
        keys.push(("rule", if now.rule == FlockRule::Birds { "birds" } else { "classic" }.into()));
    }
    let later = Note::Release(subject(session, flock), keys.iter().map(|it| it.0).collect());
    let notes = keys
        .into_iter()
        .map(|(key, value)| Note::Set(format!("flocks.{flock}.{key}"), value))
        .chain([later])
        .collect();
    session.edit(Edit::Flock(flock, FlockEdit::Settings(now)), notes);
}
