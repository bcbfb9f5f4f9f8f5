//! A run on a mesh, seen in three dimensions.

use anyhow::Result;
use droveway::draw::Drawing;
use droveway::{BakeStage, Baker, NavMesh, Path, PathOptions, Pathfinder};
use droveway_scene::{SceneFlock, SceneLevel, Simulation, World};
use glam::Vec3;

use super::{Point, Set, cast};
use crate::picture::figure::Figure;
use crate::picture::legend::Sample;
use crate::picture::marks::{Marks, Outline, Pixel};
use crate::picture::page::Page;
use crate::picture::space::{Subject, Theatre, View, aviary};
use crate::picture::theme;

pub struct OnMesh {
    theatre: Theatre,
    level: Drawing,
    /// The body whose floors are shown: the first agent's.
    body: usize,
    heights: Vec<f32>,
    finder: Pathfinder<NavMesh>,
    leg: Path<NavMesh>,
}

impl OnMesh {
    pub fn new(
        world: &World<NavMesh>,
        source: &SceneLevel,
        flocks: &[SceneFlock],
        view: &View,
    ) -> Result<Self> {
        let mesh = world.map();
        let body = world.members().next().map_or(0, |it| it.agent.settings().body);
        let (mut level, mut surface, no_paths) = (Drawing::new(), Drawing::new(), Drawing::new());
        Baker::new(&source.level, &source.settings)?.draw(BakeStage::Geometry, body, &mut level)?;
        mesh.draw(body, &mut surface);
        let plain = Subject::new(mesh, body, &level, &surface, &no_paths);
        let overhead = &aviary::extent(flocks);
        let subject =
            Subject { volume: source.settings.volume, is_peopled: true, overhead, ..plain };
        let fixtures = [
            (world.has_obstacles(), Sample::Cell(theme::BLOCK), "obstacle"),
            (mesh.links().next().is_some(), Sample::Line(theme::LINK), "link"),
        ];
        let fixtures = fixtures.into_iter().filter(|it| it.0).map(|it| (it.1, it.2.to_owned()));
        let theatre = Theatre::new(
            &subject,
            view,
            world.added_areas(),
            fixtures
                .chain(cast::legend(world, Sample::Disc))
                .chain(aviary::legend(flocks))
                .collect(),
        );
        let heights = mesh.bodies().iter().map(|body| body.height).collect();
        Ok(Self { theatre, level, body, heights, finder: Pathfinder::new(), leg: Path::new() })
    }

    fn height(&self, figure: &Figure) -> f32 {
        figure.height.unwrap_or(self.heights[figure.body])
    }
}

impl Set for OnMesh {
    type Map = NavMesh;

    fn world(simulation: &Simulation) -> &World<NavMesh> {
        simulation.on_mesh().expect("a run keeps its kind of level")
    }

    fn page(&self) -> &Page {
        self.theatre.page()
    }

    fn backdrop(&mut self, mesh: &NavMesh, title: &str) -> Marks {
        let (mut surface, no_paths) = (Drawing::new(), Drawing::new());
        mesh.draw(self.body, &mut surface);
        self.theatre.build(&Subject::new(mesh, self.body, &self.level, &surface, &no_paths), title)
    }

    fn weights(&self) -> [f32; 2] {
        [2.5, 5.5]
    }

    fn place(&self, point: Point) -> Option<Pixel> {
        self.theatre.place(point)
    }

    fn line(&self, points: &[Point], outline: &mut Outline) {
        self.theatre.line(points, outline);
    }

    fn drape(&mut self, mesh: &NavMesh, body: usize, corners: &[Point]) -> Vec<Point> {
        let options = PathOptions::default().with_body(body).with_follow_ground(true);
        let mut points = corners[..1].to_vec();
        for leg in corners.windows(2) {
            let span = (Vec3::from(leg[1]) - Vec3::from(leg[0])).with_y(0.0).length();
            let found = self.finder.find_into(mesh, leg[0], leg[1], &options, &mut self.leg);
            // Any longer way is not this leg, which is then drawn through the air.
            if found.is_ok()
                && self.leg.length().is_some_and(|it| it <= 1.01 * span + mesh.cell_size())
            {
                points.extend(self.leg.points());
            }
            points.push(leg[1]);
        }
        points
    }

    fn figures(&self, figures: &[Figure], marks: &mut Marks) {
        self.theatre.figures(figures.iter().map(|it| (it, self.height(it))).collect(), marks);
    }

    fn flocks(&self, flocks: &[SceneFlock], marks: &mut Marks) {
        self.theatre.flocks(flocks, marks);
    }

    fn above(&self, figure: &Figure) -> Option<Pixel> {
        self.theatre.above(figure, self.height(figure))
    }
}
