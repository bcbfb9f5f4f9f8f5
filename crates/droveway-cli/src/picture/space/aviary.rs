//! Flocks under a camera: the nearer a boid is, the darker and larger.

use droveway::draw::{Drawing, Tag, Triangle};
use droveway_scene::SceneFlock;
use glam::{Vec2, Vec3};

use super::camera::{Camera, Point, bounds};
use super::canvas::Canvas;
use super::depth::{Depths, normal};
use super::shade::LAMP;
use crate::picture::legend::{Entry, Sample};
use crate::picture::marks::{Mark, Marks, Pixel, outline};
use crate::picture::symbols;
use crate::picture::theme::{self, Colour, FLOCKS};

/// How much of its colour the farthest boid loses, and of its size. Few shades keep a film small.
const HAZE: f32 = 0.62;
const DWINDLING: f32 = 0.35;
const SHADES: f32 = 5.0;
/// A boid is enlarged until it is this many pixels long.
const SHORTEST: f32 = 3.0;

const FORCES: [(Tag, Colour, &str); 3] = [
    (Tag::Separation, theme::SEPARATION, "separation"),
    (Tag::Alignment, theme::ALIGNMENT, "alignment"),
    (Tag::Cohesion, theme::COHESION, "cohesion"),
];

fn drawing(scene: &SceneFlock) -> Drawing {
    let mut drawing = Drawing::new();
    scene.flock().draw(&mut drawing);
    if let Some(id) = scene.watched() {
        scene.flock().draw_perception(id, &mut drawing).expect("a scene's boids are in its flock");
    }
    drawing
}

/// The outermost points of the flocks' bounds, and the boids of those that have none.
pub fn extent(flocks: &[SceneFlock]) -> Vec<Point> {
    let mut points = Vec::new();
    for scene in flocks {
        if scene.flock().settings().bounds.is_some() {
            let drawing = drawing(scene);
            points.extend(
                drawing
                    .lines()
                    .iter()
                    .filter(|it| it.tag == Tag::FlockBounds)
                    .flat_map(|it| it.ends),
            );
        } else {
            points.extend(scene.flock().boids().map(|it| it.position()));
        }
    }
    points
}

pub fn legend(flocks: &[SceneFlock]) -> Vec<Entry<String>> {
    let mut legend: Vec<_> = match flocks {
        [_] => vec![(Sample::Boid(FLOCKS[0]), "boid".to_owned())],
        many if many.len() > FLOCKS.len() => vec![(Sample::Stripes(&FLOCKS), "boids".to_owned())],
        few => few
            .iter()
            .zip(FLOCKS)
            .map(|(it, colour)| (Sample::Boid(colour), it.name().to_owned()))
            .collect(),
    };
    let any = |has: fn(&SceneFlock) -> bool| flocks.iter().any(has);
    let watches = any(|it| it.watched().is_some());
    let entries = [
        (
            any(|it| it.flock().settings().bounds.is_some()),
            Sample::Hairline(theme::FLOCK_BOUNDS),
            "bounds",
        ),
        (any(SceneFlock::has_obstacles), Sample::Cell(theme::COLLIDER), "obstacle of boids"),
        (any(SceneFlock::has_targets), Sample::Goal, "target"),
        (any(SceneFlock::has_predators), Sample::Disc(theme::PREDATOR), "predator"),
        (watches, Sample::Disc(theme::PERCEPTION.toward(theme::WHITE, 0.5)), "perception"),
        (watches, Sample::Hairline(theme::NEIGHBOUR), "neighbour"),
    ];
    let forces = FORCES.map(|(_, colour, name)| (watches, Sample::Line(colour), name));
    legend.extend(
        entries.into_iter().chain(forces).filter(|it| it.0).map(|it| (it.1, it.2.to_owned())),
    );
    legend
}

