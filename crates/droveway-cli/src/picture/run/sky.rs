//! A run with flocks and no level.

use droveway::FlockPlane;
use droveway_scene::{SceneFlock, Simulation};
use glam::{Vec2, Vec3};

use super::Show;
use crate::picture::marks::{Marks, outline};
use crate::picture::page::Page;
use crate::picture::space::{Angles, Camera, Frame, TALLEST, View, aviary, compass};
use crate::picture::theme;

/// The share of the way to its aim that a following camera goes in a second.
const EAGERNESS: f64 = 3.0;

pub struct Sky {
    camera: Camera,
    page: Page,
    /// Whether the camera keeps the boids in view, since some have no bounds.
    follows: bool,
    /// When it last did. A still has no such past.
    followed: Option<f64>,
}

impl Sky {
    pub fn new(flocks: &[SceneFlock], view: &View) -> Self {
        let planes = || flocks.iter().map(|it| it.flock().settings().plane);
        let usual = match planes().reduce(|a, b| a.filter(|_| a == b)).flatten() {
            Some(FlockPlane::Xy) => Angles { turn: 0.0, tilt: 0.0 },
            Some(FlockPlane::Xz) => Angles::ABOVE,
            Some(FlockPlane::Yz) => Angles { turn: 90.0, tilt: 0.0 },
            _ => Angles { turn: 30.0, tilt: 20.0 },
        };
        let is_free = flocks.iter().any(|it| it.flock().settings().bounds.is_none());
        let corners = |ends: [[f32; 3]; 2]| {
            (0..8).map(|it| [0, 1, 2].map(|axis| ends[it >> axis & 1][axis])).collect()
        };
        let (points, follows): (Vec<_>, _) = match view.frame {
            Some(Frame::Box(ends)) => (corners(ends), false),
            _ if is_free => (corners([[0.0; 3], [1.0; 3]]), true),
            _ => (aviary::extent(flocks), false),
        };
        let room = Vec2::new(1.0, TALLEST) * f32::from(view.width);
        let camera = Camera::fitting(view.angles.unwrap_or(usual), points.into_iter(), room);
        let page = Page::around(camera.size.map(|side| side as f32), aviary::legend(flocks));
        Self { camera, page, follows, followed: None }
    }

    /// Aims at a ball that holds all but the farthest tenth, so that a few strays do not shrink the rest.
    fn follow(&mut self, simulation: &Simulation) {
        let flocks = || simulation.flocks().iter().map(SceneFlock::flock);
        let mut points: Vec<Vec3> =
            flocks().flat_map(|it| it.boids()).map(|it| it.position().into()).collect();
        if points.is_empty() {
            return;
        }
        let (half, most) = (points.len() / 2, points.len() * 9 / 10);
        let centre = Vec3::from([0, 1, 2].map(|axis| {
            points.select_nth_unstable_by(half, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
        }));
        let order = |a: &Vec3, b: &Vec3| a.distance(centre).total_cmp(&b.distance(centre));
        let reach = points.select_nth_unstable_by(most, order).1.distance(centre);
        let margin =
            flocks().map(|it| it.settings().radius * it.settings().scale).fold(0.0, f32::max);
        let last = self.followed.replace(simulation.time());
        let share = last.map_or(1.0, |last| (EAGERNESS * (simulation.time() - last)).min(1.0));
        self.camera.follow(centre, 1.2 * reach + 2.0 * margin, share as f32);
    }
}

impl Show for Sky {
    fn page(&self) -> &Page {
        &self.page
    }

    fn note(&mut self, _: &Simulation) -> u64 {
        0
    }

    fn backdrop(&mut self, _: &Simulation, title: &str) -> Marks {
        let (mut marks, corner) = (Marks::default(), Vec2::from(self.page.corner()));
        let far = corner + Vec2::from(self.page.map_size());
        marks.fill(outline().rectangle(corner.into(), far.into()), theme::SKY);
        self.page.frame(title, &mut marks);
        marks
    }

    fn action(&mut self, simulation: &Simulation, marks: &mut Marks) -> Option<String> {
        if self.follows {
            self.follow(simulation);
        }
        let [left, top] = self.page.corner();
        aviary::draw(simulation.flocks(), &self.camera, None, [left, top], marks);
        compass::draw(&self.camera, [left + self.page.map_size()[0], top - 32.0], marks);
        None
    }
}
