//! A flat yard with walls, as a grid or as a mesh, and a crowd in it that is checked in every step.

use droveway::{
    Agent, AgentId, AgentSettings, AgentState, BakeSettings, Crowd, CrowdSettings, EventKind, Grid,
    Level, NavMesh, Object, ObstacleId, Order, PathOptions, Shape, Surface, Volume,
};

use crate::overlap::worst_overlap;

pub const DT: f32 = 1.0 / 60.0;

pub type Flat = [f32; 2];
/// The least and the greatest corner.
pub type Wall = [Flat; 2];

pub trait Ground: Surface<Point: Copy + PartialEq + std::fmt::Debug> + Clone {
    /// A square round the origin, on which agents have a radius of 0.5.
    fn yard(side: f32, walls: &[Wall]) -> Self;
    fn point(at: Flat) -> Self::Point;
    fn flat(point: Self::Point) -> Flat;
    fn holds(&self, point: Self::Point) -> bool;
    fn block(&mut self, wall: Wall) -> ObstacleId;
    fn unblock(&mut self, id: ObstacleId);
}

fn centre_and_size([low, high]: Wall) -> [Flat; 2] {
    [[0, 1].map(|it| low[it].midpoint(high[it])), [0, 1].map(|it| high[it] - low[it])]
}

impl Ground for Grid {
    fn yard(side: f32, walls: &[Wall]) -> Self {
        let mut grid = Grid::covering([-side / 2.0; 2], [side; 2], 1.0).unwrap();
        walls.iter().for_each(|&wall| _ = grid.block(wall));
        grid
    }

    fn point(at: Flat) -> Flat {
        at
    }

    fn flat(point: Flat) -> Flat {
        point
    }

    fn holds(&self, point: Flat) -> bool {
        self.cell_at(point).is_some_and(|cell| !self.is_blocked(cell))
    }

    fn block(&mut self, wall: Wall) -> ObstacleId {
        let [centre, size] = centre_and_size(wall);
        self.add_obstacle(&Shape::rectangle(centre, size, 0.0)).unwrap()
    }

    fn unblock(&mut self, id: ObstacleId) {
        self.remove_obstacle(id).unwrap();
    }
}

impl Ground for NavMesh {
    fn yard(side: f32, walls: &[Wall]) -> Self {
        let mut level = Level::new();
        level.add(Object::cuboid([side, 1.0, side]).at([0.0, -0.5, 0.0])).unwrap();
        for [[x, z], [width, depth]] in walls.iter().copied().map(centre_and_size) {
            level.add(Object::cuboid([width, 3.0, depth]).at([x, 1.5, z]).unwalkable()).unwrap();
        }
        NavMesh::bake(&level, &BakeSettings::default()).unwrap()
    }

    fn point([x, z]: Flat) -> [f32; 3] {
        [x, 0.0, z]
    }

    fn flat([x, _, z]: [f32; 3]) -> Flat {
        [x, z]
    }

    fn holds(&self, point: [f32; 3]) -> bool {
        let found = self.nearest(point, &PathOptions::default()).unwrap();
        found.is_some_and(|it| {
            apart(Self::flat(it), Self::flat(point)) < 0.003 && (it[1] - point[1]).abs() < 0.01
        })
    }

    fn block(&mut self, wall: Wall) -> ObstacleId {
        let [[x, z], [width, depth]] = centre_and_size(wall);
        self.add_obstacle(&Volume::cuboid([x, 1.0, z], [width, 2.0, depth], 0.0)).unwrap()
    }

    fn unblock(&mut self, id: ObstacleId) {
        self.remove_obstacle(id).unwrap();
    }
}

pub fn apart(a: Flat, b: Flat) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The angle between two directions, in degrees.
pub fn angle(a: Flat, b: Flat) -> f32 {
    (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1]).abs().to_degrees()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

pub struct Yard<S: Ground> {
    pub ground: S,
    pub crowd: Crowd<S>,
    pub time: f32,
    pub dt: f32,
    /// All since the start.
    pub events: Vec<(AgentId, EventKind)>,
    /// The deepest overlap so far, as a share of the summed radii.
    pub overlap: f32,
    /// Whether an agent may be off the surface.
    pub lenient: bool,
}