/// `corner` is that of the view on the page.
pub fn draw(
    flocks: &[SceneFlock],
    camera: &Camera,
    level: Option<&Depths>,
    corner: Pixel,
    marks: &mut Marks,
) {
    let (drawings, pen): (Vec<_>, _) =
        (flocks.iter().map(drawing).collect(), Pen { camera, corner });
    let boids = drawings.iter().flat_map(Drawing::triangles).filter(|it| it.tag == Tag::Boid);
    let seen = bounds(boids.map(|it| camera.project(it.corners[0]).into())).unwrap_or_default();
    // A flock that is thin along the line of sight is all near.
    let depths = [seen[1][2], (seen[1][2] - seen[0][2]).max(camera.size[1] as f32 / 2.0)];
    let mut canvas = Canvas::new(camera, level);
    for (drawing, colour) in drawings.iter().zip(FLOCKS.into_iter().cycle()) {
        pen.lines(drawing, Tag::FlockBounds, (theme::FLOCK_BOUNDS, 1.0), marks);
        let (solids, boids) = drawing
            .triangles()
            .split_at(drawing.triangles().partition_point(|it| it.tag != Tag::Boid));
        for solid in solids {
            let facing = camera.turn(normal(solid.corners));
            if facing.z > 0.0 {
                let shade = (0.5 - 0.5 * facing.dot(LAMP)) * 0.8;
                canvas.triangle(solid.corners, theme::COLLIDER.toward(theme::SHADOW, shade));
            }
        }
        boids.as_chunks().0.iter().for_each(|it| dart(it, colour, depths, camera, &mut canvas));
    }
    let points = || drawings.iter().flat_map(Drawing::points);
    for sphere in points().filter(|it| it.tag == Tag::Perception) {
        canvas.bubble(sphere.at, sphere.radius, theme::PERCEPTION);
    }
    marks.0.extend(canvas.finish().map(|image| Mark::Image(image, corner)));
    drawings.iter().for_each(|it| pen.perception(it, marks));
    for (tag, at) in points().filter_map(|it| Some((it.tag, pen.place(it.at)?))) {
        match tag {
            Tag::Target => symbols::goal(at, 6.0, marks),
            Tag::Predator => symbols::disc(at, 6.0, theme::PREDATOR, marks),
            _ => {}
        }
    }
}

/// `nearest` is the depth of the nearest boid, and `span` how far behind it the haze is thickest.
fn dart(
    faces: &[Triangle; 3],
    colour: Colour,
    [nearest, span]: [f32; 2],
    camera: &Camera,
    canvas: &mut Canvas<'_>,
) {
    let [beak, tail] = [0, 2].map(|it| Vec3::from(faces[0].corners[it]));
    let middle = beak.lerp(tail, 0.7);
    let far = ((nearest - camera.project(middle).z) / span).clamp(0.0, 1.0);
    let size = (SHORTEST / (beak.distance(tail) * camera.scale)).max(1.0)
        * (1.0 + DWINDLING * (0.4 - far));
    let colour = colour.toward(theme::SKY, HAZE * (far * SHADES).round() / SHADES);
    for face in faces {
        canvas.triangle(face.corners.map(|it| middle.lerp(it.into(), size).into()), colour);
    }
}

/// Draws over the view, and not beyond it.
struct Pen<'a> {
    camera: &'a Camera,
    corner: Pixel,
}

impl Pen<'_> {
    fn project(&self, point: Vec3) -> Vec2 {
        self.camera.project(point).truncate() + Vec2::from(self.corner)
    }

    fn place(&self, point: Point) -> Option<Pixel> {
        self.camera.clip([point.into(); 2]).map(|[at, _]| self.project(at).into())
    }

    fn lines(
        &self,
        drawing: &Drawing,
        tag: Tag,
        (colour, width): (Colour, f32),
        marks: &mut Marks,
    ) {
        let mut lines = outline();
        for line in drawing.lines().iter().filter(|it| it.tag == tag) {
            if let Some(ends) = self.camera.clip(line.ends.map(Vec3::from)) {
                lines.line(ends.map(|it| self.project(it).into()));
            }
        }
        marks.stroke(&mut lines, colour, width);
    }

    fn perception(&self, drawing: &Drawing, marks: &mut Marks) {
        /// The length of an arrow's head, in pixels.
        const HEAD: f32 = 7.0;
        self.lines(drawing, Tag::BlindSpot, (theme::PERCEPTION, 1.0), marks);
        self.lines(drawing, Tag::Neighbour, (theme::NEIGHBOUR, 0.8), marks);
        for (tag, colour, _) in FORCES {
            self.lines(drawing, tag, (colour, 2.2), marks);
            for line in drawing
                .lines()
                .iter()
                .filter(|it| it.tag == tag && self.place(it.ends[1]).is_some())
            {
                let [from, to] = line.ends.map(|it| self.project(it.into()));
                let way = (to - from).clamp_length_max(HEAD);
                let head = [
                    to + 0.4 * way,
                    to - 0.6 * way + 0.55 * way.perp(),
                    to - 0.6 * way - 0.55 * way.perp(),
                ];
                marks.fill(outline().polygon(&head.map(Vec2::into)), colour);
            }
        }
    }
}
