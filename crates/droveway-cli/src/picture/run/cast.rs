//! Who is in the picture of a run, and in which colour.

use droveway::draw::{Drawing, Tag};
use droveway::{Surface, Unreachable};
use droveway_scene::World;
use glam::Vec3;

use super::Point;
use super::history::History;
use crate::picture::figure::{Figure, Gait};
use crate::picture::legend::{Entry, Sample};
use crate::picture::theme::{self, Colour, GROUPS};

/// Up to this many agents are named, and all have their paths drawn. Of more, only one in each of so
/// many groups has its path.
pub const FEW: usize = 8;

/// Where an agent is going.
pub struct Errand {
    pub body: usize,
    pub corners: Vec<Point>,
    pub goal: Point,
}

pub struct Cast {
    /// The world's members in their order, and then its moving obstacles.
    pub figures: Vec<Figure>,
    pub errands: Vec<Errand>,
}

impl Cast {
    pub fn new<S: Surface>(world: &World<S>, history: &History) -> Self {
        let mut drawing = Drawing::new();
        world.crowd().draw(&mut drawing);
        // Each agent's lines end with its facing, and its points with itself.
        let lines = drawing.lines().split_inclusive(|line| line.tag == Tag::Facing);
        let points = drawing.points().split_inclusive(|point| point.tag == Tag::Agent);
        let (mut cast, is_extra) =
            (Self { figures: Vec::new(), errands: Vec::new() }, is_crowd(world));
        let mut last_group = None;
        for (member, (lines, points)) in world.members().zip(lines.zip(points)) {
            let ([path @ .., facing], [goal @ .., agent]) = (lines, points) else { continue };
            let (settings, group) = (member.agent.settings(), group_of(world, member.number));
            let [from, to] = facing.ends.map(Vec3::from);
            cast.figures.push(Figure {
                at: agent.at,
                radius: agent.radius,
                height: settings.height,
                body: settings.body,
                colour: colour_of(world, member.number),
                facing: Some((to - from).normalize_or_zero()),
                gait: history.gait(member.number),
                is_extra,
            });
            let leads = last_group.replace(group) != Some(group) && group < FEW;
            if let Some(goal) = goal.first().filter(|_| leads || !is_extra) {
                let corners = std::iter::once(agent.at).chain(path.iter().map(|line| line.ends[1]));
                cast.errands.push(Errand {
                    body: settings.body,
                    corners: corners.collect(),
                    goal: goal.at,
                });
            }
        }
        let obstacles = drawing.points().iter().filter(|point| point.tag == Tag::MovingObstacle);
        cast.figures.extend(obstacles.zip(world.crowd().obstacles()).map(|(point, (id, _))| {
            Figure {
                at: point.at,
                radius: point.radius,
                height: world.height_of(id),
                body: 0,
                colour: theme::MOVING_OBSTACLE,
                facing: None,
                gait: Gait::default(),
                is_extra,
            }
        }));
        cast
    }
}

/// How many agents the scene starts with.
pub fn head_count<S: Surface>(world: &World<S>) -> usize {
    world.groups().last().map_or(0, |group| group.members.end)
}

pub fn is_crowd<S: Surface>(world: &World<S>) -> bool {
    head_count(world) > FEW
}

pub fn group_of<S: Surface>(world: &World<S>, number: usize) -> usize {
    world.groups().partition_point(|group| group.members.end <= number)
}

pub fn colour_of<S: Surface>(world: &World<S>, number: usize) -> Colour {
    GROUPS[group_of(world, number) % GROUPS.len()]
}

/// The entries for all that moves. `agent` makes the sample of one in a colour.
pub fn legend<S: Surface>(world: &World<S>, agent: fn(Colour) -> Sample) -> Vec<Entry<String>> {
    let mut legend: Vec<_> = match world.groups() {
        [] => Vec::new(),
        [_] => vec![(agent(GROUPS[0]), "agent".to_owned())],
        many if many.len() > GROUPS.len() => vec![(Sample::Stripes(&GROUPS), "agents".to_owned())],
        groups => {
            groups.iter().zip(GROUPS).map(|(it, colour)| (agent(colour), it.name.clone())).collect()
        }
    };
    let is_peopled = !legend.is_empty();
    let refuses = world.members().any(|it| it.agent.settings().unreachable != Unreachable::Nearest);
    let entries = [
        (world.has_moving_obstacles(), Sample::Disc(theme::MOVING_OBSTACLE), "moving obstacle"),
        (is_peopled, Sample::Line(theme::PATH), "path"),
        (is_peopled, Sample::Line(theme::trail(GROUPS[0])), "trail"),
        (is_peopled, Sample::Goal, "goal"),
        (!world.posts().is_empty(), Sample::Post, "patrol point"),
        (refuses, Sample::Refused, "refused click"),
    ];
    legend.extend(
        entries.into_iter().filter(|it| it.0).map(|(_, sample, label)| (sample, label.into())),
    );
    legend
}
