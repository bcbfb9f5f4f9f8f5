//! Why a bake found nothing to stand on, or less than it should have.

use super::Baker;
use crate::error::{Error, ErrorKind};
use crate::geometry::{cross, dot};
use crate::navmesh::NavMesh;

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

fn wrong_way_up(baker: &Baker, [up, down, along_z, _]: [f64; 4]) -> Option<&'static str> {
    let [low, high] = baker.collection.bounds.corners()?;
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
    let areas @ [up, .., all] = faces(baker, body);
    let (body, size) = (&baker.layout.bodies[body], [0, 1, 2].map(|axis| high[axis] - low[axis]));
    if all == 0.0 {
        "every object is unwalkable, or has only triangles of no size".to_owned()
    } else if let Some(cause) = wrong_way_up(baker, areas) {
        cause.to_owned()
    } else if up == 0.0 {
        format!("no face is within the slope of {}° of level", body.slope)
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

/// The area of the faces that would be floors: as they are, turned over, and if Z were up. Then that of all.
fn faces(baker: &Baker, body: usize) -> [f64; 4] {
    let mut areas = [0.0; 4];
    for object in baker.collection.objects.iter().filter(|object| object.area.is_some()) {
        for triangle in 0..object.triangles.len() {
            let [a, b, c] = object.corners(triangle).map(|corner| corner.map(f64::from));
            let normal =
                cross([0, 1, 2].map(|it| b[it] - a[it]), [0, 1, 2].map(|it| c[it] - a[it]));
            let size = dot(normal, normal).sqrt();
            for (area, part) in areas.iter_mut().zip([normal[1], -normal[1], normal[2].abs(), size])
            {
                *area += if part >= size * baker.gauges[body].upright.sqrt() { size } else { 0.0 };
            }
        }
    }
    areas
}
