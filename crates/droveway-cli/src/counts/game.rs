//! What a saved crowd, flock or run holds.

use anyhow::{Result, bail};
use droveway::internal::SavedRun;
use droveway::{Crowd, Flock, Grid, NavMesh, SavedHeader, SavedKind, Surface};
use serde::Serialize;

use super::Counts;
use crate::terminal::counted;

#[derive(Default, Serialize)]
pub struct GameCounts {
    #[serde(flatten)]
    progress: Option<Progress>,
    #[serde(flatten)]
    crowd: Option<CrowdCounts>,
    #[serde(flatten)]
    flocks: Option<FlockCounts>,
}

#[derive(Serialize)]
struct Progress {
    steps: u64,
    time: f64,
}

#[derive(Serialize)]
struct CrowdCounts {
    surface: &'static str,
    agents: u64,
    moving_obstacles: u64,
}

#[derive(Default, Serialize)]
struct FlockCounts {
    flocks: u64,
    boids: u64,
}

impl GameCounts {
    /// The kind of a saved file and its counts, unless it holds a map.
    pub fn read(kind: SavedKind, bytes: &[u8]) -> Result<Option<(&'static str, Self)>> {
        let mut counts = Self::default();
        let name = match kind {
            SavedKind::GridCrowd | SavedKind::MeshCrowd => counts.add(bytes).map(|()| "crowd"),
            SavedKind::Flock => counts.add(bytes).map(|()| "flock"),
            SavedKind::Run => {
                let SavedRun { steps, rate, parts, .. } = SavedRun::from_bytes(bytes)?;
                counts.progress = Some(Progress { steps, time: steps as f64 / rate });
                parts.iter().try_for_each(|part| counts.add(part)).map(|()| "run")
            }
            _ => return Ok(None),
        };
        Ok(Some((name?, counts)))
    }

    fn add(&mut self, bytes: &[u8]) -> Result<()> {
        match SavedHeader::read(bytes)?.kind {
            SavedKind::Grid => drop(Grid::from_bytes(bytes)?),
            SavedKind::NavMesh => drop(NavMesh::from_bytes(bytes)?),
            SavedKind::GridCrowd => self.crowd = Some(CrowdCounts::read::<Grid>("grid", bytes)?),
            SavedKind::MeshCrowd => {
                self.crowd = Some(CrowdCounts::read::<NavMesh>("navmesh", bytes)?)
            }
            SavedKind::Flock => {
                let all = self.flocks.get_or_insert_default();
                (all.flocks, all.boids) =
                    (all.flocks + 1, all.boids + Flock::from_bytes(bytes)?.len() as u64);
            }
            _ => bail!("a part of the run is neither a map, a crowd nor a flock"),
        }
        Ok(())
    }
}

impl CrowdCounts {
    fn read<S: Surface>(surface: &'static str, bytes: &[u8]) -> Result<Self> {
        let crowd = Crowd::<S>::from_bytes(bytes)?;
        let [agents, moving_obstacles] =
            [crowd.agents().count(), crowd.obstacles().count()].map(|it| it as u64);
        Ok(Self { surface, agents, moving_obstacles })
    }
}

impl Counts for GameCounts {
    fn headline(&self) -> String {
        let crowd = self.crowd.iter().map(|it| {
            let movers = counted(it.moving_obstacles, "moving obstacle", "moving obstacles");
            format!("{} and {movers} on a {}", counted(it.agents, "agent", "agents"), it.surface)
        });
        let flocks = self.flocks.iter().map(|it| {
            let flocks = counted(it.flocks, "flock", "flocks");
            format!("{} in {flocks}", counted(it.boids, "boid", "boids"))
        });
        let parts: Vec<_> = crowd.chain(flocks).collect();
        if parts.is_empty() { "nothing that moves".to_owned() } else { parts.join("; ") }
    }

    fn details(&self) -> Vec<String> {
        let line = |it: &Progress| {
            format!("saved    at {:.2} s, after {}", it.time, counted(it.steps, "step", "steps"))
        };
        self.progress.iter().map(line).collect()
    }
}
