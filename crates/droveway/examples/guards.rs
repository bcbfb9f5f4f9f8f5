//! Guards on a baked level: `cargo run -p droveway --example guards`.
//!
//! They walk their beats, chase a thief whom they see, and go on where they left off once he is
//! out of sight.

use std::fmt;

use droveway::{
    AgentId, AgentSettings, BakeSettings, Crowd, CrowdSettings, Error, EventKind, Level, NavMesh,
    Object, Order, PathOptions, Patrol, PatrolMode,
};

/// In seconds.
const STEP: f32 = 1.0 / 30.0;
/// How long a guard chases one whom he cannot see, in seconds.
const PATIENCE: f32 = 2.0;
/// In metres.
const SIGHT: f32 = 12.0;

const HIDEOUT: [f32; 3] = [-22.0, 0.0, 18.0];
const TREASURE: [f32; 3] = [0.0, 3.0, 2.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Deed {
    ReachesPoint(usize),
    Chases,
    GivesUp,
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ReachesPoint(index) => write!(f, "reaches point {index}"),
            Self::Chases => write!(f, "sees the thief, and gives chase"),
            Self::GivesUp => write!(f, "gives up, and goes back to his beat"),
        }
    }
}

enum Duty {
    Patrol,
    Chase { resume_at: usize, unseen_for: f32 },
}

struct Guard {
    name: &'static str,
    id: AgentId,
    beat: Patrol<NavMesh>,
    duty: Duty,
}

impl Guard {
    /// Looks for the thief, and changes duty if that calls for it.
    fn watch(
        &mut self,
        mesh: &NavMesh,
        crowd: &mut Crowd<NavMesh>,
        thief: AgentId,
    ) -> Result<Option<Deed>, Error> {
        let guard = crowd.agent(self.id)?;
        let seen = sees(mesh, guard.position(), crowd.agent(thief)?.position())?;
        match &mut self.duty {
            Duty::Patrol if seen => {
                // Read it now: the chase replaces the patrol.
                let resume_at = guard.patrol_point().unwrap_or(0);
                crowd.order(self.id, Order::chase(thief))?;
                self.duty = Duty::Chase { resume_at, unseen_for: 0.0 };
                return Ok(Some(Deed::Chases));
            }
            Duty::Patrol => {}
            Duty::Chase { unseen_for, .. } if seen => *unseen_for = 0.0,
            Duty::Chase { unseen_for, .. } if *unseen_for < PATIENCE => *unseen_for += STEP,
            Duty::Chase { resume_at, .. } => {
                crowd.order(self.id, Order::patrol(&self.beat.clone().starting_at(*resume_at)))?;
                self.duty = Duty::Patrol;
                return Ok(Some(Deed::GivesUp));
            }
        }
        Ok(None)
    }
}

/// A ray on the mesh stands in for sight: it ends at a drop as at a wall, and passes over hills.
/// A game with physics would cast its own.
fn sees(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> Result<bool, Error> {
    let near = (to[0] - from[0]).hypot(to[2] - from[2]) <= SIGHT;
    Ok(near && mesh.ray(from, to, &PathOptions::default())?.is_some_and(|ray| ray.clear))
}

/// A yard with a keep in its middle, and stairs up to the roof of that.
fn castle() -> Result<NavMesh, Error> {
    let mut level = Level::new();
    level.add(Object::cuboid([48.0, 1.0, 40.0]).at([0.0, -0.5, 0.0]))?;
    level.add(Object::cuboid([10.0, 3.0, 10.0]).at([0.0, 1.5, 0.0]))?;
    level.add(Object::stairs([4.0, 3.0, 6.0], 12).at([0.0, 1.5, -8.0]))?;
    NavMesh::bake(&level, &BakeSettings::default())
}

/// Plays 40 seconds, and returns who did what.
fn play() -> Result<Vec<(&'static str, Deed)>, Error> {
    let mesh = castle()?;
    let mut crowd = Crowd::new(&CrowdSettings::default());

    let yard = [[8.0, 0.0, 8.0], [-8.0, 0.0, 8.0], [-8.0, 0.0, -14.0], [8.0, 0.0, -14.0]];
    let roof = [[3.5, 3.0, 3.5], [3.5, 3.0, -3.5]];
    let mut guards = Vec::new();
    for (name, points) in [("yard", &yard[..]), ("roof", &roof[..])] {
        let id = crowd.add(&mesh, points[0], &AgentSettings::default().with_speed(2.5))?;
        let beat = Patrol::new(points.iter().copied()).with_mode(PatrolMode::Loop).with_wait(2.0);
        crowd.order(id, Order::patrol(&beat))?;
        guards.push(Guard { name, id, beat, duty: Duty::Patrol });
    }
    let thief = crowd.add(&mesh, HIDEOUT, &AgentSettings::default().with_speed(5.0))?;
    crowd.order(thief, Order::go_to(TREASURE))?;

    let (mut events, mut deeds) = (Vec::new(), Vec::new());
    for step in 0..(40.0 / STEP) as u32 {
        crowd.step(&mesh, STEP, &mut events)?;
        let time = step as f32 * STEP;
        let arrived = events.iter().any(|e| e.agent == thief && e.kind == EventKind::Arrived);
        if arrived && crowd.agent(thief)?.goal() == Some(TREASURE) {
            println!("{time:4.1} s: the thief takes the treasure, and runs");
            crowd.order(thief, Order::go_to(HIDEOUT))?;
        }
        for guard in &mut guards {
            let id = guard.id;
            let reached = events.iter().find_map(|event| match event.kind {
                EventKind::PatrolPoint { index, .. } if event.agent == id => {
                    Some(Deed::ReachesPoint(index))
                }
                _ => None,
            });
            for deed in reached.into_iter().chain(guard.watch(&mesh, &mut crowd, thief)?) {
                println!("{time:4.1} s: the {} guard {deed}", guard.name);
                deeds.push((guard.name, deed));
            }
        }
    }
    Ok(deeds)
}

fn main() -> Result<(), Error> {
    play().map(drop)
}

#[test]
fn each_guard_gives_chase_and_then_goes_on_where_he_left_off() {
    use Deed::{Chases, GivesUp, ReachesPoint};
    let deeds = play().unwrap();
    for (name, beat_length) in [("yard", 4), ("roof", 2)] {
        let own: Vec<_> = deeds.iter().filter(|deed| deed.0 == name).map(|deed| deed.1).collect();
        assert!(own.contains(&Chases) && own.contains(&GivesUp), "{name}: {own:?}");
        assert!(matches!(own.last(), Some(ReachesPoint(_))), "{name}: {own:?}");

        // One who was waiting at a point goes back to it. None skips a point.
        let points: Vec<_> = own
            .iter()
            .filter_map(|deed| if let ReachesPoint(index) = deed { Some(*index) } else { None })
            .collect();
        let in_order = |pair: &[usize]| [pair[0], (pair[0] + 1) % beat_length].contains(&pair[1]);
        assert!(points.windows(2).all(in_order), "{name}: {own:?}");
    }
}
