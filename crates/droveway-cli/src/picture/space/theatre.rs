//! A level under a fixed camera, shaded once, with figures that move about in it.

use droveway::draw::{Drawing, Tag};
use droveway_scene::SceneFlock;
use glam::{Vec2, Vec3};

use super::aim::Aim;
use super::camera::{Camera, Point};
use super::depth::Depths;
use super::lines::Pen;
use super::palette::Palette;
use super::{Subject, TALLEST, View, aviary, puppet, sprite};
use crate::picture::figure::Figure;
use crate::picture::legend::Entry;
use crate::picture::marks::{Mark, Marks, Outline, Pixel};
use crate::picture::page::Page;
use crate::picture::theme;

/// A figure is enlarged until it is this many pixels high.
const SHORTEST: f32 = 10.0;

pub struct Theatre {
    aim: Aim,
    camera: Camera,
    page: Page,
    /// Of the level as it was last built.
    depths: Depths,
}

impl Theatre {
    /// `legend` follows the entries of the floors, which include the `later` areas.
    pub fn new(subject: &Subject, view: &View, later: &[u8], legend: Vec<Entry<String>>) -> Self {
        let aim = Aim::new(subject, view);
        let camera = aim.camera(subject, Vec2::new(1.0, TALLEST) * f32::from(view.width));
        let page = super::page(
            &aim,
            &camera,
            [Palette::pale(subject.surface, later).legend, legend].concat(),
        );
        let depths = Depths::new(camera.magnified(1), aim.cut, subject.slack);
        Self { aim, camera, page, depths }
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Draws all that stands still, and keeps its depths.
    pub fn build(&mut self, subject: &Subject, title: &str) -> Marks {
        let (palette, mut marks) = (Palette::pale(subject.surface, &[]), Marks::default());
        self.depths = super::depths(subject, &self.aim, &self.camera, &palette);
        for corners in blocks(subject.surface) {
            self.depths.add_painted_solid(corners, theme::BLOCK);
        }
        let corner = self.page.corner();
        marks.0.push(Mark::Image(
            super::shaded(subject, &self.aim, &self.camera, &self.depths),
            corner,
        ));
        let (depths, camera) = (&self.depths, &self.camera);
        let mut pen = Pen { depths, camera, corner, marks: &mut marks, legend: Vec::new() };
        pen.links(subject.surface, 1.0);
        pen.section(subject.level.triangles());
        self.page.frame(title, &mut marks);
        super::bearings(&self.aim, &self.camera, &self.page, &mut marks);
        marks
    }

    fn project(&self, point: Vec3) -> Pixel {
        let (at, [left, top]) = (self.camera.project(point), self.page.corner());
        [left + at.x, top + at.y]
    }

    /// Where a point is on the page, if it is in sight.
    pub fn place(&self, point: Point) -> Option<Pixel> {
        self.depths.shows(point.into()).then(|| self.project(point.into()))
    }

    /// Adds what is in sight of a line.
    pub fn line(&self, points: &[Point], outline: &mut Outline) {
        let step = self.depths.camera.scale / self.camera.scale;
        for pair in points.windows(2) {
            let pieces = self.depths.pieces([pair[0].into(), pair[1].into()], step);
            let pieces: Vec<_> =
                pieces.map(|it| (it, self.depths.shows(it[0].midpoint(it[1])))).collect();
            for run in pieces.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
                outline.line([run[0].0[0], run[run.len() - 1].0[1]].map(|end| self.project(end)));
            }
        }
    }

    /// Draws figures, each with its height, from the farthest to the nearest.
    pub fn figures(&self, mut figures: Vec<(&Figure, f32)>, marks: &mut Marks) {
        let depth = |figure: &Figure| self.camera.project(figure.at).z;
        figures.retain(|(figure, _)| figure.at[1] <= self.aim.cut);
        figures.sort_by(|a, b| depth(a.0).total_cmp(&depth(b.0)));
        let (samples, [left, top]) = (super::samples(&self.camera), self.page.corner());
        // From high above a person is only a dot, so each needs its ring.
        let is_steep = self.aim.angles.tilt > 75.0;
        for (figure, height) in figures {
            let enlarged = (SHORTEST / (height * self.camera.scale)).max(1.0);
            let parts = puppet::parts(figure, height, enlarged, is_steep || !figure.is_extra);
            let drawn = sprite::draw(&self.depths, samples, &parts, [figure.at[1], height]);
            marks.0.extend(drawn.map(|(image, [x, y])| Mark::Image(image, [left + x, top + y])));
        }
    }

    pub fn flocks(&self, flocks: &[SceneFlock], marks: &mut Marks) {
        aviary::draw(flocks, &self.camera, Some(&self.depths), self.page.corner(), marks);
    }

    /// Where a figure's name goes. It stays while the figure is behind something.
    pub fn above(&self, figure: &Figure, height: f32) -> Option<Pixel> {
        let (head, [left, top]) = (Vec3::from(figure.at) + Vec3::Y * height, self.page.corner());
        let (at, foot) = (self.camera.project(head), self.camera.project(figure.at));
        let y = at.y.min(foot.y - figure.radius * self.camera.scale) - 13.0;
        let [width, tallest] = self.camera.size.map(|side| side as f32);
        let is_inside = (0.0..width).contains(&at.x) && (0.0..tallest).contains(&y);
        (is_inside && figure.at[1] <= self.aim.cut).then_some([left + at.x, top + y])
    }
}

/// The triangles of the obstacles, facing outward. The library draws each side of one as its foot, an
/// upright edge and its top, and goes round until it comes back to the first.
fn blocks(surface: &Drawing) -> Vec<[Point; 3]> {
    let lines: Vec<_> = surface.lines().iter().filter(|line| line.tag == Tag::Obstacle).collect();
    let (mut triangles, mut rim) = (Vec::new(), Vec::<[Vec3; 2]>::new());
    for [foot, upright, _] in lines.as_chunks().0 {
        rim.push(upright.ends.map(Vec3::from));
        if Vec3::from(foot.ends[0]) != rim[0][0] {
            continue;
        }
        let centre = rim.iter().flatten().sum::<Vec3>() / (2 * rim.len()) as f32;
        for (&[a, b], &[c, d]) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            for [a, b, c] in [[a, b, c], [b, c, d], [b, d, centre.with_y(b.y)]] {
                let faces_out = (b - a).cross(c - a).dot(a - centre) > 0.0;
                triangles.push(if faces_out { [a, b, c] } else { [a, c, b] }.map(Point::from));
            }
        }
        rim.clear();
    }
    triangles
}
