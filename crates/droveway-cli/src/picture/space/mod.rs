//! Pictures of 3D levels. The level is shaded into an image through a depth buffer, and the lines
//! that the buffer does not hide go over it.

mod aim;
pub mod aviary;
mod camera;
mod canvas;
pub mod compass;
mod depth;
mod framing;
mod lines;
mod palette;
mod puppet;
mod shade;
mod sprite;
mod theatre;

use anyhow::Result;
use droveway::NavMesh;
use droveway::draw::{Drawing, Triangle};
use glam::{Vec2, Vec3};
use tiny_skia::Pixmap;

use self::aim::Aim;
use self::camera::Point;
pub use self::camera::{Angles, Camera, bounds};
use self::depth::Depths;
pub use self::framing::busy_part;
use self::lines::Pen;
use self::palette::Palette;
pub use self::theatre::Theatre;
use super::legend::Entry;
use super::marks::{Mark, Marks};
use super::page::Page;
use super::{Caption, Format, theme, write_still};
use crate::output::Output;

/// A view is at most this high, as a share of its width.
pub const TALLEST: f32 = 0.8;
/// Up to this width a pixel has 3 × 3 samples. Beyond it 2 × 2 must do, to save memory.
const FINEST_UP_TO: usize = 1400;

/// What the user has asked of the camera. What is left open is chosen to suit the subject.
pub struct View {
    pub angles: Option<Angles>,
    /// Nothing above this height is drawn.
    pub cut: Option<f32>,
    pub frame: Option<Frame>,
    /// In pixels.
    pub width: u16,
}

#[derive(Clone, Copy)]
pub enum Frame {
    All,
    Box([Point; 2]),
}

/// What is in a picture.
pub struct Subject<'a> {
    /// Empty for a saved mesh.
    pub level: &'a Drawing,
    /// The mesh, or a stage of its bake.
    pub surface: &'a Drawing,
    pub paths: &'a Drawing,
    /// Colour the mesh by island, and name those of these two points.
    pub islands: Option<[Option<Point>; 2]>,
    /// The box that was baked.
    pub volume: Option<[Point; 2]>,
    pub body_height: f32,
    /// How far the surface may lie under the level that it was baked from.
    pub slack: f32,
    /// Whether agents will stand on the surface, whose heads must be in the picture too.
    pub is_peopled: bool,
    /// The outermost points of flocks, which must be in it as well.
    pub overhead: &'a [Point],
}

impl<'a> Subject<'a> {
    /// A mesh as one of its bodies sees it.
    pub fn new(
        mesh: &NavMesh,
        body: usize,
        level: &'a Drawing,
        surface: &'a Drawing,
        paths: &'a Drawing,
    ) -> Self {
        let body = &mesh.bodies()[body];
        let (body_height, slack) = (body.height, (0.6 * body.climb).max(2.0 * mesh.cell_height()));
        Self {
            level,
            surface,
            paths,
            islands: None,
            volume: None,
            body_height,
            slack,
            is_peopled: false,
            overhead: &[],
        }
    }

    /// What is shaded, and hides what is behind it.
    fn solid(&self) -> &[Triangle] {
        if self.level.triangles().is_empty() { self.surface } else { self.level }.triangles()
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.solid().iter().flat_map(|triangle| triangle.corners)
    }

    fn path_points(&self) -> impl Iterator<Item = Point> {
        let ends = self.paths.points().iter().map(|point| point.at);
        self.paths.lines().iter().flat_map(|line| line.ends).chain(ends)
    }
}

pub struct Picture {
    page: Page,
    marks: Marks,
}

impl Picture {
    pub fn new(caption: &Caption, subject: &Subject, view: &View) -> Self {
        let aim = Aim::new(subject, view);
        let camera = aim.camera(subject, Vec2::new(1.0, TALLEST) * f32::from(view.width));
        let palette = match subject.islands {
            Some(ends) => Palette::of_islands(subject.surface, ends),
            None => Palette::plain(subject.surface),
        };
        let mut marks = Marks::default();
        let of_lines = render(subject, &aim, &camera, &palette, &mut marks);
        let page = page(&aim, &camera, [palette.legend, of_lines].concat());
        page.frame(&caption.title, &mut marks);
        page.detail(&caption.detail, &mut marks);
        bearings(&aim, &camera, &page, &mut marks);
        Self { page, marks }
    }

    pub fn write(&self, output: Output, format: Format) -> Result<Output> {
        write_still(output, format, &self.page, &self.marks)
    }
}

fn page(aim: &Aim, camera: &Camera, legend: Vec<Entry<String>>) -> Page {
    let page = Page::around(camera.size.map(|side| side as f32), legend);
    let origin = camera.unproject(Vec3::ZERO);
    if aim.angles == Angles::ABOVE {
        page.ruled([origin.x, origin.z], camera.scale.into())
    } else {
        page
    }
}

/// Says over the view how it is turned.
fn bearings(aim: &Aim, camera: &Camera, page: &Page, marks: &mut Marks) {
    let [left, top] = page.corner();
    let right = left + camera.size[0] as f32;
    // From above, the coordinates take the line over the view, and no compass is needed.
    let (at, align) = if aim.angles == Angles::ABOVE {
        ([right, top - 64.0], 1.0)
    } else {
        compass::draw(camera, [right, top - 32.0], marks);
        ([left, top - 15.0], 0.0)
    };
    marks.text(&describe(aim), at, align, 11.0, theme::FAINT_INK);
}

/// Samples to a pixel, each way.
fn samples(camera: &Camera) -> usize {
    if camera.size[0] <= FINEST_UP_TO { 3 } else { 2 }
}

fn depths(subject: &Subject, aim: &Aim, camera: &Camera, palette: &Palette) -> Depths {
    let mut depths = Depths::new(camera.magnified(samples(camera)), aim.cut, subject.slack);
    depths.add_solid(subject.solid());
    depths.add_glass(subject.level.triangles());
    depths.add_paint(subject.surface.triangles(), |tag| palette.colour(tag));
    depths
}

fn shaded(subject: &Subject, aim: &Aim, camera: &Camera, depths: &Depths) -> Pixmap {
    let [low, high] = [aim.framing.region[0][1], aim.framing.region[1][1].min(aim.cut)];
    shade::shade(depths, samples(camera), [low - subject.body_height, high.max(low)])
}

/// Draws all that is within the page's frame, and gives the legend of its lines.
fn render(
    subject: &Subject,
    aim: &Aim,
    camera: &Camera,
    palette: &Palette,
    marks: &mut Marks,
) -> Vec<Entry<String>> {
    let depths = depths(subject, aim, camera, palette);
    let corner = page(aim, camera, Vec::new()).corner();
    marks.0.push(Mark::Image(shaded(subject, aim, camera, &depths), corner));
    let mut pen = Pen { depths: &depths, camera, corner, marks, legend: Vec::new() };
    pen.mesh(subject.surface, subject.body_height);
    pen.section(subject.level.triangles());
    pen.paths(subject.paths);
    pen.legend
}

/// The values of the flags that give this view, for a user who wants it a little different.
fn describe(aim: &Aim) -> String {
    let mut text = format!("view {},{}", aim.angles.turn, aim.angles.tilt);
    if aim.cut.is_finite() {
        text += &format!(" · cut {:.2}", aim.cut);
    }
    if aim.framing.is_part {
        let [low, high] = aim.framing.region.map(|[x, y, z]| format!("{x:.0},{y:.0},{z:.0}"));
        text += &format!(" · frame {low}:{high}");
    }
    text
}
