//! The one question that both libraries are asked, and Droveway's way to answer it.

use droveway::{NavMesh, Path, PathOptions, PathStatus, Pathfinder};

use super::Point;
use super::levels::Settings;
use super::marks::AREA_COSTS;
use super::soup::distance;

pub type Pair = [Point; 2];

/// How far a point may move along each axis as it snaps. These are Detour's search extents: far
/// smaller than its demo's, and so quicker.
pub fn reach(Settings { radius, height, .. }: Settings) -> Point {
    [radius, height / 2.0, radius]
}

pub trait Contender {
    /// Snaps both points, and finds the corners of the whole path between them. There is none if
    /// either moved beyond [`reach`].
    fn path(&mut self, pair: &Pair) -> Option<&[Point]>;

    fn connects(&mut self, pair: &Pair) -> bool {
        self.path(pair).is_some()
    }

    /// The path, if both points lie right over the mesh. Only such paths can be compared, since
    /// snapping would shorten them.
    fn exact_path(&mut self, pair: &Pair) -> Option<&[Point]> {
        let near = |end: Point, point: Point| distance(end, point) < 0.005;
        self.path(pair).filter(|it| near(it[0], pair[0]) && near(it[it.len() - 1], pair[1]))
    }
}

pub struct Droveway {
    pub mesh: NavMesh,
    options: PathOptions,
    reach: Point,
    finder: Pathfinder<NavMesh>,
    path: Path<NavMesh>,
}

impl Droveway {
    pub fn new(mesh: NavMesh, settings: Settings) -> Self {
        let (options, reach) = (PathOptions::default(), reach(settings));
        Self { mesh, options, reach, finder: Pathfinder::new(), path: Path::new() }
    }

    pub fn with_area_costs(mut self) -> Self {
        self.options.area_costs[..AREA_COSTS.len()].copy_from_slice(&AREA_COSTS);
        self
    }
}

impl Contender for Droveway {
    fn path(&mut self, &[from, to]: &Pair) -> Option<&[Point]> {
        self.finder.find_into(&self.mesh, from, to, &self.options, &mut self.path).ok()?;
        let points = self.path.points();
        let near = |end: &Point, point: Point| {
            (0..3).all(|axis| (end[axis] - point[axis]).abs() <= self.reach[axis])
        };
        let whole = self.path.status() == PathStatus::Complete;
        (whole && near(points.first()?, from) && near(points.last()?, to)).then_some(points)
    }
}