impl<S: Ground> Yard<S> {
    pub fn new(side: f32, walls: &[Wall]) -> Self {
        Self::on(S::yard(side, walls))
    }

    pub fn on(ground: S) -> Self {
        let crowd = Crowd::new(&CrowdSettings::default());
        Self { ground, crowd, time: 0.0, dt: DT, events: Vec::new(), overlap: 0.0, lenient: false }
    }

    pub fn add_with(&mut self, at: Flat, settings: &AgentSettings) -> AgentId {
        self.crowd.add(&self.ground, S::point(at), settings).unwrap()
    }

    pub fn add(&mut self, at: Flat) -> AgentId {
        self.add_with(at, &AgentSettings::default())
    }

    pub fn send(&mut self, id: AgentId, goal: Flat) {
        self.crowd.order(id, Order::go_to(S::point(goal))).unwrap();
    }

    pub fn walker(&mut self, at: Flat, goal: Flat, settings: &AgentSettings) -> AgentId {
        let id = self.add_with(at, settings);
        self.send(id, goal);
        id
    }

    pub fn agent(&self, id: AgentId) -> &Agent<S> {
        self.crowd.agent(id).unwrap()
    }

    pub fn at(&self, id: AgentId) -> Flat {
        S::flat(self.agent(id).position())
    }

    pub fn speed(&self, id: AgentId) -> f32 {
        apart(S::flat(self.agent(id).velocity()), [0.0; 2])
    }

    pub fn state(&self, id: AgentId) -> AgentState {
        self.agent(id).state()
    }

    pub fn events_of(&self, id: AgentId) -> Vec<EventKind> {
        self.events.iter().filter(|it| it.0 == id).map(|it| it.1).collect()
    }

    /// Nobody may leave the surface, or go over half as fast again as its speed.
    pub fn step(&mut self) {
        let before: Vec<Flat> = self.crowd.agents().map(|(id, _)| self.at(id)).collect();
        let speeds: Vec<f32> = self.crowd.agents().map(|(id, _)| self.speed(id)).collect();
        let mut events = Vec::new();
        self.crowd.step(&self.ground, self.dt, &mut events).unwrap();
        self.events.extend(events.iter().map(|event| (event.agent, event.kind)));
        self.time += self.dt;
        for (((id, agent), before), speed) in self.crowd.agents().zip(before).zip(speeds) {
            let top = agent.settings().speed.max(speed);
            assert!(
                self.lenient || self.ground.holds(agent.position()),
                "{agent:?} at {} s",
                self.time
            );
            assert!(self.speed(id) <= 1.001 * top, "{agent:?} at {} s", self.time);
            assert!(
                apart(before, self.at(id)) <= 1.501 * top * self.dt + 1e-4,
                "{agent:?} from {before:?}"
            );
        }
        let discs = self.crowd.agents().map(|(id, it)| (self.at(id), 0.0, it.radius()));
        self.overlap = self.overlap.max(worst_overlap(discs.collect()));
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.dt).round() as u32).for_each(|_| self.step());
    }

    /// Steps until something holds, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, seconds: f32, mut done: impl FnMut(&Self) -> bool) -> f32 {
        let start = self.time;
        while !done(self) {
            assert!(
                self.time - start < seconds,
                "not done in {seconds} s: {:?}",
                self.unfinished()
            );
            self.step();
        }
        self.time - start
    }

    #[track_caller]
    pub fn finish(&mut self, seconds: f32) -> f32 {
        self.until(seconds, |it| it.unfinished().is_empty())
    }

    fn unfinished(&self) -> Vec<&Agent<S>> {
        use AgentState::{Crossing, Moving, Planning, Stuck};
        let agents = self.crowd.agents().map(|(_, agent)| agent);
        agents.filter(|it| matches!(it.state(), Planning | Moving | Stuck | Crossing)).collect()
    }
}
