//! Why a bake found nothing to stand on.

use super::Baker;
use crate::error::{Error, ErrorKind};
use crate::geometry::{cross, dot};

pub(super) fn nothing_walkable(baker: &Baker) -> Error {
    Error::new(ErrorKind::NothingWalkable, format!("nothing is walkable: {}", likely_cause(baker)))
}

fn likely_cause(baker: &Baker) -> String {
    let Some([low, high]) = baker.collection.bounds.corners() else {
        return match baker.level.bounds() {
            None => "the level has no triangles".to_owned(),
            Some([low, high]) => format!(
                "the volume, nodes and layers leave none of the level, which runs from {low:?} to {high:?}"
            ),
        };
    };
    let (body, size) = (&baker.layout.bodies[0], [0, 1, 2].map(|axis| high[axis] - low[axis]));
    let [up, down, along_z, all] = faces(baker);
    if all == 0.0 {
        "no triangle of a walkable object has an area".to_owned()
    } else if along_z > 2.0 * (up + down) && size[2] < size[1] {
        "most faces look along Z; if Z is up in the model, say so when it is imported".to_owned()
    } else if down > 2.0 * up {
        "its level faces look down; if they are floors, their winding is reversed".to_owned()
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
fn faces(baker: &Baker) -> [f64; 4] {
    let mut areas = [0.0; 4];
    for object in baker.collection.objects.iter().filter(|object| object.area.is_some()) {
        for triangle in 0..object.triangles.len() {
            let [a, b, c] = object.corners(triangle).map(|corner| corner.map(f64::from));
            let normal =
                cross([0, 1, 2].map(|it| b[it] - a[it]), [0, 1, 2].map(|it| c[it] - a[it]));
            let size = dot(normal, normal).sqrt();
            for (area, part) in areas.iter_mut().zip([normal[1], -normal[1], normal[2].abs(), size])
            {
                *area += if part >= size * baker.gauges[0].upright.sqrt() { size } else { 0.0 };
            }
        }
    }
    areas
}
