//! Why a bake found nothing to stand on, or less than it should have.

use super::Baker;
use crate::error::{Error, ErrorKind};
use crate::geometry::{cross, dot};
use crate::navmesh::NavMesh;

/// The surface of the objects that may be floors, in square world units.
#[derive(Clone, Copy, Default)]
struct Faces {
    /// What is within a body's slope of level: as it is, turned over, and if Z were up.
    up: f64,
    down: f64,
    along_z: f64,
    /// What looks up but is too steep, as seen from above, so that walls count for nothing.
    steep: f64,
    all: f64,
}

pub(super) fn nothing_walkable(baker: &Baker) -> Error {
    Error::new(
        ErrorKind::NothingWalkable,
        format!("nothing is walkable: {}", likely_cause(baker, 0)),
    )
}

impl Baker<'_> {
    /// What looks wrong with a bake that gave this mesh, as sentences for a person: a body that can
    /// stand nowhere, or a level that seems to lie on its side or to be inside out. It reads every
    /// triangle again.
    pub fn warnings(&self, mesh: &NavMesh) -> Vec<String> {
        let empty = |&body: &usize| mesh.layers.get(body).is_some_and(|it| it.polygon_count == 0);
        let idle = (0..self.gauges.len()).filter(empty).map(|body| {
            let (name, cause) = (&self.layout.bodies[body].name, likely_cause(self, body));
            format!("nothing is walkable for the body {name:?}: {cause}")
        });
        wrong_way_up(self, faces(self, 0)).map(str::to_owned).into_iter().chain(idle).collect()
    }
}

fn wrong_way_up(baker: &Baker, faces: Faces) -> Option<&'static str> {
    let [low, high] = baker.collection.bounds.corners()?;
    // A ramp that is too steep is still the right way up, and offsets its own underside.
    let (up, down, along_z) = (faces.up + faces.steep, faces.down, faces.along_z);
    if along_z > 2.0 * (up + down) && high[2] - low[2] < high[1] - low[1] {
        Some("most faces look along Z; if Z is up in the model, say so when it is imported")
    } else {
        (down > 2.0 * up)
            .then_some("most level faces look down; if they are floors, their winding is reversed")
    }
}

fn likely_cause(baker: &Baker, body: usize) -> String {
    let Some([low, high]) = baker.collection.bounds.corners() else {
        return match baker.level.bounds() {
            None => "the level has no triangles".to_owned(),
            Some([low, high]) => format!(
                "the volume, nodes and layers leave none of the level, which runs from {low:?} to {high:?}"
            ),
        };
    };
    let areas = faces(baker, body);
    let Faces { up, steep, all, .. } = areas;
    let (body, size) = (&baker.layout.bodies[body], [0, 1, 2].map(|axis| high[axis] - low[axis]));
    if all == 0.0 {
        "every object is unwalkable, or has only triangles of no size".to_owned()
    } else if let Some(cause) = wrong_way_up(baker, areas) {
        cause.to_owned()
    } else if up == 0.0 {
        format!("no face is within the slope of {}° of level", body.slope)
    } else if steep > 2.0 * up && steep > f64::from(baker.settings.smallest_region) {
        format!("most faces that look up are steeper than the slope of {}°", body.slope)
    } else {
        let ([x, y, z], radius, height) =
            (size.map(|it| format!("{it:.3}")), body.radius, body.height);
        let [x, y, z] = [&x, &y, &z].map(|it| it.trim_end_matches('0').trim_end_matches('.'));
        format!(
            "the level is {x} × {y} × {z}, and has no floor of {} m² with room for a body of radius \
             {radius} and height {height}; if the level is not in metres, set its scale",
            baker.settings.smallest_region
        )
    }
}

fn faces(baker: &Baker, body: usize) -> Faces {
    let (mut faces, upright) = (Faces::default(), baker.gauges[body].upright.sqrt());
    for object in baker.collection.objects.iter().filter(|object| object.area.is_some()) {
        for triangle in 0..object.triangles.len() {
            let [a, b, c] = object.corners(triangle).map(|corner| corner.map(f64::from));
            let normal: [f64; 3] =
                cross([0, 1, 2].map(|it| b[it] - a[it]), [0, 1, 2].map(|it| c[it] - a[it]));
            let normal = normal.map(|it| it / 2.0);
            let size = dot(normal, normal).sqrt();
            let if_level = |part: f64| if part >= size * upright { size } else { 0.0 };
            faces.up += if_level(normal[1]);
            faces.down += if_level(-normal[1]);
            faces.along_z += if_level(normal[2].abs());
            if (0.0..size * upright).contains(&normal[1]) {
                faces.steep += normal[1];
            }
            faces.all += size;
        }
    }
    faces
}
