//! What changes with every step, in the order in which it is drawn.

use droveway::{AgentState, Surface};
use droveway_scene::{Member, World, state_name};

use super::Set;
use super::cast::{Cast, colour_of, group_of, is_crowd};
use super::history::{History, point};
use crate::picture::marks::{Marks, Pixel, outline};
use crate::picture::{symbols, text, theme};
use crate::terminal::counted;

const NAME_SIZE: f32 = 13.0;

pub fn draw<S: Set>(set: &mut S, world: &World<S::Map>, history: &History, marks: &mut Marks) {
    let (cast, [width, radius]) = (Cast::new(world, history), set.weights());
    let slim = if is_crowd(world) { 0.6 } else { 1.0 };
    history.draw_trails(set, world, slim * width, marks);
    for (number, post) in world.posts() {
        if let Some(at) = set.place(point(post.as_ref())) {
            symbols::post(at, 0.8 * radius, colour_of(world, *number), marks);
        }
    }
    let mut paths = outline();
    for errand in &cast.errands {
        let draped = set.drape(world.map(), errand.body, &errand.corners);
        set.line(&draped, &mut paths);
    }
    marks.stroke(&mut paths, theme::PATH, slim * width);
    history.draw_clicks(set, marks);
    for at in cast.errands.iter().filter_map(|errand| set.place(errand.goal)) {
        symbols::goal(at, radius, marks);
    }
    set.figures(&cast.figures, marks);
    if !is_crowd(world) {
        let mut named: Vec<_> = world.members().zip(&cast.figures).collect();
        // A group keeps together, so all its names would cover each other's heads.
        named.dedup_by_key(|(member, _)| group_of(world, member.number));
        names(
            named.into_iter().filter_map(|(it, figure)| Some((it.name, set.above(figure)?))),
            marks,
        );
    }
}

/// Leaves out each name that would run into an earlier one.
fn names<'a>(names: impl Iterator<Item = (&'a str, Pixel)>, marks: &mut Marks) {
    let mut written: Vec<(Pixel, f32)> = Vec::new();
    for (name, [x, y]) in names {
        let half = text::width(name, NAME_SIZE) / 2.0 + 2.0;
        let clashes = |&([its_x, its_y], its_half): &(Pixel, f32)| {
            (x - its_x).abs() < half + its_half && (y - its_y).abs() < NAME_SIZE
        };
        if !written.iter().any(clashes) {
            marks.text(name, [x.round(), y], 0.5, NAME_SIZE, theme::INK);
            written.push(([x, y], half));
        }
    }
}

/// What a lone agent is doing, or how many are in each state.
pub fn summary<S: Surface>(world: &World<S>) -> String {
    let members: Vec<_> = world.members().collect();
    if let [Member { name, agent, .. }] = members[..] {
        let to_go = agent.remaining_distance().filter(|&left| left > 0.0);
        let to_go = to_go.map(|left| format!(", {left:.1} to go")).unwrap_or_default();
        return format!("{name}: {}{to_go}", state_name(agent.state()));
    }
    let mut summary = counted(members.len() as u64, "agent", "agents");
    for state in [AgentState::Moving, AgentState::Arrived, AgentState::Stuck] {
        let count = members.iter().filter(|it| it.agent.state() == state).count();
        if count > 0 {
            summary += &format!(", {count} {}", state_name(state));
        }
    }
    summary
}
