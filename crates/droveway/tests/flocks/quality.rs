//! What makes birds look like birds, in numbers. `docs/flocks.md` has the table. The GPU's tests use it too.

use droveway::{Boid, Flock, FlockBounds, FlockSettings, Volume};
use glam::DVec3;

const COUNT: usize = 500;

/// Of one state: the order, the median and the 5th percentile of the nearest distances, the share that is
/// alone, the mean number of neighbours, and the number of groups.
fn measure(positions: &[DVec3], headings: &[DVec3]) -> [f64; 6] {
    let others = |me: usize| {
        (0..COUNT)
            .filter(move |&it| it != me)
            .map(move |it| (it, positions[it].distance(positions[me])))
    };
    let near: Vec<Vec<usize>> =
        (0..COUNT).map(|me| others(me).filter(|it| it.1 <= 3.0).map(|it| it.0).collect()).collect();
    let mut nearest: Vec<f64> =
        (0..COUNT).map(|me| others(me).map(|it| it.1).fold(f64::MAX, f64::min)).collect();
    nearest.sort_by(f64::total_cmp);
    let order = |me: usize| {
        (near[me].iter().map(|&it| headings[it]).sum::<DVec3>() + headings[me]).length()
            / (near[me].len() + 1) as f64
    };
    let orders: Vec<f64> = (0..COUNT).filter(|&it| !near[it].is_empty()).map(order).collect();
    let (mut seen, mut groups) = ([false; COUNT], 0.0);
    for first in 0..COUNT {
        groups += f64::from(!seen[first]);
        let mut open = vec![first];
        while let Some(boid) = open.pop() {
            if !std::mem::replace(&mut seen[boid], true) {
                open.extend(&near[boid]);
            }
        }
    }
    let [alone, neighbours] =
        [COUNT - orders.len(), near.iter().map(Vec::len).sum()].map(|it| it as f64 / COUNT as f64);
    [
        orders.iter().sum::<f64>() / orders.len() as f64,
        nearest[COUNT / 2],
        nearest[COUNT / 20],
        alone,
        neighbours,
        groups,
    ]
}

/// `fly` takes a flock through so many seconds, in steps of this length.
pub fn check(rate: u16, seed: u64, fly: impl Fn(&mut Flock, f32, f32)) {
    let sky = FlockBounds::sphere([0.0; 3], 25.0);
    let settings = FlockSettings::birds().with_seed(seed).with_bounds(sky);
    let (mut flock, dt) = (Flock::new(&settings).unwrap(), 1.0 / f32::from(rate));
    flock.spawn(COUNT, &Volume::sphere([0.0; 3], 25.0)).unwrap();
    let all = |flock: &Flock, read: fn(&Boid) -> [f32; 3]| -> Vec<DVec3> {
        flock.boids().map(|it| read(&it).map(f64::from).into()).collect()
    };
    fly(&mut flock, 50.0, dt);
    let (mut means, mut turn) = ([0.0; 6], 0.0);
    for _ in 0..60 {
        let (positions, before) = (all(&flock, Boid::position), all(&flock, Boid::heading));
        means
            .iter_mut()
            .zip(measure(&positions, &before))
            .for_each(|(mean, it)| *mean += it / 60.0);
        fly(&mut flock, 1.0 / 6.0, dt);
        let angles = all(&flock, Boid::heading)
            .into_iter()
            .zip(before)
            .map(|(a, b)| a.angle_between(b).to_degrees());
        turn += angles.sum::<f64>() / COUNT as f64 / 10.0;
    }
    let ([order, median, closest, alone, neighbours, groups], report) =
        (means, format!("{rate} Hz, seed {seed}: {means:.3?}, {turn:.1}°/s"));
    println!("{report}");
    assert!(
        order >= 0.95 && (1.1..=1.5).contains(&median) && closest >= 0.9 && alone <= 0.01,
        "{report}"
    );
    assert!(
        (18.0..=40.0).contains(&neighbours) && groups <= 12.0 && (8.0..=30.0).contains(&turn),
        "{report}"
    );
}
